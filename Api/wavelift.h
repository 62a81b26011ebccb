/* wavelift runs AMD RDNA machine code on the CPU.
 *
 * A function that can fail returns a wavelift_error*, which is NULL on success and otherwise yours to free. Any
 * function may be called from any thread, as long as nothing is destroyed while in use. The library prints nothing,
 * installs no signal handler, and leaves the caller's floating-point state as it was.
 *
 * Zero-initialise the structs that you pass: 0 or NULL picks a field's default. */
#ifndef WAVELIFT_H
#define WAVELIFT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WAVELIFT_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

WAVELIFT_API const char* wavelift_version(void);

/* ---- Errors and faults ---- */

typedef enum wavelift_error_code {
    WAVELIFT_ERROR_BAD_INPUT = 1,
    WAVELIFT_ERROR_UNSUPPORTED,
    WAVELIFT_ERROR_OVER_LIMIT,
    WAVELIFT_ERROR_INTERNAL, /* a bug in wavelift */
    WAVELIFT_ERROR_FAULT     /* the guest was stopped; see `fault` */
} wavelift_error_code;

typedef enum wavelift_fault_kind {
    WAVELIFT_FAULT_LOAD,            /* outside mapped memory */
    WAVELIFT_FAULT_STORE,           /* or an atomic, outside mapped, writable memory */
    WAVELIFT_FAULT_MISALIGNED,      /* an atomic in global memory */
    WAVELIFT_FAULT_TRAP,            /* `address` is the trap's number */
    WAVELIFT_FAULT_BAD_INSTRUCTION, /* invalid, or not supported */
    WAVELIFT_FAULT_BAD_JUMP,        /* to `address` */
    WAVELIFT_FAULT_DEADLOCK,
    WAVELIFT_FAULT_CANCELLED,
    WAVELIFT_FAULT_TIMED_OUT
} wavelift_fault_kind;

typedef struct wavelift_fault {
    wavelift_fault_kind kind;
    uint32_t workgroup[3];
    uint32_t wave;
    uint32_t lane;
    uint64_t pc; /* bytes from the start of the code */
    uint64_t address;
    uint32_t size; /* of the lane's access */
} wavelift_fault;

typedef struct wavelift_error {
    wavelift_error_code code;
    const char* message;
    wavelift_fault fault;
} wavelift_error;

/* Like every function here that frees or destroys, this accepts NULL. */
WAVELIFT_API void wavelift_error_free(wavelift_error* error);

/* ---- Contexts and memory ---- */

/* One guest address space. Calls that change its map, which include loading and destroying a module, wait for running
 * dispatches to end. */
typedef struct wavelift_context wavelift_context;

WAVELIFT_API wavelift_error* wavelift_context_create(wavelift_context** context);
/* The same, but its JIT uses nothing beyond AVX2, whatever the host has. Results are the same. */
WAVELIFT_API wavelift_error* wavelift_context_create_avx2(wavelift_context** context);
/* Its memory lives on until its last module is destroyed too. */
WAVELIFT_API void wavelift_context_destroy(wavelift_context* context);

/* Zeroed memory that the host reaches at *host and the guest at *address. */
WAVELIFT_API wavelift_error* wavelift_allocate(wavelift_context* context, uint64_t size, void** host,
                                               uint64_t* address);
/* Lends your memory to the guest, at any address below 0xff0000000000, until it is unmapped. */
WAVELIFT_API wavelift_error* wavelift_map(wavelift_context* context, uint64_t address, void* host, uint64_t size,
                                          bool writable);
/* Removes the mapping, or frees the allocation, that starts at `address`. */
WAVELIFT_API wavelift_error* wavelift_unmap(wavelift_context* context, uint64_t address);

/* ---- Modules ---- */

/* The kernels of one input. Loading copies what it needs. */
typedef struct wavelift_module wavelift_module;

/* An HSA code object, an offload bundle, or a host program or library that holds bundles. `target`, such as
 * "gfx1100", may be NULL unless the file holds several. */
WAVELIFT_API wavelift_error* wavelift_module_load(wavelift_context* context, const void* file, size_t size,
                                                  const char* target, wavelift_module** module);

/* Text without .amdhsa_kernel becomes one kernel, "main", with the address of its arguments in s[0:1]. `target` may be
 * NULL if the text has .amdgcn_target. A `wave_size` of 0 means the one that the text declares, or else 32. */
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
} wavelift_raw_code;

WAVELIFT_API wavelift_error* wavelift_module_load_raw(wavelift_context* context, const wavelift_raw_code* code,
                                                      wavelift_module** module);
/* Gives the module's variables their initial values again. None of its kernels may be running. */
WAVELIFT_API void wavelift_module_reset(wavelift_module* module);
WAVELIFT_API void wavelift_module_destroy(wavelift_module* module);

/* Receives output in pieces, none of which outlives the call. */
typedef void (*wavelift_writer)(void* user, const char* bytes, size_t size);

WAVELIFT_API wavelift_error* wavelift_module_disassemble(const wavelift_module* module, wavelift_writer write,
                                                         void* user);

/* ---- Kernels ---- */

/* A kernel, and all that describes it, belongs to its module. */
typedef struct wavelift_kernel wavelift_kernel;

WAVELIFT_API size_t wavelift_module_kernel_count(const wavelift_module* module);
/* NULL if there is no such index. */
WAVELIFT_API wavelift_kernel* wavelift_module_kernel(wavelift_module* module, size_t index);
/* A NULL name finds the only kernel. */
WAVELIFT_API wavelift_error* wavelift_module_find_kernel(wavelift_module* module, const char* name,
                                                         wavelift_kernel** kernel);

typedef enum wavelift_argument_kind {
    WAVELIFT_ARGUMENT_VALUE,
    WAVELIFT_ARGUMENT_BUFFER, /* a guest address */
    WAVELIFT_ARGUMENT_LOCAL,  /* an offset in the LDS */
    WAVELIFT_ARGUMENT_OTHER   /* an image, sampler, pipe or queue */
} wavelift_argument_kind;

typedef struct wavelift_argument {
    const char* name; /* these two may be empty */
    const char* type;
    wavelift_argument_kind kind;
    uint32_t offset;
    uint32_t size;
    uint32_t alignment; /* of what a local argument points to */
} wavelift_argument;

typedef struct wavelift_kernel_info {
    const char* name;
    const char* target;
    uint32_t code_object_version; /* 0 for raw code */
    uint32_t wave_size;
    uint32_t vgprs;
    uint32_t mode; /* the MODE register at entry */
    uint32_t lds_bytes;
    uint32_t scratch_bytes; /* per lane */
    uint32_t max_block_size;
    uint32_t required_block[3]; /* zeros if any will do */
    uint32_t argument_bytes;    /* with the hidden arguments */
    uint64_t code_bytes;
    bool has_dynamic_stack;
    bool has_argument_list; /* false without metadata */
    const wavelift_argument* arguments;
    size_t argument_count;
} wavelift_kernel_info;

WAVELIFT_API const wavelift_kernel_info* wavelift_kernel_get_info(const wavelift_kernel* kernel);
WAVELIFT_API wavelift_error* wavelift_kernel_disassemble(const wavelift_kernel* kernel, wavelift_writer write,
                                                         void* user);

typedef enum wavelift_emit {
    WAVELIFT_EMIT_NOTHING,
    WAVELIFT_EMIT_IR,
    WAVELIFT_EMIT_LLVM,
    WAVELIFT_EMIT_ASSEMBLY, /* these two for the host */
    WAVELIFT_EMIT_OBJECT
} wavelift_emit;

/* Recompiles the kernel for inspection, and fails if it holds an instruction that is not supported. `block` (three
 * sizes) and `instructions` (set to the number of guest instructions) may be NULL. */
WAVELIFT_API wavelift_error* wavelift_kernel_compile(wavelift_kernel* kernel, const uint32_t* block, wavelift_emit emit,
                                                     wavelift_writer write, void* user, uint64_t* instructions);

/* ---- Dispatch ---- */

typedef enum wavelift_engine { WAVELIFT_ENGINE_AUTO, WAVELIFT_ENGINE_JIT, WAVELIFT_ENGINE_INTERPRETER } wavelift_engine;

/* Once triggered, from any thread, it stops every dispatch that uses it, present and future. */
typedef struct wavelift_cancel wavelift_cancel;

WAVELIFT_API wavelift_error* wavelift_cancel_create(wavelift_cancel** cancel);
WAVELIFT_API void wavelift_cancel_trigger(wavelift_cancel* cancel);
WAVELIFT_API void wavelift_cancel_destroy(wavelift_cancel* cancel);

typedef struct wavelift_launch {
    uint32_t global[3];    /* work-items in the grid; no size may be 0 */
    uint32_t block[3];     /* work-items in a workgroup */
    uint32_t dimensions;   /* by default, up to the last axis with more than one work-item */
    const void* arguments; /* the explicit ones, each at its offset */
    size_t arguments_size;
    const uint32_t* user_sgprs; /* for raw code */
    uint32_t user_sgpr_count;
    uint32_t lds_bytes;   /* on top of the kernel's own */
    uint32_t stack_bytes; /* per lane, on top of the kernel's scratch; 16 KiB by default if it has a dynamic stack */
    wavelift_engine engine;
    uint32_t threads; /* the caller's is one of them; one per core by default */
    double timeout_seconds;
    const wavelift_cancel* cancel;
} wavelift_launch;

/* Checks the launch and compiles what it needs, so that dispatching it does not. `engine` may be NULL, or is set to
 * the one that it will run on. */
WAVELIFT_API wavelift_error* wavelift_prepare(wavelift_kernel* kernel, const wavelift_launch* launch,
                                              wavelift_engine* engine);
/* Returns when the kernel has ended. After a fault, memory holds some of its stores. */
WAVELIFT_API wavelift_error* wavelift_dispatch(wavelift_kernel* kernel, const wavelift_launch* launch);
/* Spent so far compiling for the kernel's launches. Code that few waves need is compiled during a dispatch. */
WAVELIFT_API double wavelift_kernel_compile_ms(const wavelift_kernel* kernel);

/* ---- Recordings ---- */

/* Saves the kernel, the launch and all of the context's memory as one file that `wavelift run` and `wavelift diff`
 * accept. Call it before the dispatch; it runs nothing. A failure leaves an existing file whole. */
WAVELIFT_API wavelift_error* wavelift_record(wavelift_kernel* kernel, const wavelift_launch* launch, const char* path);
/* The module has one kernel, and owns the recorded memory, whose addresses must be free in the context; resetting it
 * restores that memory. *launch is set to the recorded one, and points into the module. */
WAVELIFT_API wavelift_error* wavelift_module_load_recording(wavelift_context* context, const void* file, size_t size,
                                                            wavelift_module** module, wavelift_launch* launch);

/* ---- One wave ---- */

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

#ifdef __cplusplus
}
#endif

#endif
