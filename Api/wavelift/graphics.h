/* Part of wavelift.h: pixel, vertex and other graphics shaders. You rasterise and blend; wavelift runs the waves. */
#ifndef WAVELIFT_GRAPHICS_H
#define WAVELIFT_GRAPHICS_H

#include "dispatch.h"

WAVELIFT_BEGIN_DECLARATIONS

typedef enum wavelift_stage {
    WAVELIFT_STAGE_PIXEL,
    WAVELIFT_STAGE_VERTEX,    /* the hardware stage that only gfx10 has */
    WAVELIFT_STAGE_PRIMITIVE, /* a vertex shader compiled for NGG */
    WAVELIFT_STAGE_CUSTOM     /* any stage, with every first register from you */
} wavelift_stage;

/* The bits of SPI_PS_INPUT_ENA and SPI_PS_INPUT_ADDR, in the order of their VGPRs. Each pair of barycentrics takes two,
 * the pull model three, and the others one. */
enum {
    WAVELIFT_PIXEL_PERSPECTIVE_SAMPLE = 1 << 0,
    WAVELIFT_PIXEL_PERSPECTIVE_CENTER = 1 << 1,
    WAVELIFT_PIXEL_PERSPECTIVE_CENTROID = 1 << 2,
    WAVELIFT_PIXEL_PULL_MODEL = 1 << 3,
    WAVELIFT_PIXEL_LINEAR_SAMPLE = 1 << 4,
    WAVELIFT_PIXEL_LINEAR_CENTER = 1 << 5,
    WAVELIFT_PIXEL_LINEAR_CENTROID = 1 << 6,
    WAVELIFT_PIXEL_LINE_STIPPLE = 1 << 7,
    WAVELIFT_PIXEL_X = 1 << 8,
    WAVELIFT_PIXEL_Y = 1 << 9,
    WAVELIFT_PIXEL_Z = 1 << 10,
    WAVELIFT_PIXEL_W = 1 << 11,
    WAVELIFT_PIXEL_FRONT_FACE = 1 << 12,
    WAVELIFT_PIXEL_ANCILLARY = 1 << 13,
    WAVELIFT_PIXEL_SAMPLE_COVERAGE = 1 << 14,
    WAVELIFT_PIXEL_FIXED_POSITION = 1 << 15
};

/* Each workgroup sees its own scratch here. A gfx10 shader's scratch descriptor should have this base. */
#define WAVELIFT_SCRATCH_ADDRESS UINT64_C(0xff0000000000)

typedef struct wavelift_shader_options {
    wavelift_stage stage;
    uint32_t user_sgpr_count; /* up to 32 */
    uint32_t lds_bytes;       /* for the shader's own use; a pixel shader's parameters follow them */
    uint32_t pixel_inputs;    /* SPI_PS_INPUT_ENA */
    uint32_t pixel_places;    /* SPI_PS_INPUT_ADDR; the same as pixel_inputs by default */
    uint32_t attribute_count; /* that a pixel shader interpolates, or a primitive one stores to the ring; up to 32 */
    uint32_t sgpr_count;      /* that each wave of a custom stage is given; the user SGPRs follow them */
    uint32_t vgpr_count;      /* likewise */
    bool passthrough;         /* a primitive shader gets each primitive in v0, ready to export */
    uint64_t reserved[11];
} wavelift_shader_options;

/* A kernel's code, run as a stage. Its wave size, MODE and scratch size are the kernel's. It keeps the module alive. */
typedef struct wavelift_shader wavelift_shader;

WAVELIFT_API wavelift_error* wavelift_shader_create(wavelift_kernel* kernel, const wavelift_shader_options* options,
                                                    wavelift_shader** shader);
WAVELIFT_API void wavelift_shader_destroy(wavelift_shader* shader);

/* The first of each kind of export target. */
enum {
    WAVELIFT_EXPORT_COLOR = 0,
    WAVELIFT_EXPORT_DEPTH = 8,
    WAVELIFT_EXPORT_NULL = 9,
    WAVELIFT_EXPORT_POSITION = 12,
    WAVELIFT_EXPORT_PRIMITIVE = 20,
    WAVELIFT_EXPORT_DUAL_SOURCE = 21,
    WAVELIFT_EXPORT_PARAMETER = 32
};

enum {
    WAVELIFT_OUTPUT_MESSAGE = 1,    /* s_sendmsg, not an export */
    WAVELIFT_OUTPUT_DONE = 2,       /* the last export of its kind */
    WAVELIFT_OUTPUT_COMPRESSED = 4, /* gfx10: channels 0 and 1 hold two 16-bit values each */
    WAVELIFT_OUTPUT_VALID_MASK = 8, /* `exec` says which pixels live */
    WAVELIFT_OUTPUT_PER_ROW = 16    /* `m0` is a mesh shader's row */
};

/* An export, or a message to the pipeline. */
typedef struct wavelift_output {
    uint16_t target;  /* or the message's immediate */
    uint8_t channels; /* a bit for each that was exported */
    uint8_t flags;
    uint32_t wave; /* in its workgroup */
    uint32_t m0;   /* of a message or a per-row export */
    uint64_t exec;
    uint32_t values[4][64]; /* by channel and lane; 0 where nothing was exported */
} wavelift_output;

/* What one workgroup made. Except in a custom stage, that is one wave. */
typedef struct wavelift_shaded {
    uint64_t first; /* quad, vertex or custom workgroup; it has the lowest lanes */
    uint32_t count;
    uint64_t valid; /* the lanes that hold a vertex, or a covered pixel that was not killed; 0 in a custom stage */
    const wavelift_output* outputs; /* in the order of execution */
    size_t output_count;
} wavelift_shaded;

/* Called for each workgroup, in order and one at a time, on any of the launch's threads. What it is given lasts until
 * it returns. It must not map or unmap memory. After a fault, it has had exactly the workgroups before that one. */
typedef void (*wavelift_shaded_callback)(void* user, const wavelift_shaded* shaded);

/* Two by two pixels of one primitive, in four lanes: top left, top right, bottom left, bottom right. */
typedef struct wavelift_quad {
    uint32_t primitive;
    uint32_t coverage; /* a bit for each pixel; the others are helper lanes, and need inputs too */
} wavelift_quad;

/* One attribute of one primitive. It is p0 + I * p10 + J * p20 at a pixel. */
typedef struct wavelift_parameter {
    float p0[4];  /* at vertex 0 */
    float p10[4]; /* vertex 1 less vertex 0; 0 for flat shading */
    float p20[4]; /* vertex 2 less vertex 0 */
} wavelift_parameter;

typedef struct wavelift_pixels {
    const wavelift_quad* quads;
    size_t quad_count;
    const void* inputs;                   /* for each quad, for each VGPR of pixel_inputs: four 32-bit values */
    const wavelift_parameter* parameters; /* for each primitive, attribute_count of them */
    size_t primitive_count;
    uint64_t reserved[11];
} wavelift_pixels;

typedef struct wavelift_vertices {
    const uint32_t* indices; /* by default 0, 1, 2 and so on */
    size_t count;
    uint32_t base; /* added to each index */
    uint32_t instance;
    uint32_t vertices_per_primitive; /* in the list that a primitive shader is given; 3 by default */
    uint64_t system_address;         /* a primitive shader's s[0:1], where drivers put a table of their own */
    uint64_t reserved[11];
} wavelift_vertices;

typedef struct wavelift_waves {
    size_t workgroup_count;
    uint32_t waves_per_workgroup; /* 1 by default */
    const uint64_t* exec;         /* for each wave; every lane by default */
    const uint32_t* sgprs;        /* for each wave, sgpr_count of them */
    const uint32_t* vgprs;        /* for each wave, for each of vgpr_count VGPRs: a value for each lane */
    uint64_t reserved[11];
} wavelift_waves;

/* These return when all the work is done. `launch` gives the user SGPRs, the engine, the threads and the means to stop;
 * it has no grid or arguments, and may be NULL. So may `on_shaded`. */
WAVELIFT_API wavelift_error* wavelift_shade_pixels(wavelift_shader* shader, const wavelift_launch* launch,
                                                   const wavelift_pixels* pixels, wavelift_shaded_callback on_shaded,
                                                   void* user);
/* For the vertex and the primitive stage. */
WAVELIFT_API wavelift_error* wavelift_shade_vertices(wavelift_shader* shader, const wavelift_launch* launch,
                                                     const wavelift_vertices* vertices,
                                                     wavelift_shaded_callback on_shaded, void* user);
/* For a custom stage. */
WAVELIFT_API wavelift_error* wavelift_shade_waves(wavelift_shader* shader, const wavelift_launch* launch,
                                                  const wavelift_waves* waves, wavelift_shaded_callback on_shaded,
                                                  void* user);

WAVELIFT_END_DECLARATIONS

#endif
