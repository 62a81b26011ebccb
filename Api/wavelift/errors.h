/* Part of wavelift.h: errors and faults. */
#ifndef WAVELIFT_ERRORS_H
#define WAVELIFT_ERRORS_H

#include "base.h"

WAVELIFT_BEGIN_DECLARATIONS

typedef enum wavelift_error_code {
    WAVELIFT_ERROR_BAD_INPUT = 1,
    WAVELIFT_ERROR_UNSUPPORTED,
    WAVELIFT_ERROR_OVER_LIMIT,
    WAVELIFT_ERROR_INTERNAL, /* a bug in wavelift */
    WAVELIFT_ERROR_FAULT,    /* the guest was stopped; see `fault` */
    WAVELIFT_ERROR_MISMATCH  /* the engines differ; see diff.h */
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
    WAVELIFT_FAULT_TIMED_OUT,
    WAVELIFT_FAULT_BAD_DESCRIPTOR /* of an image, sampler, buffer or BVH; the message says why */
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

WAVELIFT_END_DECLARATIONS

#endif
