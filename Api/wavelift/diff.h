/* Part of wavelift.h: comparing the engines, later or as dispatches run. */
#ifndef WAVELIFT_DIFF_H
#define WAVELIFT_DIFF_H

#include "dispatch.h"

WAVELIFT_BEGIN_DECLARATIONS

/* Saves the kernel, the launch and all of the context's memory as one file that `wavelift run` and `wavelift diff`
 * accept. Call it before the dispatch; it runs nothing. A failure leaves an existing file whole. */
WAVELIFT_API wavelift_error* wavelift_record(wavelift_kernel* kernel, const wavelift_launch* launch, const char* path);
/* Records, then dispatches. A launch with a listener runs on one thread, and the file gets the listener's replies. */
WAVELIFT_API wavelift_error* wavelift_record_and_dispatch(wavelift_kernel* kernel, const wavelift_launch* launch,
                                                          const char* path);
/* The module has one kernel, and owns the recorded memory, whose addresses must be free in the context; resetting it
 * restores that memory. *launch is set to the recorded one, and points into the module. */
WAVELIFT_API wavelift_error* wavelift_module_load_recording(wavelift_context* context, const void* file, size_t size,
                                                            wavelift_module** module, wavelift_launch* launch);

typedef struct wavelift_diff_options {
    const char* record_folder; /* an existing folder, which gets a recording of each dispatch that differs */
    /* Told of a dispatch that cannot be repeated, as it depends on what other threads wrote while it ran. */
    wavelift_writer on_skipped;
    void* user;
    uint64_t reserved[5];
} wavelift_diff_options;

/* From now on, each dispatch in the context is interpreted on one thread, then repeated by both engines on a copy of
 * the memory that it reached. If they differ, it returns WAVELIFT_ERROR_MISMATCH, whose message names the instruction;
 * memory holds the interpreter's result. No dispatch may be running. `options` may be NULL. */
WAVELIFT_API wavelift_error* wavelift_diff_dispatches(wavelift_context* context, const wavelift_diff_options* options);

WAVELIFT_END_DECLARATIONS

#endif
