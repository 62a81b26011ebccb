/* Part of wavelift.h: AQL and SDMA queues, whose rings are in guest memory. */
#ifndef WAVELIFT_QUEUES_H
#define WAVELIFT_QUEUES_H

#include "dispatch.h"

WAVELIFT_BEGIN_DECLARATIONS

/* Runs its packets in order, during the calls below and on the caller's thread. Calls on one queue take turns;
 * different queues may run at once. It keeps its context alive. */
typedef struct wavelift_queue wavelift_queue;

/* A position counts packets in an AQL queue and bytes in an SDMA queue. It starts at 0, and never wraps. */
typedef enum wavelift_queue_kind { WAVELIFT_QUEUE_AQL, WAVELIFT_QUEUE_SDMA } wavelift_queue_kind;

typedef struct wavelift_queue_options {
    wavelift_queue_kind kind;
    const char* target;
    uint64_t ring_address;         /* a multiple of 64 for AQL, and of 4 for SDMA */
    uint64_t ring_bytes;           /* a power of two, from 64 up */
    uint64_t read_pointer_address; /* if not 0, the read position is stored there, as 64 bits, after each packet */
    /* For each kernel, as in wavelift_launch. */
    wavelift_engine engine;
    uint32_t threads;
    double timeout_seconds;
    const wavelift_cancel* cancel;
    uint32_t lds_barrier_width;
    uint64_t reserved[23];
} wavelift_queue_options;

typedef enum wavelift_queue_state {
    WAVELIFT_QUEUE_IDLE,     /* every packet has run */
    WAVELIFT_QUEUE_WAITING,  /* the next one waits for a signal or a polled value, or is not fully written */
    WAVELIFT_QUEUE_UNMAPPED, /* the next one names memory that is not mapped, or not writable */
    WAVELIFT_QUEUE_FAILED    /* the next one gave the error that the call returned */
} wavelift_queue_state;

typedef struct wavelift_queue_status {
    wavelift_queue_state state;
    uint64_t read_position; /* of the next packet */
    uint64_t write_position;
    uint64_t address; /* that is waited for or not mapped, or 0 */
    char reason[224]; /* why it waits or what is not mapped; otherwise empty */
} wavelift_queue_status;

WAVELIFT_API wavelift_error* wavelift_queue_create(wavelift_context* context, const wavelift_queue_options* options,
                                                   wavelift_queue** queue);
WAVELIFT_API void wavelift_queue_destroy(wavelift_queue* queue);

/* Lets AQL packets name a kernel of a module, which the queue then keeps alive, by the value put in *kernel_object.
 * Any other kernel object is the guest address of a kernel descriptor, whose code is read from guest memory. */
WAVELIFT_API wavelift_error* wavelift_queue_add_kernel(wavelift_queue* queue, wavelift_kernel* kernel,
                                                       uint64_t* kernel_object);

/* Takes what a driver writes to the doorbell, and then does what wavelift_queue_run does. For AQL that is the position
 * of the last packet written, and for SDMA the position after it. */
WAVELIFT_API wavelift_error* wavelift_queue_ring_doorbell(wavelift_queue* queue, uint64_t value,
                                                          wavelift_queue_status* status);
/* Runs packets until none is left or one cannot run. That one has had no effect, and the next call tries it again.
 * Only a kernel that faults is not tried again: calls fail until wavelift_queue_seek. `status` may be NULL. */
WAVELIFT_API wavelift_error* wavelift_queue_run(wavelift_queue* queue, wavelift_queue_status* status);
/* Moves the read position forward without running anything: past a packet that failed, or that you ran yourself. */
WAVELIFT_API wavelift_error* wavelift_queue_seek(wavelift_queue* queue, uint64_t position);

WAVELIFT_END_DECLARATIONS

#endif
