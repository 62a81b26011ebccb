// Plain loops for this processor. One that is named after a kernel takes that kernel's arguments.
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

extern "C" {

void saxpy(int n, float a, const float* x, float* y) {
    for (int i = 0; i < n; ++i) y[i] = a * x[i] + y[i];
}

void wave_scan(int rows, int columns, const uint32_t* x, uint32_t* prefix) {
    for (int row = 0; row < rows; ++row)
        std::partial_sum(x + row * columns, x + (row + 1) * columns, prefix + row * columns);
}

void dpp_reduce(int rows, int columns, const float* x, float* sums) {
    for (int row = 0; row < rows; ++row, x += columns) {
        float sum = 0;
        // The kernel adds in another order too.
#pragma omp simd reduction(+ : sum)
        for (int column = 0; column < columns; ++column) sum += x[column] * x[column];
        sums[row] = sum;
    }
}

void wmma_gemm(int m, int n, int k, const _Float16* a, const _Float16* b, float* c) {
    // Transposed, so that the inner loop vectorises.
    std::vector<float> wide(k * n);
    for (int column = 0; column < n; ++column)
        for (int step = 0; step < k; ++step) wide[step * n + column] = b[column * k + step];

    std::fill_n(c, m * n, 0.0f);
    for (int row = 0; row < m; ++row) {
        for (int step = 0; step < k; ++step) {
            const float factor = a[row * k + step];
            for (int column = 0; column < n; ++column) c[row * n + column] += factor * wide[step * n + column];
        }
    }
}

/// Keeps the FMA units busy from registers alone. Returns how many single-precision FMAs it did.
int64_t fma_chains(int steps, float factor, float* result) {
#ifdef __AVX512F__
    constexpr int lanes = 16;
#else
    constexpr int lanes = 8;
#endif
    using Vector = float __attribute__((vector_size(lanes * sizeof(float))));
    // Enough to hide the latency of two units, and few enough for AVX2's registers.
    constexpr int chainCount = 12;

    Vector chains[chainCount] = {};
    for (int i = 0; i < chainCount; ++i)
        for (int lane = 0; lane < lanes; ++lane) chains[i][lane] = static_cast<float>(i * lanes + lane);
    for (int step = 0; step < steps; ++step)
        for (Vector& chain : chains) chain = chain * factor + factor;

    *result = 0;
    for (const Vector& chain : chains)
        for (int lane = 0; lane < lanes; ++lane) *result += chain[lane];
    return int64_t{steps} * chainCount * lanes;
}

} // extern "C"
