/* Part of wavelift.h: hearing a wave's s_sendmsg, which is how a kernel calls the host. */
#ifndef WAVELIFT_MESSAGES_H
#define WAVELIFT_MESSAGES_H

#include "dispatch.h"

WAVELIFT_BEGIN_DECLARATIONS

typedef struct wavelift_message {
    uint32_t code; /* the instruction's immediate: 1 is MSG_INTERRUPT */
    uint32_t m0;
    uint32_t workgroup[3];
    uint32_t wave;
    uint64_t pc;
} wavelift_message;

/* The wave goes on when this returns true; false ends the dispatch with WAVELIFT_FAULT_CANCELLED. It runs on the
 * thread that runs the wave, so on several at once, in the default floating-point state. */
typedef bool (*wavelift_message_handler)(void* user, wavelift_message* message);

/* For a launch's `listener`. Without one, messages are dropped. */
WAVELIFT_API wavelift_error* wavelift_listener_create(wavelift_message_handler handler, void* user,
                                                      wavelift_listener** listener);
WAVELIFT_API void wavelift_listener_destroy(wavelift_listener* listener);

/* A handler tells what guest memory it has changed. Where a dispatch is repeated, in a diff or from a recording, those
 * changes are made again in place of calling it. */
WAVELIFT_API void wavelift_message_wrote(wavelift_message* message, uint64_t address, uint32_t size);

WAVELIFT_END_DECLARATIONS

#endif
