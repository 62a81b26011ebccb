// Counts the occurrences of each of several patterns in a text, one work-item per position.
__kernel void text_search(int length, int pattern_count, __global const uchar *text, __global const int *starts,
                          __global const uchar *patterns, __global int *counts) {
    int position = get_global_id(0);
    for (int p = 0; p < pattern_count; p++) {
        int start = starts[p], size = starts[p + 1] - start;
        if (position + size > length)
            continue;
        int matched = 0;
        while (matched < size && text[position + matched] == patterns[start + matched])
            matched++;
        if (matched == size)
            atomic_inc(&counts[p]);
    }
}
