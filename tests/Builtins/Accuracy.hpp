// Measures the f32 built-ins against references in double precision. The references are plain Taylor series rather than
// library calls so that they vectorise; the tests compare them with the C library's long double functions.
#pragma once

#include "RdnaAbi/Builtins/Transcendentals.hpp"

#include <algorithm>
#include <numbers>
#include <string_view>

namespace wavelift::accuracy {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

/// The sum of coefficient(k) * x^k for k below `count`.
template <int count, auto coefficient>
[[gnu::always_inline]] inline double series(double x) {
    constexpr auto terms = [] {
        std::array<double, count> values{};
        for (int k = 0; k < count; ++k) values[k] = coefficient(k);
        return values;
    }();
    double sum = 0;
#pragma GCC unroll 16
    for (int k = count - 1; k >= 0; --k) sum = std::fma(sum, x, terms[k]);
    return sum;
}

constexpr double inverseFactorial(int k) { return k == 0 ? 1 : inverseFactorial(k - 1) / k; }
constexpr double sineTerm(int k) { return (k % 2 == 0 ? 1 : -1) * inverseFactorial(2 * k + 1); }
constexpr double atanhTerm(int k) { return 1.0 / (2 * k + 1); }

inline double exactReciprocal(double x) { return 1 / x; }
inline double exactSquareRoot(double x) { return std::sqrt(x); }
inline double exactReciprocalSqrt(double x) { return 1 / std::sqrt(x); }

[[gnu::always_inline]] inline double exactExp2(double x) {
    const double bounded = x > -300 ? std::min(x, 300.0) : -300;
    const double whole = std::nearbyint(bounded);
    const double power = std::bit_cast<double>(static_cast<u64>(static_cast<i32>(whole) + 1023) << 52);
    return std::isnan(x) ? nan : power * series<12, inverseFactorial>((bounded - whole) * std::numbers::ln2);
}

[[gnu::always_inline]] inline double exactLog2(double x) {
    const u64 field = std::bit_cast<u64>(x * std::numbers::sqrt2) >> 52;
    const double power = std::bit_cast<double>(field << 52);
    const double ratio = (x - power) / (x + power);
    const double logarithm =
        static_cast<i32>(field) - 1023 + 2 * std::numbers::log2e * ratio * series<9, atanhTerm>(ratio * ratio);
    return x == 0 ? -infinity : x == infinity ? x : x > 0 ? logarithm : nan;
}

[[gnu::always_inline]] inline double exactSinTurns(double x) {
    const double halfTurns = std::nearbyint(2 * x);
    const double angle = (2 * x - halfTurns) * std::numbers::pi;
    const double sine = angle * series<10, sineTerm>(angle * angle);
    const bool odd = std::floor(halfTurns / 2) != halfTurns / 2;
    return x == 0 ? x : sine == 0 ? 0 : odd ? -sine : sine;
}

[[gnu::always_inline]] inline double exactCosTurns(double x) { return exactSinTurns(x - std::floor(x) + 0.25); }

template <bool flushes>
float flushed(float x) {
    return flushes && std::abs(x) < std::numeric_limits<float>::min() ? std::copysign(0.0F, x) : x;
}

/// In ULPs of the exact result. A NaN, an infinity or a zero must have the right bits, or the error is infinite.
template <bool flushes>
[[gnu::always_inline]] inline double errorInUlps(float input, float result, double exact) {
    constexpr u32 quietBit = 0x00400000;
    constexpr u64 exponentField = 0x7ff0000000000000;
    const float rounded = flushed<flushes>(static_cast<float>(exact));
    const u32 nanBits = std::isnan(input) ? std::bit_cast<u32>(input) | quietBit : 0xffc00000;
    const u32 specialBits = std::isnan(exact) ? nanBits : std::bit_cast<u32>(rounded);
    const bool special = !std::isfinite(rounded) || rounded == 0;

    const double binade = std::max(std::bit_cast<double>(std::bit_cast<u64>(exact) & exponentField), 0x1p-126);
    const double perUlp =
        std::bit_cast<double>(std::bit_cast<u64>(0x1p23) + std::bit_cast<u64>(1.0) - std::bit_cast<u64>(binade));
    const double error = std::isnan(result) ? infinity : std::abs(result - exact) * perUlp;
    return !special ? error : std::bit_cast<u32>(result) == specialBits ? 0 : infinity;
}

struct WorstCase {
    double ulps = 0;
    u32 input = 0;
};

/// Over the bit patterns 0, stride, 2 * stride and so on.
template <auto builtin, auto exact, bool flushes>
WorstCase measure(u32 stride) {
    constexpr u32 blockSize = 1024;
    WorstCase worst;
    for (u64 first = 0; first <= UINT32_MAX; first += u64{stride} * blockSize) {
        const auto inputBits = [&](u32 index) { return static_cast<u32>(first) + index * stride; };
        std::array<double, blockSize> errors;
        u32 worseCount = 0;
        for (u32 index = 0; index < blockSize; ++index) {
            const float x = flushed<flushes>(std::bit_cast<float>(inputBits(index)));
            errors[index] = errorInUlps<flushes>(x, flushed<flushes>(builtin(x)), exact(x));
            worseCount += errors[index] > worst.ulps ? 1 : 0;
        }
        if (worseCount == 0) continue;
        const auto largest = std::ranges::max_element(errors);
        worst = {*largest, inputBits(largest - errors.begin())};
    }
    return worst;
}

struct Routine {
    std::string_view name;
    double boundInUlps;
    WorstCase (*measure)(u32 stride);
};

inline constexpr std::array routines{
    Routine{"reciprocal", 0.5, measure<builtins::reciprocal<float>, exactReciprocal, false>},
    Routine{"squareRoot", 0.5, measure<builtins::squareRoot<float>, exactSquareRoot, false>},
    Routine{"reciprocalSqrt", 1, measure<builtins::reciprocalSqrt<float>, exactReciprocalSqrt, true>},
    Routine{"exp2", 1, measure<builtins::exp2<float>, exactExp2, true>},
    Routine{"log2", 1, measure<builtins::log2<float>, exactLog2, true>},
    Routine{"sinTurns", 2.6, measure<builtins::sinTurns<float>, exactSinTurns, false>},
    Routine{"cosTurns", 2.6, measure<builtins::cosTurns<float>, exactCosTurns, false>},
};

} // namespace wavelift::accuracy
