// Labels each point, a row of `points`, with its nearest centroid. The centroids are staged in local memory.
__kernel void kmeans_assign(int n, int dimensions, int clusters, __global const float *points,
                            __global const float *centroids, __local float *staged, __global int *labels) {
    for (int j = get_local_id(0); j < clusters * dimensions; j += get_local_size(0))
        staged[j] = centroids[j];
    barrier(CLK_LOCAL_MEM_FENCE);

    int i = get_global_id(0);
    if (i >= n)
        return;

    int best = 0;
    float best_distance = INFINITY;
    for (int c = 0; c < clusters; c++) {
        float squared = 0.0f;
        for (int d = 0; d < dimensions; d++) {
            float difference = points[i * dimensions + d] - staged[c * dimensions + d];
            squared += difference * difference;
        }
        if (squared < best_distance) {
            best_distance = squared;
            best = c;
        }
    }
    labels[i] = best;
}
