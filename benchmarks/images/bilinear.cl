// Rotates and scales a square RGBA8 image with bilinear filtering. The image repeats, or is mirrored.

#ifdef __AMDGCN__
// OpenCL's images need AMD's runtime, so this makes the descriptors of a linear image itself.
#define IMAGE global const uint*

float4 image_sample_lz(uint dmask, float s, float t, uint8 image, uint4 sampler, bool unnormalised, int tfe, int cache)
    __asm("llvm.amdgcn.image.sample.lz.2d.v4f32.f32.v8i32.v4i32");

static float4 sample(IMAGE texels, uint size, float2 at, bool mirrored) {
#if defined(__GFX10__)
    const uint rgba8 = 56 << 20;
#elif defined(__GFX11__)
    const uint rgba8 = 42 << 20;
#else
    const uint rgba8 = 42 << 17;
#endif
    const uint plane = 9u << 28, xyzw = 07654, bilinear = 5 << 20, last = size - 1;
    const ulong base = (ulong)texels >> 8;
    const uint8 image = {base, base >> 32 | rgba8 | last << 30, last >> 2 | last << 14, plane | xyzw, 0, 0, 0, 0};
    return image_sample_lz(15, at.x, at.y, image, (uint4)(mirrored ? 011 : 0, 0, bilinear, 0), false, 0, 0);
}
#else
#define IMAGE read_only image2d_t

constant sampler_t repeating = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
constant sampler_t mirroring = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;

#define sample(texels, size, at, mirrored) \
    (mirrored ? read_imagef(texels, mirroring, at) : read_imagef(texels, repeating, at))
#endif

#define ROTATE(name, mirrored)                                                                  \
    kernel void name(IMAGE texels, int size, float cosine, float sine, global uchar4* pixels) { \
        const int x = get_global_id(0), y = get_global_id(1);                                   \
        const float2 at = {x * cosine - y * sine, x * sine + y * cosine};                       \
        pixels[y * size + x] = convert_uchar4(sample(texels, size, at, mirrored) * 255 + 0.5f); \
    }

ROTATE(bilinear, false)
ROTATE(mirrored, true)
