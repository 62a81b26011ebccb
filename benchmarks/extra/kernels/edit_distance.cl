// Levenshtein distance from one query to each word, keeping a row of the table in a private array.
#define MAX_LENGTH 48

__kernel void edit_distance(int n, int query_length, __global const uchar *query,
                            __global const int *lengths, __global const uchar *words,
                            __global int *distances) {
    int w = get_global_id(0);
    if (w >= n)
        return;

    __global const uchar *word = words + w * MAX_LENGTH;
    int length = lengths[w];
    int row[MAX_LENGTH + 1];
    for (int j = 0; j <= length; j++)
        row[j] = j;

    for (int i = 1; i <= query_length; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (query[i - 1] != word[j - 1]);
            diagonal = row[j];
            row[j] = min(replaced, min(row[j], row[j - 1]) + 1);
        }
    }
    distances[w] = row[length];
}
