// For each query, the index of the first element of a sorted array that is not below it.
__kernel void lower_bound(int n, int size, __global const float *sorted,
                          __global const float *queries, __global int *positions) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    float query = queries[i];
    int low = 0;
    int high = size;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < query)
            low = middle + 1;
        else
            high = middle;
    }
    positions[i] = low;
}
