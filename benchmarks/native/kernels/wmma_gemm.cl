// C = A * transpose(B) for RDNA3, from halves to floats. A group of four waves computes a 64x64
// tile, each wave 2x2 fragments of 16x16. m and n are multiples of 64, and k of 16.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define FRAGMENT 16
#define REG 2

__kernel __attribute__((reqd_work_group_size(64, 2, 1))) void
wmma_gemm(int m, int n, int k, __global const half16 *a, __global const half16 *b,
          __global float *c) {
    int lane = get_local_id(0) % 32;
    int col0 = get_global_id(0) / 32 * REG * FRAGMENT;
    int row0 = get_global_id(1) * REG * FRAGMENT;
    int steps = k / FRAGMENT;
    if (row0 >= m)
        return;

    // Both halves of the wave hold the same rows of A and B.
    float8 acc[REG][REG] = {{0.0f}};
    for (int step = 0; step < steps; step++) {
        half16 a_reg[REG], b_reg[REG];
#pragma unroll
        for (int i = 0; i < REG; i++) {
            a_reg[i] = a[(row0 + i * FRAGMENT + lane % FRAGMENT) * steps + step];
            b_reg[i] = b[(col0 + i * FRAGMENT + lane % FRAGMENT) * steps + step];
        }
#pragma unroll
        for (int i = 0; i < REG; i++) {
#pragma unroll
            for (int j = 0; j < REG; j++)
                acc[i][j] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a_reg[i], b_reg[j], acc[i][j]);
        }
    }

    // The low half of the wave holds the even rows of C, and the high half the odd ones.
#pragma unroll
    for (int i = 0; i < REG; i++) {
#pragma unroll
        for (int j = 0; j < REG; j++) {
#pragma unroll
            for (int e = 0; e < 8; e++) {
                int row = row0 + i * FRAGMENT + 2 * e + lane / FRAGMENT;
                c[row * n + col0 + j * FRAGMENT + lane % FRAGMENT] = acc[i][j][e];
            }
        }
    }
}
