// C = A * transpose(B) for gfx1250, from FP8 (E4M3) to floats. A group of four waves computes a
// 128x128 tile, each wave 4x4 fragments of 16x16. The tensor data mover fills one pair of LDS
// buffers while the waves multiply the other. Groups run in clusters of 2x2, in which two groups
// share each tile of A and of B. m and n are multiples of 256, and k of 128.
#ifndef REG
#define REG 4
#endif
#define DEPTH 128
#define FRAGMENT 16
#define TILE (2 * REG * FRAGMENT)
// The mover adds 16 bytes to each row, which keeps a wave's loads in different banks.
#define PITCH (DEPTH + 16)

// `ranks` has a bit for each group of the cluster that asks for the same tile.
static void fetch_tile(__local uchar *to, __global const uchar *from, uint k, uint ranks) {
    const uint active = 1, image_type = 2u << 30;
    const uint pad = 1 << 20, every_32_dwords = 4 << 22, by_4_dwords = 3 << 25;
    ulong address = (ulong)from;
    int4 places = (int4)(active, (uint)(size_t)to, (uint)address, (uint)(address >> 32) | image_type);
    int8 shape = (int8)(ranks | pad | every_32_dwords | by_4_dwords, DEPTH << 16, TILE << 16,
                        DEPTH << 16, TILE, k, 0, 0);
    __builtin_amdgcn_tensor_load_to_lds_d2(places, shape, 0);
}

// Each half of the wave takes half of a row. That reorders k, but alike in A and B.
static int16 load_fragment(__local const uchar *tile, int row, int lane) {
    tile += (row + lane % FRAGMENT) * PITCH + lane / FRAGMENT * (DEPTH / 2);
    __local const int4 *parts = (__local const int4 *)tile;
    return (int16)(parts[0], parts[1], parts[2], parts[3]);
}

__kernel __attribute__((reqd_work_group_size(128, 1, 1))) void
fp8_gemm(int n, int k, __global const uchar *a, __global const uchar *b, __global float *c) {
    __local uchar tiles[2][2][TILE * PITCH] __attribute__((aligned(16)));
    int lane = get_local_id(0) % 32;
    int wave = __builtin_amdgcn_readfirstlane((uint)get_local_id(0) / 32);
    int row0 = wave / 2 * REG * FRAGMENT, col0 = wave % 2 * REG * FRAGMENT;
    // Clang compiles OpenCL's get_group_id on the assumption that there are no clusters.
    uint x = __builtin_amdgcn_cluster_workgroup_id_x(), y = __builtin_amdgcn_cluster_workgroup_id_y();
    size_t group_row = (__builtin_amdgcn_cluster_id_y() * 2 + y) * TILE;
    size_t group_col = (__builtin_amdgcn_cluster_id_x() * 2 + x) * TILE;

    // Wave 0 fetches A and wave 1 B.
    __global const uchar *source = wave == 0 ? a + group_row * k : b + group_col * k;
    uint ranks = wave == 0 ? 3u << 2 * y : 5u << x;
    if (wave < 2)
        fetch_tile(tiles[0][wave], source, k, ranks);

    float8 acc[REG][REG] = {{0.0f}};
    for (int step = 0; step < k / DEPTH; step++) {
        __builtin_amdgcn_s_wait_tensorcnt(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        // Requests are merged only if the groups keep in step.
        if (wave == 0)
            __builtin_amdgcn_s_barrier_signal(-3);
        __builtin_amdgcn_s_barrier_wait(-3);
        if (wave < 2 && step + 1 < k / DEPTH)
            fetch_tile(tiles[(step + 1) % 2][wave], source + (step + 1) * DEPTH, k, ranks);

        int16 a_reg[REG], b_reg[REG];
#pragma unroll
        for (int i = 0; i < REG; i++) {
            a_reg[i] = load_fragment(tiles[step % 2][0], row0 + i * FRAGMENT, lane);
            b_reg[i] = load_fragment(tiles[step % 2][1], col0 + i * FRAGMENT, lane);
        }
#pragma unroll
        for (int i = 0; i < REG; i++) {
#pragma unroll
            for (int j = 0; j < REG; j++)
                acc[i][j] = __builtin_amdgcn_wmma_f32_16x16x128_fp8_fp8(a_reg[i], b_reg[j], 0, acc[i][j],
                                                                        false, false);
        }
    }

    // The low half of the wave holds the first eight rows of a fragment of C.
    c += (group_row + row0 + lane / FRAGMENT * 8) * n + group_col + col0 + lane % FRAGMENT;
#pragma unroll
    for (int i = 0; i < REG; i++) {
#pragma unroll
        for (int e = 0; e < 8; e++) {
#pragma unroll
            for (int j = 0; j < REG; j++)
                c[(i * FRAGMENT + e) * n + j * FRAGMENT] = acc[i][j][e];
        }
    }
}
