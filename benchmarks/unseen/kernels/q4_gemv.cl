// A matrix of 4-bit weights times a vector, one group per row. Each block of 32 weights has a half
// for its scale, and holds the first 16 in its low nibbles.
#define GROUP 32

__kernel void q4_gemv(int blocks_per_row, __global const uchar *weights, __global const half *scales,
                      __global const float *x, __global float *y) {
    __local float partial[GROUP];
    int row = get_group_id(0), lid = get_local_id(0);

    float sum = 0.0f;
    for (int b = lid; b < blocks_per_row; b += GROUP) {
        int block = row * blocks_per_row + b;
        float block_sum = 0.0f;
        for (int j = 0; j < 16; j++) {
            uchar pair = weights[block * 16 + j];
            block_sum += ((pair & 15) - 8) * x[b * 32 + j] + ((pair >> 4) - 8) * x[b * 32 + j + 16];
        }
        sum += vload_half(block, scales) * block_sum;
    }
    partial[lid] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int active = GROUP / 2; active > 0; active >>= 1) {
        if (lid < active)
            partial[lid] += partial[lid + active];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        y[row] = partial[0];
}
