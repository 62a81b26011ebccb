// Kernels for wavelift check. Its tests name the lines of the first.
#define ITEM __builtin_amdgcn_workitem_id_x()

// A barrier is missing.
kernel void reverse(global int *out) {
    local int tile[128];
    tile[ITEM] = ITEM;
    out[ITEM] = tile[127 - ITEM];
}

__attribute__((noinline)) static int collatz(int value, private int *steps) {
    for (; value > 1; ++*steps)
        value = value % 2 ? 3 * value + 1 : value / 2;
    return value;
}

__attribute__((always_inline)) static void meet(void) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// Each workgroup adds to a plain total under a lock, and takes a maximum with a compare-and-swap loop.
kernel void correct(global int *out) {
    local int tile[128];
    int steps[4];
    steps[ITEM % 4] = 0;
    collatz(ITEM, &steps[ITEM % 4]);
    tile[ITEM] = steps[ITEM % 4];
    meet();
    int seen = out[2];
    while (!__atomic_compare_exchange_n(&out[2], &seen, seen > tile[127 - ITEM] ? seen : tile[127 - ITEM], false,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    if (ITEM % 64 != 0)
        return;
    while (__atomic_exchange_n(&out[0], 1, __ATOMIC_ACQUIRE) != 0) {
    }
    out[1] += tile[127];
    __atomic_store_n(&out[0], 0, __ATOMIC_RELEASE);
}
