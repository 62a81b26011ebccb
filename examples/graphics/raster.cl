// The bodies of the rasterised scene's vertex and pixel shader. Their entry points are in raster.ll.
#include "shading.clh"

float4 load_vertex(uint4 buffer, int index, int offset, int scalar_offset, int format, int cache)
    __asm("llvm.amdgcn.struct.tbuffer.load.v4f32");
void export_values(int target, int channels, float x, float y, float z, float w, bool done, bool valid_mask)
    __asm("llvm.amdgcn.exp.f32");
float interpolate_i(float i, int channel, int attribute, int m0) __asm("llvm.amdgcn.interp.p1");
float interpolate_j(float partial, float j, int channel, int attribute, int m0) __asm("llvm.amdgcn.interp.p2");
float4 sample_image(int channels, float s, float t, uint8 image, uint4 sampler, bool unnormalised, int status, int cache)
    __asm("llvm.amdgcn.image.sample.2d.v4f32.f32");
void keep_pixel_if(bool condition) __asm("llvm.amdgcn.kill");

enum { COLOUR = 0, POSITION = 12, PARAMETER = 32 };
enum { FOUR_SNORM8 = 57, TWO_FLOATS = 64, THREE_FLOATS = 74 };

#define EXPORT(target, v, done, valid_mask) export_values(target, 15, (v).x, (v).y, (v).z, (v).w, done, valid_mask)
#define CHANNEL(attribute, channel) interpolate_j(interpolate_i(ij.x, channel, attribute, m0), ij.y, channel, attribute, m0)
#define ATTRIBUTE(number) (float3)(CHANNEL(number, 0), CHANNEL(number, 1), CHANNEL(number, 2))

__attribute__((always_inline)) void shade_vertex(uint4 vertices, int index) {
    const float4 place = load_vertex(vertices, index, 0, 0, THREE_FLOATS, 0);
    const float4 uv = load_vertex(vertices, index, 12, 0, TWO_FLOATS, 0);
    const float4 normal = load_vertex(vertices, index, 20, 0, FOUR_SNORM8, 0);
    const float material = 127 * normal.w;
    EXPORT(POSITION, (float4)(place.xy * ZOOM + (float2)(0, HORIZON * place.z), place.z - 0.5f, place.z), true, false);
    EXPORT(PARAMETER + 0, place, false, false);
    EXPORT(PARAMETER + 1, normal, false, false);
    EXPORT(PARAMETER + 2, (float4)(uv.xy, material, 0), false, false);
}

__attribute__((always_inline)) void shade_pixel(uint8 image, uint4 sampler, int m0, float2 ij) {
    const float3 place = ATTRIBUTE(0), surface = ATTRIBUTE(2), view = unit(place);
    float3 normal = unit(ATTRIBUTE(1));
    if (dot3(normal, view) > 0) normal = -normal;
    // The mip level comes from the differences across the quad, for which LLVM turns on the helper lanes.
    const float4 texel = sample_image(15, surface.x, surface.y, image, sampler, false, 0, 0);
    const bool is_ball = surface.z > 1.5f;
    keep_pixel_if(!is_ball || texel.w > 0.5f);
    const float3 tint = is_ball ? (float3)(0.25f, 0.55f, 1) : surface.z > 0.5f ? (float3)(1, 0.45f, 0.12f) : (float3)1;
    const float3 light = hazy(lit(texel.xyz * tint, normal, view, 1), place.z);
    EXPORT(COLOUR, (float4)(encoded(light.x), encoded(light.y), encoded(light.z), 1), true, true);
}
