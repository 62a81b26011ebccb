// Needs relocations, read-only and writable data, calls, scratch and a dynamic stack.

constant uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
global uint offsets[2] = {1000, 2000};
global uint* global chosen = &offsets[1];
global uint zeroed[128];

__attribute__((noinline)) uint fibonacci(uint n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

kernel void linked(global uint* out) {
    uint i = __builtin_amdgcn_workitem_id_x();
    // OpenCL C assumes that nothing recurses, so it is this that marks the stack as dynamic.
    *(volatile private uint*)__builtin_alloca(offsets[0] / 250) = i;
    volatile uint table[8];
    for (uint k = 0; k < 8; ++k) table[k] = k * i;
    ((volatile global uint*)zeroed)[i] += primes[i % 8];
    out[i] = zeroed[i] + *chosen + table[i % 8] + fibonacci(i % 7);
}
