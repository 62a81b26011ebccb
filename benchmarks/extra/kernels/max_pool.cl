// 2x2 max pooling of a stack of planes, as a grid-stride loop over the flat output index.
__kernel void max_pool(int total, int out_height, int out_width, __global const float *in,
                       __global float *out) {
    int width = 2 * out_width;
    for (int i = get_global_id(0); i < total; i += get_global_size(0)) {
        int x = i % out_width;
        int y = i / out_width % out_height;
        int plane = i / out_width / out_height;
        __global const float *window = in + (plane * 2 * out_height + 2 * y) * width + 2 * x;
        out[i] = fmax(fmax(window[0], window[1]), fmax(window[width], window[width + 1]));
    }
}
