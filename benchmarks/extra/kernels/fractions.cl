// Reduces fractions to their lowest terms with Euclid's algorithm.
__kernel void fractions(int n, __global uint *numerators, __global uint *denominators) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    uint a = numerators[i];
    uint b = denominators[i];
    while (b != 0) {
        uint rest = a % b;
        a = b;
        b = rest;
    }
    numerators[i] /= a;
    denominators[i] /= a;
}
