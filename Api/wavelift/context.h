/* Part of wavelift.h: contexts and their memory. */
#ifndef WAVELIFT_CONTEXT_H
#define WAVELIFT_CONTEXT_H

#include "errors.h"

WAVELIFT_BEGIN_DECLARATIONS

/* One guest address space, and the threads that run its dispatches. Contexts share nothing. */
typedef struct wavelift_context wavelift_context;

/* Asked when a kernel reaches an address that is not mapped. It may call wavelift_map; unless that maps the address,
 * the access faults. It runs on the wave's thread, one call at a time, in the default floating-point state. It may be
 * asked again about an address that it has declined, or about one that no active lane turns out to need. */
typedef void (*wavelift_unmapped_callback)(void* user, wavelift_context* context, uint64_t address, bool is_write);

typedef struct wavelift_context_options {
    wavelift_unmapped_callback on_unmapped;
    void* user; /* for the callback */
    /* The guest addresses that allocations and modules take; by default from 2^32 to 2^46. */
    uint64_t own_addresses_start;
    uint64_t own_addresses_end;
    bool limit_to_avx2; /* whatever the host has; results are the same */
    /* Compiled code is kept on disk, by default in $XDG_CACHE_HOME/wavelift or ~/.cache/wavelift. */
    bool no_disk_cache;
    const char* cache_folder;
    uint64_t disk_cache_bytes;   /* 1 GiB by default */
    uint64_t memory_cache_bytes; /* of compiled code that is not running; 256 MiB by default */
    uint64_t reserved[24];
} wavelift_context_options;

/* `options` may be NULL. */
WAVELIFT_API wavelift_error* wavelift_context_create(const wavelift_context_options* options,
                                                     wavelift_context** context);
/* Its memory and threads live on until its last module is destroyed too. */
WAVELIFT_API void wavelift_context_destroy(wavelift_context* context);

/* Zeroed memory that the host reaches at *host and the guest at *address. */
WAVELIFT_API wavelift_error* wavelift_allocate(wavelift_context* context, uint64_t size, void** host,
                                               uint64_t* address);
/* Lends your memory to the guest, at any address below 0xff0000000000, until it is unmapped. Running dispatches see it
 * at once. */
WAVELIFT_API wavelift_error* wavelift_map(wavelift_context* context, uint64_t address, void* host, uint64_t size,
                                          bool writable);
/* Frees the allocation, or removes the mapping, that starts at `address`. Running dispatches go on, and fault if they
 * reach it later.
 *
 * Once this returns, the library no longer touches memory that you lent. For that it waits until each running wave has
 * ended or yielded, so do not call it from a callback, or with a lock that a callback takes. Freeing never waits. */
WAVELIFT_API wavelift_error* wavelift_unmap(wavelift_context* context, uint64_t address);
/* Likewise for whatever you have mapped in a range, which may be nothing, or parts of mappings. */
WAVELIFT_API wavelift_error* wavelift_unmap_range(wavelift_context* context, uint64_t address, uint64_t size);

WAVELIFT_END_DECLARATIONS

#endif
