// Inclusive prefix sums along each row. A wave takes a row, 32 columns at a time, using shuffles.
#define WAVE 32

static uint shuffle_from(uint value, int lane) { return __builtin_amdgcn_ds_bpermute(lane * 4, value); }

__kernel void wave_scan(int rows, int columns, __global const uint *x, __global uint *prefix) {
    int row = get_global_id(0) / WAVE;
    int lane = get_local_id(0) % WAVE;
    if (row >= rows)
        return;

    uint carry = 0;
    for (int c = lane; c < columns; c += WAVE) {
        uint sum = x[row * columns + c];
        for (int distance = 1; distance < WAVE; distance *= 2) {
            uint below = shuffle_from(sum, lane - distance);
            if (lane >= distance)
                sum += below;
        }
        sum += carry;
        prefix[row * columns + c] = sum;
        carry = shuffle_from(sum, WAVE - 1);
    }
}
