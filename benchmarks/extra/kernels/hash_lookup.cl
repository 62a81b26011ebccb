// Looks 64-bit keys up in an open-addressed table. Key 0 marks an empty slot; a miss gives -1.
__kernel void hash_lookup(int n, int bits, __global const ulong *keys, __global const int *values,
                          __global const ulong *queries, __global int *found) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    ulong query = queries[i];
    uint mask = (1u << bits) - 1;
    uint slot = query * 0x9e3779b97f4a7c15UL >> (64 - bits);
    while (keys[slot] != 0 && keys[slot] != query)
        slot = (slot + 1) & mask;
    found[i] = keys[slot] == query ? values[slot] : -1;
}
