// What this processor can do, for the floors of the instruction families. Each function repeats one kind of work, and
// returns how many units it did. A unit serves 32 lanes, unless it is scalar.
#include <array>
#include <atomic>
#include <cstdint>
#include <immintrin.h>

namespace {

#ifdef __AVX512F__
using Vector = __m512;
Vector permute(Vector a) { return _mm512_permutexvar_ps(_mm512_castps_si512(a), a); }
#else
using Vector = __m256;
Vector permute(Vector a) { return _mm256_permutevar8x32_ps(a, _mm256_castps_si256(a)); }
#endif

constexpr int waveLanes = 32;
constexpr int vectorsPerWave = waveLanes * sizeof(float) / sizeof(Vector);
constexpr int chains = 12; // enough to hide any latency, and few enough for AVX2's registers

/// Makes the compiler forget what it knows of a value, and keep it.
void hide(Vector& value) { asm volatile("" : "+v"(value)); }
void hide(std::uint32_t& value) { asm volatile("" : "+r"(value)); }

template <class T, class Step>
std::int64_t repeat(std::int64_t rounds, T start, Step step) {
    std::array<T, chains> values;
    values.fill(start);
    for (std::int64_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
        for (int chain = 0; chain < chains; ++chain) {
            values[chain] = step(values[chain], chain);
            hide(values[chain]);
        }
    }
    return rounds * chains;
}

template <class Step>
std::int64_t onVectors(std::int64_t rounds, Step step) {
    return repeat(rounds, Vector{} + 1.5F, step) / vectorsPerWave;
}

template <class Step>
std::int64_t onLanes(std::int64_t rounds, Step step) {
    return repeat(rounds, std::uint32_t{1}, step) / waveLanes;
}

std::uint32_t same(std::uint32_t value) { return value; }

} // namespace

extern "C" {

std::int64_t op(std::int64_t rounds) {
    return onVectors(rounds, [](Vector a, int) { return a * 0.5F + 1.0F; });
}

std::int64_t divide(std::int64_t rounds) {
    return onVectors(rounds, [](Vector a, int) { return 3.0F / a; });
}

std::int64_t shuffle(std::int64_t rounds) {
    return onVectors(rounds, [](Vector a, int) { return permute(a); });
}

std::int64_t load(std::int64_t rounds) {
    const volatile Vector memory[chains]{};
    return onVectors(rounds, [&](Vector, int chain) -> Vector { return memory[chain]; });
}

std::int64_t store(std::int64_t rounds) {
    volatile Vector memory[chains];
    return onVectors(rounds, [&](Vector a, int chain) { return memory[chain] = a, a; });
}

/// An index and a dword for each lane.
std::int64_t gather(std::int64_t rounds) {
    const volatile std::uint32_t memory[chains]{};
    return onLanes(rounds, [&](std::uint32_t, int chain) -> std::uint32_t { return memory[memory[chain]]; });
}

std::int64_t scatter(std::int64_t rounds) {
    volatile std::uint32_t memory[chains][waveLanes];
    return onLanes(rounds, [&](std::uint32_t a, int chain) { return memory[chain][0] = a, a; });
}

std::int64_t locked(std::int64_t rounds) {
    static std::array<std::atomic<std::uint32_t>, chains> memory;
    return onLanes(rounds, [](std::uint32_t a, int chain) { return memory[chain].fetch_add(a); });
}

std::int64_t scalar(std::int64_t rounds) {
    return repeat(rounds, std::uint32_t{1}, [](std::uint32_t a, int) { return a * 3; });
}

/// Through a pointer.
std::int64_t call(std::int64_t rounds) {
    std::uint32_t (*const volatile callee)(std::uint32_t) = same;
    return repeat(rounds, std::uint32_t{1}, [&](std::uint32_t a, int) { return callee(a); });
}

} // extern "C"
