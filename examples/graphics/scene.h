/* What the two graphics examples share: a mesh, a camera, and some plumbing that exits on any error. */
#ifndef SCENE_H
#define SCENE_H

#include <wavelift.h>

enum { IMAGE_WIDTH = 480, IMAGE_HEIGHT = 270 };
enum Material { FLOOR, TORUS, BALL };

typedef struct Vertex {
    float position[3];
    float uv[2];
    int8_t normal[3]; /* in 127ths */
    uint8_t material;
} Vertex;

/* A floor, a torus and a ball, all in front of the camera, which is at the origin and looks along z. */
typedef struct Mesh {
    Vertex* vertices;
    uint32_t* indices; /* three for each triangle */
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint64_t vertices_address;
    uint64_t indices_address;
} Mesh;

Mesh make_mesh(wavelift_context* context);

/* From the command line, which is OUTPUT.png [jit|interp]. */
wavelift_engine engine_of(int argc, char** argv);
void check(wavelift_error* error);
/* Zeroed, and freed with the context. */
void* allocate(wavelift_context* context, size_t size, uint64_t* address);
/* A file that the build has made. The caller frees it. */
void* read_shader(const char* name, size_t* size);
/* Each pixel has red in its low byte, then green and blue. */
void write_png(const char* path, const uint32_t* pixels);

#endif
