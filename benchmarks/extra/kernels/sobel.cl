// Edge strength of an 8-bit image, |gx| + |gy| saturated. The border is left alone.
__kernel void sobel(int width, int height, __global const uchar *image, __global uchar *edges) {
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
        return;

    __global const uchar *above = image + (y - 1) * width + x;
    __global const uchar *row = above + width;
    __global const uchar *below = row + width;
    int gx = above[1] + 2 * row[1] + below[1] - above[-1] - 2 * row[-1] - below[-1];
    int gy = below[-1] + 2 * below[0] + below[1] - above[-1] - 2 * above[0] - above[1];
    edges[y * width + x] = convert_uchar_sat(abs(gx) + abs(gy));
}
