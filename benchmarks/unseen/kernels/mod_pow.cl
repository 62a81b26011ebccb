// Modular exponentiation by repeated squaring, with 64-bit products.
__kernel void mod_pow(int n, uint modulus, __global const uint *bases, __global const uint *exponents,
                      __global uint *powers) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    ulong result = 1, base = bases[i] % modulus;
    for (uint exponent = exponents[i]; exponent != 0; exponent >>= 1) {
        if (exponent & 1)
            result = result * base % modulus;
        base = base * base % modulus;
    }
    powers[i] = result;
}
