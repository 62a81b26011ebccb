// exp2 and log2, written once for every guest and both engines.
//
// F is a host float, or the IR value of that type. The routines round to nearest even and return a quieted copy of a
// NaN input. They are always inlined, since a call would keep a loop over lanes from vectorising.
//
// The polynomials are minimax fits with coefficients rounded one at a time. `CheckTranscendentals` tries every input.
#pragma once

#include "Support/HostLanes.hpp"

#include <array>
#include <limits>

namespace wavelift::builtins {

namespace detail {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// The coefficients start with the constant term.
template <class F, class T, std::size_t count>
[[gnu::always_inline]] inline F polynomial(F x, const std::array<T, count>& coefficients) {
    F sum = fma(x, coefficients[count - 1], coefficients[count - 2]);
#pragma GCC unroll 16
    for (std::size_t term = count - 2; term > 0; --term) sum = fma(sum, x, coefficients[term - 1]);
    return sum;
}

} // namespace detail

/// Within 1 ULP.
template <class F>
[[gnu::always_inline]] inline F exp2(F x) {
    constexpr std::array terms{1.0F,           0x1.62e430p-1F,  0x1.ebfbdcp-3F, 0x1.c6af7ap-5F,
                               0x1.3b2dd0p-7F, 0x1.5f0954p-10F, 0x1.417da6p-13F};
    // Far enough down to give zero rather than a denormal. Masked softmax inputs make -inf too common to be rare.
    constexpr float lowest = -200.0F;
    const F bounded = select(x > lowest, x, lowest);
    const F whole = roundEven(bounded);
    const F mantissa = detail::polynomial(bounded - whole, terms);
    const F finite = ldexp(mantissa, convert<i32>(whole));
    const F infiniteOrNan = x + x;
    return selectRare(!(x < detail::infinity), infiniteOrNan, finite);
}

/// Within 1 ULP. The input must not be denormal.
template <class F>
[[gnu::always_inline]] inline F log2(F x) {
    // Of log2(1 + f) / f - 1: adding f afterwards, unrounded, saves half an ULP.
    constexpr std::array terms{0x1.c551dap-2F,  -0x1.715476p-1F, 0x1.ec6fe8p-2F,  -0x1.715644p-2F, 0x1.27967ap-2F,
                               -0x1.eb956ap-3F, 0x1.a0e6f6p-3F,  -0x1.7f3b4ap-3F, 0x1.84379ap-3F,  -0x1.f3058ap-4F};
    constexpr u32 sqrtOfHalf = 0x3f3504f3;
    constexpr u32 signAndExponent = 0xff800000;
    constexpr u32 smallestNormal = 0x00800000;
    constexpr u32 positiveNormals = 0x7f000000;

    // x = (1 + f) * 2^exponent, with 1 + f between sqrt(1/2) and sqrt(2).
    const auto bits = bitCast<u32>(x);
    const auto exponentField = (bits - sqrtOfHalf) & signAndExponent;
    const F f = bitCast<float>(bits - exponentField) - 1.0F;
    const F fraction = fma(detail::polynomial(f, terms), f, f);
    const F normal = fma(convert<float>(bitCast<i32>(exponentField)), 0x1p-23F, fraction);

    const F infiniteOrNan = x + x;
    const F special = select(x < 0.0F, defaultNan, infiniteOrNan);
    // Powers of a clamped base make zero too common to be rare.
    const auto isZero = x == 0.0F;
    const F finite = select(isZero, -detail::infinity, normal);
    return selectRare((bits - smallestNormal >= positiveNormals) & !isZero, special, finite);
}

} // namespace wavelift::builtins
