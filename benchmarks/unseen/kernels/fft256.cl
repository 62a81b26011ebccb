// A batch of 256-point complex FFTs: radix-2 Stockham in local memory, one group of 128 per transform.
#define STAGES 8
#define N (1 << STAGES)

__kernel void fft256(__global const float2 *signal, __global float2 *spectrum) {
    __local float2 data[2][N];
    int lid = get_local_id(0), base = get_group_id(0) * N;
    data[0][lid] = signal[base + lid];
    data[0][lid + N / 2] = signal[base + lid + N / 2];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int stage = 0; stage < STAGES; stage++) {
        int span = 1 << stage, k = lid & (span - 1), from = stage & 1;
        float angle = -M_PI_F * k / span;
        float c = cos(angle), s = sin(angle);
        float2 a = data[from][lid], b = data[from][lid + N / 2];
        b = (float2)(b.x * c - b.y * s, b.x * s + b.y * c);
        data[1 - from][2 * lid - k] = a + b;
        data[1 - from][2 * lid - k + span] = a - b;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    spectrum[base + lid] = data[STAGES & 1][lid];
    spectrum[base + lid + N / 2] = data[STAGES & 1][lid + N / 2];
}
