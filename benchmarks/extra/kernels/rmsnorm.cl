// RMS normalisation of rows of halves, one group per row, computed in float.
#define GROUP 64

__kernel void rmsnorm(int columns, float epsilon, __global const half *x, __global const half *gain,
                      __global half *out) {
    __local float sums[GROUP];
    int lid = get_local_id(0);
    size_t row = get_group_id(0) * columns;

    float sum = 0.0f;
    for (int c = lid; c < columns; c += GROUP) {
        float value = vload_half(row + c, x);
        sum += value * value;
    }
    sums[lid] = sum;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < stride)
            sums[lid] += sums[lid + stride];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    float scale = rsqrt(sums[0] / columns + epsilon);
    for (int c = lid; c < columns; c += GROUP)
        vstore_half(vload_half(row + c, x) * scale * vload_half(c, gain), row + c, out);
}
