/* wavelift runs AMD RDNA machine code on the CPU. Include this header, and none of its parts.
 *
 * A function that can fail returns a wavelift_error*, which is NULL on success and otherwise yours to free. Any
 * function may be called from any thread, as long as nothing is destroyed while in use. The library prints nothing,
 * installs no signal handler, and leaves the caller's floating-point state as it was. Callbacks must return: they may
 * not throw or longjmp.
 *
 * Zero-initialise the structs that you pass: 0 or NULL picks a field's default. Later versions take new fields out of
 * `reserved`, so a struct's size and layout stay as they are. */
#ifndef WAVELIFT_H
#define WAVELIFT_H

#include "wavelift/context.h"
#include "wavelift/diff.h"
#include "wavelift/dispatch.h"
#include "wavelift/errors.h"
#include "wavelift/graphics.h"
#include "wavelift/images.h"
#include "wavelift/kernel.h"
#include "wavelift/messages.h"
#include "wavelift/module.h"
#include "wavelift/observer.h"
#include "wavelift/queues.h"
#include "wavelift/symbols.h"
#include "wavelift/wave.h"

#endif
