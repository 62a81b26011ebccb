// Scores each sample with a forest of decision trees, and turns the sum into a probability.

typedef struct {
    int feature; // negative in a leaf
    float value; // the threshold, or a leaf's score
    int left, right;
} Node;

__kernel void boosted_trees(int n, int features, int trees, __global const int *roots, __global const Node *nodes,
                            __global const float *samples, __global float *probabilities) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    __global const float *sample = samples + i * features;
    float score = 0.0f;
    for (int t = 0; t < trees; t++) {
        Node node = nodes[roots[t]];
        while (node.feature >= 0)
            node = nodes[sample[node.feature] < node.value ? node.left : node.right];
        score += node.value;
    }
    probabilities[i] = 1.0f / (1.0f + exp(-score));
}
