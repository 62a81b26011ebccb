#include "scene.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 40, SURFACES = 3 };

static const float turn = 6.2831853F;

static void fail(const char* subject, const char* problem) {
    fprintf(stderr, "error: %s%s\n", subject, problem);
    exit(1);
}

/* The point of a surface at (s, t), which run from 0 to 1. */
static Vertex vertex_at(enum Material material, float s, float t) {
    if (material == FLOOR) {
        const float x = 80 * s - 40, z = 1 + 60 * t * t;
        return (Vertex){{x, -1.5F, z}, {x / 4, z / 4}, {0, 127, 0}, FLOOR};
    }
    /* A ball is a torus without a hole. */
    const bool is_ball = material == BALL;
    const float ring = is_ball ? 0 : 1.05F, tube = is_ball ? 1.1F : 0.42F, tilt = is_ball ? 0.4F : 1.0F;
    const float centre[3] = {is_ball ? 1.6F : -1.35F, is_ball ? -0.4F : -0.18F, is_ball ? 5.2F : 5.6F};
    const float around = turn * s, across = turn * (t - 0.5F) / (is_ball ? 2.0F : 1.0F);
    const float out[3] = {cosf(around), -sinf(around) * sinf(tilt), -sinf(around) * cosf(tilt)};
    const float up[3] = {0, cosf(tilt), -sinf(tilt)};
    Vertex vertex = {.uv = {3 * s, is_ball ? 1.5F * t : t}, .material = material};
    for (int axis = 0; axis < 3; ++axis) {
        const float normal = cosf(across) * out[axis] + sinf(across) * up[axis];
        vertex.position[axis] = centre[axis] + ring * out[axis] + tube * normal;
        vertex.normal[axis] = (int8_t)lroundf(127 * normal);
    }
    return vertex;
}

Mesh make_mesh(wavelift_context* context) {
    Mesh mesh = {0};
    mesh.vertices = allocate(context, sizeof(Vertex) * SURFACES * (STEPS + 1) * (STEPS + 1), &mesh.vertices_address);
    mesh.indices = allocate(context, sizeof(uint32_t) * SURFACES * STEPS * STEPS * 6, &mesh.indices_address);
    for (int surface = 0; surface < SURFACES; ++surface)
        for (int row = 0; row <= STEPS; ++row)
            for (int column = 0; column <= STEPS; ++column) {
                const uint32_t here = mesh.vertex_count++, below = here + STEPS + 1;
                mesh.vertices[here] = vertex_at((enum Material)surface, (float)column / STEPS, (float)row / STEPS);
                if (row == STEPS || column == STEPS) continue;
                const uint32_t corners[6] = {here, here + 1, below, here + 1, below + 1, below};
                memcpy(&mesh.indices[3 * mesh.triangle_count], corners, sizeof corners);
                mesh.triangle_count += 2;
            }
    return mesh;
}

wavelift_engine engine_of(int argc, char** argv) {
    if (argc == 2) return WAVELIFT_ENGINE_AUTO;
    if (argc == 3 && strcmp(argv[2], "jit") == 0) return WAVELIFT_ENGINE_JIT;
    if (argc != 3 || strcmp(argv[2], "interp") != 0) fail("the arguments are ", "OUTPUT.png [jit|interp]");
    return WAVELIFT_ENGINE_INTERPRETER;
}

void check(wavelift_error* error) {
    if (error) fail("", error->message);
}

void* allocate(wavelift_context* context, size_t size, uint64_t* address) {
    void* host = NULL;
    uint64_t unused = 0;
    check(wavelift_allocate(context, size, &host, address ? address : &unused));
    return host;
}

void* read_shader(const char* name, size_t* size) {
    enum { MAX_BYTES = 1 << 16 };
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", SHADER_FOLDER, name);
    FILE* file = fopen(path, "rb");
    void* bytes = malloc(MAX_BYTES);
    if (!file || !bytes) fail(path, " cannot be read");
    *size = fread(bytes, 1, MAX_BYTES, file);
    fclose(file);
    return bytes;
}

void write_png(const char* path, const uint32_t* pixels) {
    static uint8_t bytes[IMAGE_HEIGHT * IMAGE_WIDTH][3];
    for (int pixel = 0; pixel < IMAGE_HEIGHT * IMAGE_WIDTH; ++pixel) memcpy(bytes[pixel], &pixels[pixel], 3);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = IMAGE_WIDTH, .height = IMAGE_HEIGHT, .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_file(&image, path, 0, bytes, 0, NULL)) fail("cannot write the image: ", image.message);
}
