/* Part of wavelift.h: what every other part needs. */
#ifndef WAVELIFT_BASE_H
#define WAVELIFT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WAVELIFT_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define WAVELIFT_BEGIN_DECLARATIONS extern "C" {
#define WAVELIFT_END_DECLARATIONS }
#else
#define WAVELIFT_BEGIN_DECLARATIONS
#define WAVELIFT_END_DECLARATIONS
#endif

WAVELIFT_BEGIN_DECLARATIONS

WAVELIFT_API const char* wavelift_version(void);

/* Receives output in pieces, none of which outlives the call. */
typedef void (*wavelift_writer)(void* user, const char* bytes, size_t size);

WAVELIFT_END_DECLARATIONS

#endif
