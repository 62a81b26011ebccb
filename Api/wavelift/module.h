/* Part of wavelift.h: loading code. */
#ifndef WAVELIFT_MODULE_H
#define WAVELIFT_MODULE_H

#include "context.h"

WAVELIFT_BEGIN_DECLARATIONS

/* The kernels of one input. Loading copies what it needs. */
typedef struct wavelift_module wavelift_module;

/* An HSA code object, an offload bundle, a host program or library that holds bundles, or a WAVE .wbin file. `target`,
 * such as "gfx1100", may be NULL unless the file holds several. */
WAVELIFT_API wavelift_error* wavelift_module_load(wavelift_context* context, const void* file, size_t size,
                                                  const char* target, wavelift_module** module);

/* A .wbin file, to run with 8, 16, 32 or 64 lanes; 0 means 32. `target` is "wave-narrow" or "wave-wide", and may be
 * NULL if the file is valid in only one of those encodings. */
WAVELIFT_API wavelift_error* wavelift_module_load_wave(wavelift_context* context, const void* file, size_t size,
                                                       const char* target, uint32_t wave_size,
                                                       wavelift_module** module);

/* Text without .amdhsa_kernel becomes one kernel, "main", with the address of its arguments in s[0:1]. `target` may be
 * NULL if the text has .amdgcn_target. A `wave_size` of 0 means the one that the text declares, or else 32. For a
 * WAVE target, the text is WAVE's assembly language. */
WAVELIFT_API wavelift_error* wavelift_module_assemble(wavelift_context* context, const char* text, size_t size,
                                                      const char* target, uint32_t wave_size, wavelift_module** module);

/* Code as a command processor launches it. It becomes one kernel, "main". */
typedef struct wavelift_raw_code {
    const char* target;
    const void* code; /* starts with the entry point */
    size_t size;
    uint64_t address;       /* where you map it for the guest; by default it is mapped for you, anywhere */
    uint32_t wave_size;     /* 32 by default */
    uint32_t rsrc1;         /* COMPUTE_PGM_RSRC1: the VGPR count and float mode */
    uint32_t rsrc2;         /* COMPUTE_PGM_RSRC2: the user SGPR count, which ids are set up, and the LDS size */
    uint32_t scratch_bytes; /* per lane */
    bool has_mode;          /* whether `mode` replaces the float mode in RSRC1 */
    uint32_t mode;          /* the MODE register at entry: rounding, denormals, DX10_CLAMP, IEEE and FP16_OVFL */
    uint64_t reserved[9];
} wavelift_raw_code;

WAVELIFT_API wavelift_error* wavelift_module_load_raw(wavelift_context* context, const wavelift_raw_code* code,
                                                      wavelift_module** module);
/* Gives the module's variables their initial values again. None of its kernels may be running. */
WAVELIFT_API void wavelift_module_reset(wavelift_module* module);
/* Its jobs and waves keep it until they are destroyed. No other call may be using it. */
WAVELIFT_API void wavelift_module_destroy(wavelift_module* module);

WAVELIFT_API wavelift_error* wavelift_module_disassemble(const wavelift_module* module, wavelift_writer write,
                                                         void* user);

WAVELIFT_END_DECLARATIONS

#endif
