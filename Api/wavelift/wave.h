/* Part of wavelift.h: one wave under your control. */
#ifndef WAVELIFT_WAVE_H
#define WAVELIFT_WAVE_H

#include "dispatch.h"

WAVELIFT_BEGIN_DECLARATIONS

/* A wave that runs on the caller's thread, and only when told to. It is for one thread at a time. */
typedef struct wavelift_wave wavelift_wave;

typedef struct wavelift_wave_options {
    /* With a launch, the wave starts as wave `index` of that `workgroup` would. Without one, it starts at the kernel's
     * entry with the kernel's MODE, every lane active, other registers 0, 64 KiB of LDS and 4 KiB of scratch a lane. */
    const wavelift_launch* launch;
    uint32_t workgroup[3];
    uint32_t index;
    /* Your memory as the start of its LDS. Waves that are given the same, and take turns, act as a workgroup. */
    void* lds;
    uint32_t lds_bytes;
    wavelift_engine engine; /* interpreted by default; the JIT cannot stop before the end */
    double timeout_seconds; /* for each call that runs it */
    uint64_t reserved[10];
} wavelift_wave_options;

/* `options` may be NULL. The launch is copied; of its ways to run, only the listener applies. */
WAVELIFT_API wavelift_error* wavelift_wave_create(wavelift_kernel* kernel, const wavelift_wave_options* options,
                                                  wavelift_wave** wave);
WAVELIFT_API void wavelift_wave_destroy(wavelift_wave* wave);

/* The numbers of the scalar registers after the SGPRs. They are the same for every target. */
enum {
    WAVELIFT_SGPR_COUNT = 106,
    WAVELIFT_VCC_LO = 106,
    WAVELIFT_VCC_HI = 107,
    WAVELIFT_TTMP0 = 108,
    WAVELIFT_M0 = 124,
    WAVELIFT_EXEC_LO = 126,
    WAVELIFT_EXEC_HI = 127,
    WAVELIFT_SCC = 128,
    WAVELIFT_MODE = 129,
    WAVELIFT_PC = 130, /* of the next instruction, in bytes from the start of the code */
    WAVELIFT_SCALAR_COUNT = 131
};

/* These move `count` registers, from number `first` on. A VGPR is as many values as the wave has lanes. */
WAVELIFT_API wavelift_error* wavelift_wave_get_scalars(const wavelift_wave* wave, uint32_t first, uint32_t count,
                                                       uint32_t* values);
WAVELIFT_API wavelift_error* wavelift_wave_set_scalars(wavelift_wave* wave, uint32_t first, uint32_t count,
                                                       const uint32_t* values);
WAVELIFT_API wavelift_error* wavelift_wave_get_vectors(const wavelift_wave* wave, uint32_t first, uint32_t count,
                                                       uint32_t* values);
WAVELIFT_API wavelift_error* wavelift_wave_set_vectors(wavelift_wave* wave, uint32_t first, uint32_t count,
                                                       const uint32_t* values);

typedef enum wavelift_stop {
    WAVELIFT_STOP_AT_END,
    WAVELIFT_STOP_AFTER_BARRIER,    /* s_barrier or s_barrier_wait; when to go on is then for you to decide */
    WAVELIFT_STOP_AFTER_INSTRUCTION /* one step */
} wavelift_stop;

/* Runs the wave up to that point, or to its end if that comes first. Fails if it has ended. */
WAVELIFT_API wavelift_error* wavelift_wave_run(wavelift_wave* wave, wavelift_stop stop);
/* Also true after a fault or a timeout, which leaves its registers unspecified. */
WAVELIFT_API bool wavelift_wave_has_ended(const wavelift_wave* wave);

WAVELIFT_END_DECLARATIONS

#endif
