/* Part of wavelift.h: running kernels. */
#ifndef WAVELIFT_DISPATCH_H
#define WAVELIFT_DISPATCH_H

#include "kernel.h"

WAVELIFT_BEGIN_DECLARATIONS

typedef enum wavelift_engine { WAVELIFT_ENGINE_AUTO, WAVELIFT_ENGINE_JIT, WAVELIFT_ENGINE_INTERPRETER } wavelift_engine;

/* Once triggered, from any thread, it stops every dispatch that uses it, present and future. */
typedef struct wavelift_cancel wavelift_cancel;

WAVELIFT_API wavelift_error* wavelift_cancel_create(wavelift_cancel** cancel);
WAVELIFT_API void wavelift_cancel_trigger(wavelift_cancel* cancel);
WAVELIFT_API void wavelift_cancel_destroy(wavelift_cancel* cancel);

/* See messages.h. */
typedef struct wavelift_listener wavelift_listener;

typedef struct wavelift_launch {
    uint32_t global[3];    /* work-items in the grid; no size may be 0 */
    uint32_t block[3];     /* work-items in a workgroup */
    uint32_t dimensions;   /* by default, up to the last axis with more than one work-item */
    const void* arguments; /* the explicit ones, each at its offset; for WAVE, r0 upward */
    size_t arguments_size;
    const uint32_t* user_sgprs; /* for raw code */
    uint32_t user_sgpr_count;
    uint32_t lds_bytes;   /* on top of the kernel's own */
    uint32_t stack_bytes; /* per lane, on top of the kernel's scratch; 16 KiB by default if it has a dynamic stack */
    wavelift_engine engine;
    uint32_t threads; /* the caller's is one of them; one per core by default */
    double timeout_seconds;
    const wavelift_cancel* cancel;
    wavelift_listener* listener;
    uint32_t cluster[3]; /* gfx1250: workgroups in a cluster; by default what the kernel requires, or no clusters */
    uint32_t lds_barrier_width; /* gfx1250: bits in the pending count of a barrier in LDS; 29 by default */
    bool cooperative;          /* up to 4096 workgroups take turns on one thread, so that each may wait for any other */
    uint64_t* workgroups_done; /* if set, it is raised atomically as workgroups end, for another thread to watch */
    uint64_t reserved[15];
} wavelift_launch;

/* Checks the launch. With WAVELIFT_ENGINE_JIT it also compiles what the launch needs, or loads that from the cache;
 * later dispatches with WAVELIFT_ENGINE_AUTO then start in that code too. `engine` may be NULL, or is set to the one
 * that the launch would start on now. */
WAVELIFT_API wavelift_error* wavelift_prepare(wavelift_kernel* kernel, const wavelift_launch* launch,
                                              wavelift_engine* engine);
/* Returns when the kernel has ended. After a fault, memory holds some of its stores. */
WAVELIFT_API wavelift_error* wavelift_dispatch(wavelift_kernel* kernel, const wavelift_launch* launch);
/* Runs `count` of the launch's workgroups on the caller's thread, from number `first` in x, then y, then z order.
 * With clusters, these count clusters. Each call has a GDS of its own. */
WAVELIFT_API wavelift_error* wavelift_dispatch_range(wavelift_kernel* kernel, const wavelift_launch* launch,
                                                     uint64_t first, uint64_t count);
/* Spent so far compiling the kernel and loading it from the cache, in the background too. */
WAVELIFT_API double wavelift_kernel_compile_ms(const wavelift_kernel* kernel);

/* A dispatch that runs on the context's threads. Jobs start in order, and up to 64 run side by side. */
typedef struct wavelift_job wavelift_job;

/* Called on the thread that ran the job, before the job counts as done. It must not wait for the job, or destroy it.
 * `error` is NULL on success, and belongs to the job. */
typedef void (*wavelift_job_callback)(void* user, const wavelift_error* error);

/* Checks the launch, copies it with its arguments and user SGPRs, and returns. What else it points to must outlive
 * the job. `on_end` may be NULL. */
WAVELIFT_API wavelift_error* wavelift_dispatch_async(wavelift_kernel* kernel, const wavelift_launch* launch,
                                                     wavelift_job_callback on_end, void* user, wavelift_job** job);
/* Whether the job is done, after waiting for up to `seconds`, which may be 0. */
WAVELIFT_API bool wavelift_job_poll(wavelift_job* job, double seconds);
/* Waits, and returns what wavelift_dispatch would have. */
WAVELIFT_API wavelift_error* wavelift_job_wait(wavelift_job* job);
/* Returns at once. Unless the job ends first, it ends with WAVELIFT_FAULT_CANCELLED. */
WAVELIFT_API void wavelift_job_cancel(wavelift_job* job);
/* Cancels it and waits, if it still runs. */
WAVELIFT_API void wavelift_job_destroy(wavelift_job* job);

WAVELIFT_END_DECLARATIONS

#endif
