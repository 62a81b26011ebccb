// Averages the rows of a table of halves that each bag lists. No bag is empty.
__kernel void embedding_bag(int bags, int features, __global const int *offsets, __global const long *rows,
                            __global const half *table, __global half *means) {
    int feature = get_global_id(0), bag = get_global_id(1);
    if (feature >= features || bag >= bags)
        return;

    int begin = offsets[bag], end = offsets[bag + 1];
    float sum = 0.0f;
    for (int i = begin; i < end; i++)
        sum += vload_half(rows[i] * features + feature, table);
    vstore_half(sum / (end - begin), bag * features + feature, means);
}
