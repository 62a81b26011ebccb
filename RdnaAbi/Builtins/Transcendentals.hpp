// The instructions for which AMD gives an error bound instead of the bits, written once for both engines.
//
// F is a host float or double, or the IR value of that type. The routines round to nearest even and return a quieted
// copy of a NaN input. Flushing, IEEE=0 and output modifiers are the caller's. The f32 reciprocalSqrt and log2
// take a flushed input. exp2 and log2, which are not AMD's alone, are in Support/Exponentials.hpp.
//
// They are always inlined, since a call would keep a loop over lanes from vectorising.
//
// The polynomials are minimax fits with coefficients rounded one at a time. `CheckTranscendentals` tries every input.
#pragma once

#include "Support/Exponentials.hpp"

namespace wavelift::builtins {

namespace detail {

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
