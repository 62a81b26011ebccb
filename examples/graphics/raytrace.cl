// Traces the scene with shadows and reflections. The hardware tests one BVH node at a time, and this keeps the stack.
#include "shading.clh"

#define NO_NODE (~0u)
enum { FLOOR, TORUS, BALL };
enum { NODE_TYPE = 7, BOX_NODE = 5, ROOT = BOX_NODE, TRIANGLE_NUMBER = 12 };

typedef struct {
    float position[3];
    float uv[2];
    char normal[3];
    uchar material;
} Vertex;

typedef struct {
    uint4 bvh;
    global const uint* nodes;
    global const Vertex* vertices;
    global const uint* indices;
} Scene;

typedef struct {
    uint node;
    float distance;
    float2 ij;
} Hit;

static Hit trace(uint4 bvh, float3 origin, float3 direction, bool takes_any) {
    const float4 start = origin.xyzz, way = direction.xyzz;
    Hit hit = {NO_NODE, 1000};
    uint stack[32], count = 0, node = ROOT;
    while (true) {
        const uint4 result = __builtin_amdgcn_image_bvh_intersect_ray(node, hit.distance, start, way, 1 / way, bvh);
        if ((node & NODE_TYPE) == BOX_NODE) {
            if (result.w != NO_NODE) stack[count++] = result.w;
            if (result.z != NO_NODE) stack[count++] = result.z;
            if (result.y != NO_NODE) stack[count++] = result.y;
            node = result.x;
        } else {
            const float4 fractions = __builtin_astype(result, float4);
            const float3 found = fractions.xzw / fractions.y;
            if (found.x < hit.distance) hit = (Hit){node, found.x, found.yz};
            if (takes_any && hit.node != NO_NODE) return hit;
            node = NO_NODE;
        }
        if (node == NO_NODE && count == 0) return hit;
        if (node == NO_NODE) node = stack[--count];
    }
}

static float3 sky(float3 direction) { return HAZE - saturated(direction.y) * (float3)(0.5f, 0.45f, 0.2f); }

static float3 light_along(Scene scene, float3 direction) {
    float3 origin = 0, light = 0, share = 1;
    for (int bounce = 0; bounce < 3; ++bounce) {
        const Hit hit = trace(scene.bvh, origin, direction, false);
        if (hit.node == NO_NODE) break;
        global const uint* index = &scene.indices[3 * scene.nodes[2 * hit.node + TRIANGLE_NUMBER]];
        const float weights[3] = {1 - hit.ij.x - hit.ij.y, hit.ij.x, hit.ij.y};
        float3 normal = 0;
        for (int corner = 0; corner < 3; ++corner) {
            global const char* own = scene.vertices[index[corner]].normal;
            normal += weights[corner] * (float3)(own[0], own[1], own[2]);
        }
        normal = unit(normal);
        origin += hit.distance * direction + 0.01f * normal;

        const int material = scene.vertices[index[0]].material;
        const float tile = ((int)(origin.x + 100) + (int)origin.z) % 2 == 0 ? 0.8f : 0.25f;
        const float3 colour = material == FLOOR ? (float3)tile : material == TORUS ? (float3)(1, 0.35f, 0.08f) : (float3)(0.3f, 0.6f, 1);
        const float mirror = material == BALL ? 0.75f : 0.12f;
        const float sunlight = trace(scene.bvh, origin, SUN, true).node == NO_NODE;
        light += share * (1 - mirror) * hazy(lit(colour, normal, direction, sunlight), origin.z);
        share *= mirror;
        direction = reflected(direction, normal);
    }
    return light + share * sky(direction);
}

kernel __attribute__((reqd_work_group_size(8, 4, 1))) void raytrace(uint4 bvh, global const uint* nodes,
                                                                     global const Vertex* vertices,
                                                                     global const uint* indices, global uint* pixels,
                                                                     uint width, uint height) {
    const uint x = 8 * __builtin_amdgcn_workgroup_id_x() + __builtin_amdgcn_workitem_id_x();
    const uint y = 4 * __builtin_amdgcn_workgroup_id_y() + __builtin_amdgcn_workitem_id_y();
    if (x >= width || y >= height) return;
    float3 light = 0;
#pragma nounroll
    for (int sample = 0; sample < 4; ++sample) {
        const float2 place = (float2)(x + 0.25f + 0.5f * (sample % 2), y + 0.25f + 0.5f * (sample / 2));
        const float2 screen = (float2)(2 * place.x / width - 1, 1 - 2 * place.y / height - HORIZON);
        light += 0.25f * light_along((Scene){bvh, nodes, vertices, indices}, unit((float3)(screen / ZOOM, 1)));
    }
    pixels[y * width + x] = (uint)(255 * encoded(light.x)) | (uint)(255 * encoded(light.y)) << 8 | (uint)(255 * encoded(light.z)) << 16;
}
