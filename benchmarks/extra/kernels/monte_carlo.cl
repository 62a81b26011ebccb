// Counts the random points that fall in a quarter circle, all in 64-bit integers.
static ulong splitmix64(ulong *state) {
    ulong z = *state += 0x9e3779b97f4a7c15UL;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9UL;
    z = (z ^ z >> 27) * 0x94d049bb133111ebUL;
    return z ^ z >> 31;
}

__kernel void monte_carlo(int n, int samples, __global const ulong *seeds, __global uint *hits) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    ulong state = seeds[i];
    uint inside = 0;
    for (int s = 0; s < samples; s++) {
        ulong bits = splitmix64(&state);
        ulong x = bits >> 33;
        ulong y = bits & 0x7fffffff;
        inside += x * x + y * y < 1UL << 62;
    }
    hits[i] = inside;
}
