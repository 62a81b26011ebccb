// The instructions for which AMD gives an error bound instead of the bits, written once for both engines.
//
// F is a host float or double, or the IR value of that type. The routines round to nearest even and return a quieted
// copy of a NaN input. Flushing, IEEE=0 and output modifiers are the caller's. The f32 reciprocalSqrt, exp2 and log2
// take a flushed input, and any denormal or zero may stand for a tiny result.
//
// They are always inlined, since a call would keep a loop over lanes from vectorising.
//
// The polynomials are minimax fits with coefficients rounded one at a time. `CheckTranscendentals` tries every input.
#pragma once

#include "RdnaAbi/Builtins/HostLanes.hpp"

#include <array>
#include <limits>

namespace wavelift::builtins {

namespace detail {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// The coefficients start with the constant term.
template <class F, std::size_t count>
[[gnu::always_inline]] inline F polynomial(F x, const std::array<float, count>& coefficients) {
    F sum = fma(x, coefficients[count - 1], coefficients[count - 2]);
#pragma GCC unroll 16
    for (std::size_t term = count - 2; term > 0; --term) sum = fma(sum, x, coefficients[term - 1]);
    return sum;
}

/// sin(2 pi t) for |t| <= 1/4. It is exactly 1 at 1/4, and never more.
template <class F>
[[gnu::always_inline]] inline F sinOfQuarterTurn(F t) {
    constexpr std::array terms{0x1.921fb6p+2F, -0x1.4abbf0p+5F, 0x1.466f18p+6F, -0x1.32e22ep+6F, 0x1.465de2p+5F};
    return t * polynomial(t * t, terms);
}

/// `result`, unless the angle `x` is infinite or a NaN, which makes its `fraction` a NaN.
template <class F>
[[gnu::always_inline]] inline F ifFiniteAngle(F x, F fraction, F result) {
    const F quieted = x + x;
    const F nan = select(isNan(x), quieted, defaultNan);
    return selectRare(isNan(fraction), nan, result);
}

} // namespace detail

/// Correctly rounded.
template <class F>
[[gnu::always_inline]] inline F reciprocal(F x) {
    return 1.0F / x;
}

/// Correctly rounded.
template <class F>
[[gnu::always_inline]] inline F squareRoot(F x) {
    return sqrt(x);
}

/// Within 1 ULP for f32, and 1.5 for f64.
template <class F>
[[gnu::always_inline]] inline F reciprocalSqrt(F x) {
    if constexpr (requires { bitCast<u64>(x); }) {
        return reciprocal(sqrt(x));
    } else {
        // The root halves the quotient's error; in the other order the errors add up to 1.5 ULP.
        const auto tinyQuotient = x > 0x1p126F;
        const F quotient = selectRare(tinyQuotient, 4.0F, 1.0F) / x;
        const F root = sqrt(quotient);
        const F positive = selectRare(tinyQuotient, root * 0.5F, root);
        const F notPositive = select(x == 0.0F, quotient, defaultNan);
        return selectRare(x <= 0.0F, notPositive, positive);
    }
}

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

/// Within 1 ULP.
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

/// sin(2 pi x), within 2.6 ULP.
template <class F>
[[gnu::always_inline]] inline F sinTurns(F x) {
    // Adding zero turns -0 into +0, so that an x of -0 keeps its sign in the difference.
    const F fraction = x - (roundEven(x) + 0.0F);
    const F mirroredHigh = 0.5F - fraction;
    const F mirroredLow = -0.5F - fraction;
    const F notHigh = select(fraction < mirroredHigh, fraction, mirroredHigh);
    const F folded = select(notHigh > mirroredLow, notHigh, mirroredLow);
    return detail::ifFiniteAngle(x, fraction, detail::sinOfQuarterTurn(folded));
}

/// cos(2 pi x), within 2.6 ULP.
template <class F>
[[gnu::always_inline]] inline F cosTurns(F x) {
    const F fraction = x - roundEven(x);
    return detail::ifFiniteAngle(x, fraction, detail::sinOfQuarterTurn(0.25F - abs(fraction)));
}

/// Within 2 ULP. It is exactly x below 2^-10, and 1 from 8 up (CDNA5 manual, V_TANH_F32).
template <class F>
[[gnu::always_inline]] inline F tanh(F x) {
    // Of (tanh(x) / x - 1) / x^2 in x^2, below 5/8. Above it the quotient loses little to cancellation.
    constexpr std::array terms{-0x1.55554ap-2F, 0x1.110b2cp-3F, -0x1.b8b076p-5F, 0x1.54c8fp-6F, -0x1.808eacp-8F};
    constexpr float twoLog2E = 0x1.715476p+1F;
    constexpr u32 signBit = 0x80000000;
    const F size = abs(x);
    const F square = size * size;
    const F near = fma(size * square, detail::polynomial(square, terms), size);
    const F far = 1.0F - 2.0F / (exp2(select(size < 8.0F, size, 8.0F) * twoLog2E) + 1.0F);
    const F small = select(size < 0x1p-10F, size, near);
    const F large = select(size < 8.0F, far, 1.0F);
    const F magnitude = select(size < 0.625F, small, large);
    const F number = bitCast<float>(bitCast<u32>(magnitude) | (bitCast<u32>(x) & signBit));
    const F quieted = x + x;
    return selectRare(isNan(x), quieted, number);
}

} // namespace wavelift::builtins
