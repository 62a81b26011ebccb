// A 5x5 median filter on a 16-bit image with clamped edges, by insertion sort.
__kernel void median5x5(int width, int height, __global const ushort *image, __global ushort *filtered) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    ushort window[25];
    int count = 0;
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            ushort value = image[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
            int place = count++;
            for (; place > 0 && window[place - 1] > value; place--)
                window[place] = window[place - 1];
            window[place] = value;
        }
    }
    filtered[y * width + x] = window[12];
}
