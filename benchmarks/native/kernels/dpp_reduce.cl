// The sum of squares of each row. A wave takes a row and adds up its lanes with DPP.
#define WAVE 32
#define ROW_SHR(value, lanes)                                                                      \
    as_float(__builtin_amdgcn_update_dpp(0, as_int(value), 0x110 + (lanes), 0xf, 0xf, true))

static float read_lane(float value, int lane) {
    return as_float(__builtin_amdgcn_readlane(as_int(value), lane));
}

__kernel void dpp_reduce(int rows, int columns, __global const float *x, __global float *sums) {
    int row = get_global_id(0) / WAVE;
    int lane = get_local_id(0) % WAVE;
    if (row >= rows)
        return;

    float sum = 0.0f;
    for (int c = lane; c < columns; c += WAVE)
        sum += x[row * columns + c] * x[row * columns + c];

    sum += ROW_SHR(sum, 1);
    sum += ROW_SHR(sum, 2);
    sum += ROW_SHR(sum, 4);
    sum += ROW_SHR(sum, 8);
    float total = read_lane(sum, 15) + read_lane(sum, 31);
    if (lane == 0)
        sums[row] = total;
}
