// Each generator of the installed librocrand. Integers are compared with rocRAND's own engines run on the host, and
// distributions with their mean and variance.
#include "harness.h"

#define FQUALIFIERS inline __host__ __device__
#include <rocrand/rocrand_mrg32k3a.h>
#include <rocrand/rocrand_philox4x32_10.h>
#include <rocrand/rocrand_sobol32.h>
#include <rocrand/rocrand_sobol32_precomputed.h>
#include <rocrand/rocrand_sobol64.h>
#include <rocrand/rocrand_xorwow.h>
// The host cannot step this engine, but can use the private parts that do.
#define private public
#include <rocrand/rocrand_mtgp32.h>
#undef private
#include <rocrand/rocrand_mtgp32_11213.h>
#include <rocrand/rocrand_uniform.h>

#include <cmath>

namespace {

constexpr size_t count = 1 << 20;
constexpr unsigned long long seed = 12345;
/// Threads in the library's launches.
constexpr size_t blockSize = 256, blocks = 512, threads = blocks * blockSize;

template <class T>
void checkMoments(const Buffer<T>& buffer, double mean, double variance) {
    double sum = 0, squares = 0;
    for (const double value : buffer.read()) {
        sum += value - mean;
        squares += (value - mean) * (value - mean);
    }
    // Five standard errors; that of the variance is under 0.0015 of it for each of these distributions.
    EXPECT(std::abs(sum / count) < 5 * std::sqrt(variance / count));
    EXPECT(std::abs(squares / count / variance - 1) < 5 * 0.0015);
}

// Of a 64-bit number, rocRAND 5.3 makes a float from the low half, which is 0 this early in Sobol's sequence.
void checkDistributions(rocrand_generator generator, bool is64Bit) {
    Buffer<float> floats(count);
    Buffer<double> doubles(count);
    Buffer<unsigned> integers(count);
    EXPECT(rocrand_generate_uniform(generator, floats.data, count) == ROCRAND_STATUS_SUCCESS);
    if (is64Bit)
        EXPECT(floats.read() == std::vector(count, rocrand_device::detail::uniform_distribution(0U)));
    else
        checkMoments(floats, 0.5, 1.0 / 12);
    EXPECT(rocrand_generate_uniform_double(generator, doubles.data, count) == ROCRAND_STATUS_SUCCESS);
    checkMoments(doubles, 0.5, 1.0 / 12);
    EXPECT(rocrand_generate_normal(generator, floats.data, count, 3, 2) == ROCRAND_STATUS_SUCCESS);
    if (!is64Bit) checkMoments(floats, 3, 4);
    EXPECT(rocrand_generate_normal_double(generator, doubles.data, count, -1, 5) == ROCRAND_STATUS_SUCCESS);
    checkMoments(doubles, -1, 25);
    EXPECT(rocrand_generate_poisson(generator, integers.data, count, 20) == ROCRAND_STATUS_SUCCESS);
    checkMoments(integers, 20, 20);
}

/// `onHost` gives the next numbers each time that it is called.
template <class OnHost>
void check(const char* name, rocrand_rng_type type, OnHost onHost) {
    rocrand_generator generator;
    EXPECT(rocrand_create_generator(&generator, type) == ROCRAND_STATUS_SUCCESS);
    if (type < ROCRAND_RNG_QUASI_DEFAULT) EXPECT(rocrand_set_seed(generator, seed) == ROCRAND_STATUS_SUCCESS);
    Buffer<unsigned> integers(count);
    std::vector<unsigned> expected(count);
    runBoth(
        name, [&] { EXPECT(rocrand_generate(generator, integers.data, count) == ROCRAND_STATUS_SUCCESS); },
        [&] { onHost(expected); });
    EXPECT(integers.read() == expected);
    if (!isTimed) checkDistributions(generator, type == ROCRAND_RNG_QUASI_SOBOL64);
    EXPECT(rocrand_destroy_generator(generator) == ROCRAND_STATUS_SUCCESS);
}

/// Each thread draws from a subsequence of its own.
template <class State>
void checkSubsequences(const char* name, rocrand_rng_type type) {
    std::vector<State> states(threads);
    rocrand_init(seed, 0, 0, &states[0]);
    for (size_t thread = 1; thread < threads; ++thread)
        skipahead_subsequence(1, &(states[thread] = states[thread - 1]));
    check(name, type, [&](std::vector<unsigned>& out) {
        for (size_t index = 0; index < count; ++index) out[index] = rocrand(&states[index % threads]);
    });
}

void xorwow() { checkSubsequences<rocrand_state_xorwow>("xorwow", ROCRAND_RNG_PSEUDO_XORWOW); }
void mrg32k3a() { checkSubsequences<rocrand_state_mrg32k3a>("mrg32k3a", ROCRAND_RNG_PSEUDO_MRG32K3A); }

void philox() {
    rocrand_state_philox4x32_10 state;
    rocrand_init(seed, 0, 0, &state);
    check("philox", ROCRAND_RNG_PSEUDO_PHILOX4_32_10, [&](std::vector<unsigned>& out) {
        for (unsigned& value : out) value = rocrand(&state);
    });
}

// Each workgroup has an engine, whose numbers its threads take in turn.
void mtgp32() {
    Buffer<rocrand_state_mtgp32> made(blocks);
    EXPECT(rocrand_make_state_mtgp32(made.data, mtgp32dc_params_fast_11213, blocks, seed) == ROCRAND_STATUS_SUCCESS);
    std::vector<rocrand_state_mtgp32> engines = made.read();
    check("mtgp32", ROCRAND_RNG_PSEUDO_MTGP32, [&](std::vector<unsigned>& out) {
        for (size_t index = 0; index < count; ++index) {
            auto& engine = engines[index / blockSize % blocks];
            const auto word = [&](unsigned ahead) -> unsigned& {
                return engine.m_state.status[(engine.m_state.offset + ahead) & MTGP_MASK];
            };
            word(MTGP_N) = engine.para_rec(word(0), word(1), word(engine.pos_tbl));
            out[index] = engine.temper(word(MTGP_N), word(engine.pos_tbl - 1));
            ++engine.m_state.offset;
        }
    });
}

void sobol32() {
    rocrand_state_sobol32 state;
    rocrand_init(h_sobol32_direction_vectors, 0, &state);
    check("sobol32", ROCRAND_RNG_QUASI_SOBOL32, [&](std::vector<unsigned>& out) {
        for (unsigned& value : out) value = rocrand(&state);
    });
}

// The first dimension's direction vectors are the powers of two, in falling order. The output is each high half.
void sobol64() {
    unsigned long long vectors[64];
    for (int bit = 0; bit < 64; ++bit) vectors[bit] = 1ULL << (63 - bit);
    rocrand_state_sobol64 state;
    rocrand_init(vectors, 0, &state);
    check("sobol64", ROCRAND_RNG_QUASI_SOBOL64, [&](std::vector<unsigned>& out) {
        for (unsigned& value : out) value = rocrand(&state) >> 32;
    });
}

} // namespace

int main(int argc, char** argv) {
    return runCases(argc, argv,
                    {CASE(xorwow), CASE(mrg32k3a), CASE(philox), CASE(mtgp32), CASE(sobol32), CASE(sobol64)});
}
