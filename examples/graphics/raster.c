/* Draws a textured, mip-mapped, lit scene with a gfx1013 vertex and pixel shader. This file is the fixed-function
 * hardware: it assembles triangles, rasterises them into quads, and tests depth. */
#include "scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ATTRIBUTES = 3, TEXTURE_SIZE = 256, TEXTURE_LEVELS = 9, BATCH_QUADS = 8192 };

typedef struct ShadedVertex {
    float position[4];
    float attributes[ATTRIBUTES][4];
} ShadedVertex;

/* Quads that wait for the pixel shader, and where their results go. */
typedef struct Batch {
    wavelift_quad quads[BATCH_QUADS];
    float barycentrics[BATCH_QUADS][2][4];
    float depths[BATCH_QUADS][4];
    int corners[BATCH_QUADS]; /* the number of the top left pixel */
    size_t count;

    wavelift_shader* shader;
    wavelift_launch launch;
    wavelift_parameter* parameters;
    size_t triangle_count;
    uint32_t colour[IMAGE_HEIGHT * IMAGE_WIDTH];
    float depth[IMAGE_HEIGHT * IMAGE_WIDTH];
} Batch;

static float float_of(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static wavelift_shader* load_shader(wavelift_context* context, const char* name, wavelift_shader_options options) {
    /* RSRC1 gives all VGPRs, and the float mode that most games use. */
    wavelift_raw_code code = {.target = "gfx1013", .wave_size = 64, .rsrc1 = 0x2c003f};
    void* bytes = read_shader(name, &code.size);
    code.code = bytes;
    wavelift_module* module = NULL;
    wavelift_shader* shader = NULL;
    check(wavelift_module_load_raw(context, &code, &module));
    check(wavelift_shader_create(wavelift_module_kernel(module, 0), &options, &shader));
    wavelift_module_destroy(module);
    free(bytes);
    return shader;
}

/* Tiles in sRGB, each with a round hole in its alpha. A texel is the mean of those of level 0 that it covers. */
static uint32_t texel_at(int x, int y, int scale) {
    float light = 0, alpha = 0;
    for (int row = y * scale; row < (y + 1) * scale; ++row)
        for (int column = x * scale; column < (x + 1) * scale; ++column) {
            const int tile = TEXTURE_SIZE / 4, across = column % tile - tile / 2, down = row % tile - tile / 2;
            const bool is_joint = abs(across) > tile / 2 - 3 || abs(down) > tile / 2 - 3;
            light += is_joint ? 0.03F : (column / tile + row / tile) % 2 == 0 ? 0.85F : 0.3F;
            alpha += across * across + down * down > tile * tile / 10 ? 1.0F : 0.0F;
        }
    const float area = (float)(scale * scale);
    const uint32_t grey = (uint32_t)(255 * (1.055F * powf(light / area, 1 / 2.4F) - 0.055F));
    return grey * 0x010101 | (uint32_t)(255 * alpha / area) << 24;
}

/* Fills an image descriptor and a sampler, as in sections 8.2.6 and 8.2.7 of the RDNA2 manual. */
static void make_texture(wavelift_context* context, uint32_t descriptors[12]) {
    enum { SRGB8 = 130, RGBA = 0xfac, TYPE_2D = 9, LAST = TEXTURE_SIZE - 1, LAST_LEVEL = TEXTURE_LEVELS - 1 };
    enum { EIGHT_TO_ONE = 3 << 9, ANY_LEVEL = 0xfff << 12, ANISOTROPIC_LINEAR = 0xf << 20, LINEAR_MIPS = 2 << 26 };
    uint64_t address = 0;
    uint8_t* texels = allocate(context, 2 * 4 * TEXTURE_SIZE * TEXTURE_SIZE, &address);
    const uint32_t words[12] = {(uint32_t)(address >> 8),
                                (uint32_t)(address >> 40) | SRGB8 << 20 | (uint32_t)LAST << 30,
                                LAST >> 2 | LAST << 14 | 1U << 31,
                                RGBA | LAST_LEVEL << 16 | (uint32_t)TYPE_2D << 28,
                                [5] = LAST_LEVEL << 4,
                                [8] = EIGHT_TO_ONE,
                                ANY_LEVEL,
                                ANISOTROPIC_LINEAR | LINEAR_MIPS};
    memcpy(descriptors, words, sizeof words);
    /* In the linear layout the smallest level comes first, and rows are padded to 256 bytes. */
    for (int size = 1; size <= TEXTURE_SIZE; size *= 2)
        for (int y = 0; y < size; ++y, texels += size < 64 ? 256 : 4 * size)
            for (int x = 0; x < size; ++x) ((uint32_t*)texels)[x] = texel_at(x, y, TEXTURE_SIZE / size);
}

static void keep_vertices(void* user, const wavelift_shaded* shaded) {
    for (const wavelift_output* output = shaded->outputs; output < shaded->outputs + shaded->output_count; ++output)
        for (uint32_t lane = 0; lane < shaded->count; ++lane) {
            ShadedVertex* vertex = (ShadedVertex*)user + shaded->first + lane;
            float* place = output->target == WAVELIFT_EXPORT_POSITION
                               ? vertex->position
                               : vertex->attributes[output->target - WAVELIFT_EXPORT_PARAMETER];
            for (int channel = 0; channel < 4; ++channel) place[channel] = float_of(output->values[channel][lane]);
        }
}

/* The depth test comes after the shader, since that may kill pixels. */
static void keep_pixels(void* user, const wavelift_shaded* shaded) {
    Batch* batch = user;
    for (uint32_t lane = 0; lane < 4 * shaded->count; ++lane) {
        const size_t quad = shaded->first + lane / 4;
        const size_t pixel = batch->corners[quad] + lane % 2 + lane / 2 % 2 * IMAGE_WIDTH;
        if ((shaded->valid >> lane & 1) == 0 || batch->depths[quad][lane % 4] >= batch->depth[pixel]) continue;
        batch->depth[pixel] = batch->depths[quad][lane % 4];
        batch->colour[pixel] = 0;
        for (int channel = 0; channel < 3; ++channel)
            batch->colour[pixel] |= (uint32_t)(255 * float_of(shaded->outputs[0].values[channel][lane])) << 8 * channel;
    }
}

static void flush(Batch* batch) {
    const wavelift_pixels pixels = {batch->quads, batch->count, batch->barycentrics, batch->parameters,
                                    batch->triangle_count};
    check(wavelift_shade_pixels(batch->shader, &batch->launch, &pixels, keep_pixels, batch));
    batch->count = 0;
}

/* A triangle's corners in pixels, with their depth and W. */
typedef struct Triangle {
    double x[3], y[3], z[3], w[3];
} Triangle;

/* Pixels outside the triangle get barycentrics too, as they are helpers if any of the quad is inside. */
static void add_quad(Batch* batch, uint32_t primitive, const Triangle* t, int left, int top) {
    const size_t quad = batch->count;
    uint32_t coverage = 0;
    for (int pixel = 0; pixel < 4; ++pixel) {
        const int column = left + pixel % 2, row = top + pixel / 2;
        const double x = column + 0.5, y = row + 0.5;
        double areas[3], area = 0, weight = 0, depth = 0;
        for (int corner = 0; corner < 3; ++corner) {
            const int from = (corner + 1) % 3, to = (corner + 2) % 3;
            areas[corner] = (t->x[from] - x) * (t->y[to] - y) - (t->x[to] - x) * (t->y[from] - y);
            area += areas[corner];
            weight += areas[corner] / t->w[corner];
            depth += areas[corner] * t->z[corner];
        }
        if (area != 0 && areas[0] / area >= 0 && areas[1] / area >= 0 && areas[2] / area >= 0) coverage |= 1U << pixel;
        batch->barycentrics[quad][0][pixel] = (float)(areas[1] / t->w[1] / weight);
        batch->barycentrics[quad][1][pixel] = (float)(areas[2] / t->w[2] / weight);
        batch->depths[quad][pixel] = (float)(depth / area);
    }
    if (coverage == 0) return;
    batch->quads[quad] = (wavelift_quad){primitive, coverage};
    batch->corners[quad] = top * IMAGE_WIDTH + left;
    if (++batch->count == BATCH_QUADS) flush(batch);
}

static void rasterise(Batch* batch, uint32_t primitive, const ShadedVertex* corners[3]) {
    for (int attribute = 0; attribute < ATTRIBUTES; ++attribute)
        for (int channel = 0; channel < 4; ++channel) {
            wavelift_parameter* parameter = &batch->parameters[primitive * ATTRIBUTES + attribute];
            parameter->p0[channel] = corners[0]->attributes[attribute][channel];
            parameter->p10[channel] = corners[1]->attributes[attribute][channel] - parameter->p0[channel];
            parameter->p20[channel] = corners[2]->attributes[attribute][channel] - parameter->p0[channel];
        }
    Triangle t;
    double left = IMAGE_WIDTH, right = 0, top = IMAGE_HEIGHT, bottom = 0;
    for (int corner = 0; corner < 3; ++corner) {
        const float* position = corners[corner]->position;
        t.w[corner] = position[3];
        t.x[corner] = (1 + position[0] / t.w[corner]) * IMAGE_WIDTH / 2;
        t.y[corner] = (1 - position[1] / t.w[corner]) * IMAGE_HEIGHT / 2;
        t.z[corner] = position[2] / t.w[corner];
        left = fmin(left, t.x[corner]);
        right = fmax(right, t.x[corner]);
        top = fmin(top, t.y[corner]);
        bottom = fmax(bottom, t.y[corner]);
    }
    for (int y = (int)fmax(top, 0) & ~1; y < fmin(bottom, IMAGE_HEIGHT); y += 2)
        for (int x = (int)fmax(left, 0) & ~1; x < fmin(right, IMAGE_WIDTH); x += 2)
            add_quad(batch, primitive, &t, x, y);
}

static ShadedVertex* shade_vertices(wavelift_context* context, const Mesh* mesh, wavelift_engine engine) {
    enum { STRUCTURED_FLOATS = 0x1016fac };
    const uint32_t buffer[4] = {(uint32_t)mesh->vertices_address,
                                (uint32_t)(mesh->vertices_address >> 32 | sizeof(Vertex) << 16), mesh->vertex_count,
                                STRUCTURED_FLOATS};
    wavelift_shader* shader =
        load_shader(context, "vertex.bin", (wavelift_shader_options){WAVELIFT_STAGE_VERTEX, .user_sgpr_count = 4});
    ShadedVertex* shaded = allocate(context, mesh->vertex_count * sizeof(ShadedVertex), NULL);
    const wavelift_launch launch = {.user_sgprs = buffer, .user_sgpr_count = 4, .engine = engine};
    const wavelift_vertices vertices = {.count = mesh->vertex_count};
    check(wavelift_shade_vertices(shader, &launch, &vertices, keep_vertices, shaded));
    wavelift_shader_destroy(shader);
    return shaded;
}

int main(int argc, char** argv) {
    const wavelift_engine engine = engine_of(argc, argv);
    wavelift_context* context = NULL;
    check(wavelift_context_create(NULL, &context));
    const Mesh mesh = make_mesh(context);
    const ShadedVertex* vertices = shade_vertices(context, &mesh, engine);

    uint32_t descriptors[12];
    make_texture(context, descriptors);
    Batch* batch = allocate(context, sizeof(Batch), NULL);
    batch->shader = load_shader(context, "pixel.bin",
                                (wavelift_shader_options){WAVELIFT_STAGE_PIXEL, .user_sgpr_count = 12,
                                                          .pixel_inputs = WAVELIFT_PIXEL_PERSPECTIVE_CENTER,
                                                          .attribute_count = ATTRIBUTES});
    batch->launch = (wavelift_launch){.user_sgprs = descriptors, .user_sgpr_count = 12, .engine = engine};
    batch->triangle_count = mesh.triangle_count;
    batch->parameters = allocate(context, sizeof(wavelift_parameter) * ATTRIBUTES * mesh.triangle_count, NULL);
    for (int pixel = 0; pixel < IMAGE_HEIGHT * IMAGE_WIDTH; ++pixel) {
        batch->colour[pixel] = 0xf1d2bd; /* the shader's haze */
        batch->depth[pixel] = 1;
    }
    for (uint32_t triangle = 0; triangle < mesh.triangle_count; ++triangle) {
        const uint32_t* index = &mesh.indices[3 * triangle];
        rasterise(batch, triangle,
                  (const ShadedVertex* [3]){&vertices[index[0]], &vertices[index[1]], &vertices[index[2]]});
    }
    flush(batch);

    write_png(argv[1], batch->colour);
    wavelift_shader_destroy(batch->shader);
    wavelift_context_destroy(context);
    return 0;
}
