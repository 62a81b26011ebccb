/* Part of wavelift.h: what a language's runtime needs to know about files, modules and kernels. */
#ifndef WAVELIFT_SYMBOLS_H
#define WAVELIFT_SYMBOLS_H

#include "kernel.h"

WAVELIFT_BEGIN_DECLARATIONS

/* The length of a code object or an offload bundle that is in memory. Its headers are trusted. */
WAVELIFT_API wavelift_error* wavelift_file_size(const void* file, size_t* size);
/* Calls `write` once with the name of each supported target that the file holds code for. It fails if there is none. */
WAVELIFT_API wavelift_error* wavelift_file_targets(const void* file, size_t size, wavelift_writer write, void* user);

/* It belongs to its module. The host may write even one that is constant for the guest. */
typedef struct wavelift_variable {
    const char* name;
    uint64_t address;
    uint64_t size;
    void* host;
} wavelift_variable;

/* False if there is no such index. */
WAVELIFT_API bool wavelift_module_variable(const wavelift_module* module, size_t index, wavelift_variable* variable);
WAVELIFT_API wavelift_error* wavelift_module_find_variable(const wavelift_module* module, const char* name,
                                                           wavelift_variable* variable);

/* Compilers gather a module's global constructors, and its destructors, into kernels for one work-item. */
typedef enum wavelift_kernel_role {
    WAVELIFT_KERNEL_ORDINARY,
    WAVELIFT_KERNEL_CONSTRUCTOR,
    WAVELIFT_KERNEL_DESTRUCTOR
} wavelift_kernel_role;

WAVELIFT_API wavelift_kernel_role wavelift_kernel_get_role(const wavelift_kernel* kernel);
/* Runs the module's constructors, if it has any. Call it after loading or resetting a module, before its other kernels.
 * A timeout of 0 is none. */
WAVELIFT_API wavelift_error* wavelift_module_construct(wavelift_module* module, double timeout_seconds);

/* A hidden argument that wavelift does not fill in, such as "hidden_hostcall_buffer", is zero unless the launch's
 * arguments are long enough to cover it. False if the kernel has none of this kind. */
WAVELIFT_API bool wavelift_kernel_hidden_offset(const wavelift_kernel* kernel, const char* kind, uint32_t* offset);

/* Calls `write` with "file:line:column" for the instruction at `pc`, then once for each call that it was inlined at.
 * Without debug information it is not called. */
WAVELIFT_API wavelift_error* wavelift_kernel_source_lines(const wavelift_kernel* kernel, uint64_t pc,
                                                          wavelift_writer write, void* user);

WAVELIFT_END_DECLARATIONS

#endif
