/* Part of wavelift.h: finding and inspecting kernels. */
#ifndef WAVELIFT_KERNEL_H
#define WAVELIFT_KERNEL_H

#include "module.h"

WAVELIFT_BEGIN_DECLARATIONS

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
    uint64_t reserved[2];
} wavelift_argument;

typedef enum wavelift_guest { WAVELIFT_GUEST_RDNA, WAVELIFT_GUEST_WAVE } wavelift_guest;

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
    wavelift_guest guest;
    uint32_t default_block[3]; /* WAVE: what a launch gets if its block is all zeros */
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

/* Compiles the kernel afresh, into the cache, and fails if it holds an instruction that is not supported. `block`
 * (three sizes) and `instructions` (set to the number of guest instructions) may be NULL. */
WAVELIFT_API wavelift_error* wavelift_kernel_compile(wavelift_kernel* kernel, const uint32_t* block, wavelift_emit emit,
                                                     wavelift_writer write, void* user, uint64_t* instructions);

WAVELIFT_END_DECLARATIONS

#endif
