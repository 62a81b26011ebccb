// Converts a video frame from NV12 (BT.601, limited range) to RGBA in fixed point.
__kernel void nv12_to_rgba(int width, int height, __global const uchar *luma, __global const uchar *chroma,
                           __global uchar4 *rgba) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    int pair = y / 2 * width + (x & ~1);
    int c = 298 * (luma[y * width + x] - 16) + 128;
    int u = chroma[pair] - 128, v = chroma[pair + 1] - 128;
    int r = (c + 409 * v) >> 8;
    int g = (c - 100 * u - 208 * v) >> 8;
    int b = (c + 516 * u) >> 8;
    rgba[y * width + x] = convert_uchar4_sat((int4)(r, g, b, 255));
}
