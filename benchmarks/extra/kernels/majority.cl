// The commonest label at each site (the lowest on a tie), tallied in a small private array.
#define LABELS 12

__kernel void majority(int n, int voters, __global const ushort *votes, __global ushort *winners) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    int tally[LABELS] = {0};
    for (int v = 0; v < voters; v++)
        tally[votes[v * n + i]]++;

    int best = 0;
    for (int label = 1; label < LABELS; label++) {
        if (tally[label] > tally[best])
            best = label;
    }
    winners[i] = best;
}
