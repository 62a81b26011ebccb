/* Part of wavelift.h: one wave under your control. */
#ifndef WAVELIFT_WAVE_H
#define WAVELIFT_WAVE_H

#include "dispatch.h"

WAVELIFT_BEGIN_DECLARATIONS

/* Indices in `scalars`, after the SGPRs. They are the same for every target. */
enum {
    WAVELIFT_SGPR_COUNT = 106,
    WAVELIFT_VCC_LO = 106,
    WAVELIFT_VCC_HI = 107,
    WAVELIFT_TTMP0 = 108,
    WAVELIFT_M0 = 124,
    WAVELIFT_EXEC_LO = 126,
    WAVELIFT_EXEC_HI = 127
};

typedef struct wavelift_wave {
    uint32_t scalars[128];
    uint32_t vectors[256][64]; /* by register, then lane */
    uint32_t scc;
    uint32_t mode;
    /* Set for each register that changed, or that an instruction of the kernel has as a destination. */
    bool scalar_written[128];
    bool vector_written[256];
} wavelift_wave;

/* Runs one wave, with 64 KiB of LDS and 4 KiB of scratch per lane, from the kernel's entry with the registers in
 * `wave`. Unless it faults, `wave` then holds the final ones. */
WAVELIFT_API wavelift_error* wavelift_run_wave(wavelift_kernel* kernel, wavelift_wave* wave, wavelift_engine engine,
                                               double timeout_seconds);

WAVELIFT_END_DECLARATIONS

#endif
