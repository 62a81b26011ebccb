/* Part of wavelift.h: where the texels of an image are. A descriptor is the eight dwords of a T#. */
#ifndef WAVELIFT_IMAGES_H
#define WAVELIFT_IMAGES_H

#include "context.h"

WAVELIFT_BEGIN_DECLARATIONS

/* One mip level of a linear image. An element is a texel, or the block of a compressed format. Element (x, y) of a
 * slice is at `offset + slice * slice_bytes + y * row_bytes + x * element_bytes` from the image's base. */
typedef struct wavelift_image_level {
    uint32_t width; /* in texels */
    uint32_t height;
    uint32_t element_bytes; /* of a multisample image, all of a texel's samples in order */
    uint32_t row_bytes;
    uint64_t offset;
    uint64_t slice_bytes;
    uint64_t image_bytes; /* from the base to the end of the last texel that the descriptor reaches */
} wavelift_image_level;

/* `level` and slices count from the resource's first, not the view's. The descriptor's address and swizzle mode are
 * ignored, so this also gives the layout of a tiled image's linear copy. */
WAVELIFT_API wavelift_error* wavelift_describe_image_level(const char* target, const uint32_t descriptor[8],
                                                           uint32_t level, wavelift_image_level* described);

/* Each array has `count` values, and they name texels that exist. x and y count elements. */
typedef struct wavelift_texels {
    uint32_t count;
    const uint32_t* x;
    const uint32_t* y;
    const uint32_t* slice;
    const uint32_t* level;
    const uint32_t* sample;
} wavelift_texels;

/* An image that is tiled, or has delta colour compression, faults with WAVELIFT_FAULT_BAD_DESCRIPTOR unless one of
 * these functions serves it. Either may be NULL, or decline by returning false. They run on the threads that run
 * waves, so on several at once, in the default floating-point state. */
typedef struct wavelift_image_hooks {
    /* Asked first, once for each instruction. Gives the guest address of a linear copy, which the instruction reads
     * or writes in place of the image. */
    bool (*find_linear_copy)(void* user, const uint32_t descriptor[8], bool is_write, uint64_t* address);
    /* Gives the guest address of each element of a tiled image. */
    bool (*locate_texels)(void* user, const uint32_t descriptor[8], const wavelift_texels* texels, uint64_t* addresses);
    void* user;
    /* The guest address of the table that a sampler's border colour pointer indexes, 16 bytes a colour; 0 for none. */
    uint64_t border_colours;
    uint64_t reserved[12];
} wavelift_image_hooks;

/* The hooks are copied; NULL removes them. No dispatch of the context may be running. */
WAVELIFT_API wavelift_error* wavelift_set_image_hooks(wavelift_context* context, const wavelift_image_hooks* hooks);

WAVELIFT_END_DECLARATIONS

#endif
