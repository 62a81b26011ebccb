/* Ray-traces a scene with gfx1013's image_bvh_intersect_ray. This file is the driver: it builds the BVH. */
#include "scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BOX_NODE = 5 }; /* in a pointer's low bits; a triangle's type is 0 */

typedef struct Box {
    float lower[3];
    float upper[3];
} Box;

typedef struct BoxNode {
    uint32_t children[4];
    Box boxes[4];
    uint32_t unused[4];
} BoxNode;

typedef struct TriangleNode {
    float vertices[4][3];
    uint32_t number; /* ours; the hardware does not read it */
    uint32_t unused[2];
    uint32_t flags;
} TriangleNode;

typedef struct Item {
    uint32_t triangle;
    float key;
} Item;

typedef struct Builder {
    const Mesh* mesh;
    uint8_t* nodes;
    uint32_t size;
} Builder;

static const float* corner_of(const Builder* builder, Item item, int corner) {
    return builder->mesh->vertices[builder->mesh->indices[3 * item.triangle + corner]].position;
}

static Box box_of(const Builder* builder, const Item* items, uint32_t count) {
    Box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t item = 0; item < count; ++item)
        for (int corner = 0; corner < 3; ++corner)
            for (int axis = 0; axis < 3; ++axis) {
                box.lower[axis] = fminf(box.lower[axis], corner_of(builder, items[item], corner)[axis]);
                box.upper[axis] = fmaxf(box.upper[axis], corner_of(builder, items[item], corner)[axis]);
            }
    return box;
}

static int by_key(const void* a, const void* b) {
    const float first = ((const Item*)a)->key, second = ((const Item*)b)->key;
    return (first > second) - (first < second);
}

static void sort_along_longest_axis(const Builder* builder, Item* items, uint32_t count) {
    const Box box = box_of(builder, items, count);
    int longest = 0;
    for (int axis = 1; axis < 3; ++axis)
        if (box.upper[axis] - box.lower[axis] > box.upper[longest] - box.lower[longest]) longest = axis;
    for (uint32_t item = 0; item < count; ++item) items[item].key = corner_of(builder, items[item], 0)[longest];
    qsort(items, count, sizeof(Item), by_key);
}

/* Returns the pointer to the node for these triangles. */
static uint32_t build(Builder* builder, Item* items, uint32_t count) {
    if (count == 0) return UINT32_MAX;
    const uint32_t offset = builder->size;
    if (count == 1) {
        enum { I_AT_1_AND_J_AT_2 = 1 | 2 << 2 };
        TriangleNode* node = (TriangleNode*)(builder->nodes + offset);
        builder->size += sizeof *node;
        *node = (TriangleNode){.number = items->triangle, .flags = I_AT_1_AND_J_AT_2};
        for (int corner = 0; corner < 3; ++corner)
            memcpy(node->vertices[corner], corner_of(builder, *items, corner), sizeof node->vertices[corner]);
        return offset / 8;
    }
    BoxNode* node = (BoxNode*)(builder->nodes + offset);
    builder->size += sizeof *node;
    /* The mesh has its three surfaces one after another, and they make the root's children. */
    const uint32_t parts = offset == 0 ? 3 : 4;
    if (offset != 0) {
        sort_along_longest_axis(builder, items, count);
        sort_along_longest_axis(builder, items, count / 2);
        sort_along_longest_axis(builder, items + count / 2, count - count / 2);
    }
    for (uint32_t child = 0; child < 4; ++child) {
        const uint32_t first = count * child / parts, size = child < parts ? count * (child + 1) / parts - first : 0;
        node->boxes[child] = box_of(builder, items + first, size);
        node->children[child] = build(builder, items + first, size);
    }
    return offset / 8 + BOX_NODE;
}

int main(int argc, char** argv) {
    const wavelift_engine engine = engine_of(argc, argv);
    wavelift_context* context = NULL;
    check(wavelift_context_create(NULL, &context));
    const Mesh mesh = make_mesh(context);

    struct {
        uint32_t bvh[4];
        uint64_t nodes, vertices, indices, pixels;
        uint32_t width, height;
    } arguments = {.vertices = mesh.vertices_address,
                   .indices = mesh.indices_address,
                   .width = IMAGE_WIDTH,
                   .height = IMAGE_HEIGHT};
    Builder builder = {
        &mesh, allocate(context, mesh.triangle_count * (sizeof(BoxNode) + sizeof(TriangleNode)), &arguments.nodes)};
    Item* items = allocate(context, mesh.triangle_count * sizeof(Item), NULL);
    for (uint32_t triangle = 0; triangle < mesh.triangle_count; ++triangle) items[triangle].triangle = triangle;
    build(&builder, items, mesh.triangle_count);

    /* Section 8.2.10 of the RDNA2 manual. */
    const uint32_t sorts = 1U << 31, grows_by_six = 6 << 23, bvh_type = 8U << 28, returns_barycentrics = 1 << 24;
    arguments.bvh[0] = (uint32_t)(arguments.nodes >> 8);
    arguments.bvh[1] = (uint32_t)(arguments.nodes >> 40) | sorts | grows_by_six;
    arguments.bvh[2] = builder.size / 64 - 1;
    arguments.bvh[3] = bvh_type | returns_barycentrics;
    const uint32_t* pixels = allocate(context, sizeof(uint32_t) * IMAGE_WIDTH * IMAGE_HEIGHT, &arguments.pixels);

    size_t size = 0;
    void* file = read_shader("raytrace.hsaco", &size);
    wavelift_module* module = NULL;
    check(wavelift_module_load(context, file, size, NULL, &module));
    const wavelift_launch launch = {.global = {IMAGE_WIDTH, (IMAGE_HEIGHT + 3) / 4 * 4, 1},
                                    .block = {8, 4, 1},
                                    .arguments = &arguments,
                                    .arguments_size = sizeof arguments,
                                    .engine = engine};
    check(wavelift_dispatch(wavelift_module_kernel(module, 0), &launch));

    write_png(argv[1], pixels);
    free(file);
    wavelift_module_destroy(module);
    wavelift_context_destroy(context);
    return 0;
}
