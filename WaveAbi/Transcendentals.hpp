// fsin, fcos, fexp2 and flog2, for which WAVE gives an error bound instead of the bits, written once for both engines.
//
// F is a host float, or the IR value of that type under the default float rule. Each is within 1 ULP for every input,
// keeps denormals, and returns a quieted copy of a NaN. fexp2 is `exp2` itself.
#pragma once

#include "Support/Exponentials.hpp"

namespace wavelift::builtins {

namespace detail {

/// An angle of pi * (whole + fraction), where `whole` is an integer and `fraction` is about 1/2 at most.
template <class D>
struct HalfTurns {
    D whole;
    D fraction;
};

/// x / pi + phase, for |x| below `hugeAngle`.
template <class D>
[[gnu::always_inline]] inline HalfTurns<D> reduceUsual(D x, double phase) {
    constexpr double inversePi = 0x1.45f306dc9c883p-2, restOfInversePi = -0x1.6b01ec5417056p-56;
    const D whole = roundEven(fma(x, inversePi, phase));
    return {whole, fma(x, restOfInversePi, fma(x, inversePi, phase - whole))};
}
inline constexpr float hugeAngle = 0x1p40F;

/// The same for any float, but for a multiple of 2 in `whole`. A float times 28 bits is exact in a double, and so is
/// each sum until the products are too small to cancel.
template <class D>
[[gnu::always_inline]] inline HalfTurns<D> reduceHuge(D x, double phase) {
    constexpr std::array piecesOfInversePi{0x517cc1bp-28,  0x727220ap-56,  0x94fe13ap-84, 0xbe8fa9ap-112,
                                           0x6ee06dbp-140, 0x14acc9ep-168, 0x21c820fp-196};
    const D zero = x * 0.0;
    HalfTurns<D> angle{zero, zero + phase};
#pragma GCC unroll 8
    for (const double piece : piecesOfInversePi) {
        const D product = x * piece;
        const D sum = angle.fraction + fma(roundEven(product * 0.5), -2.0, product);
        const D whole = roundEven(sum);
        angle = {angle.whole + whole, sum - whole};
    }
    return angle;
}

/// sin(x + pi * phase).
template <class F>
[[gnu::always_inline]] inline F shiftedSine(F x, double phase) {
    // The Taylor series of sin(pi t) / t in t^2.
    constexpr std::array terms{0x1.921fb54442d18p+1, -0x1.4abbce625be53p+2, 0x1.466bc6775aae2p+1, -0x1.32d2cce62bd86p-1,
                               0x1.50783487ee782p-4, -0x1.e3074fde8871fp-8, 0x1.e8f434d018d63p-12};
    const auto wide = convert<double>(x);
    const auto usual = reduceUsual(wide, phase);
    const auto huge = reduceHuge(wide, phase);
    const F size = abs(x);
    const auto isHuge = !(size < hugeAngle);
    const auto halfOfWhole = selectRare(isHuge, huge.whole, usual.whole) * 0.5;
    const auto fraction = selectRare(isHuge, huge.fraction, usual.fraction);
    const F ifEven = convert<float>(fraction * polynomial(fraction * fraction, terms));
    const auto isEven = roundEven(halfOfWhole) == halfOfWhole;
    const F finite = select(isEven, ifEven, -ifEven);
    const F quieted = x + x;
    const F nan = select(isNan(x), quieted, defaultNan);
    return selectRare(!(size < infinity), nan, finite);
}

} // namespace detail

template <class F>
[[gnu::always_inline]] inline F sinRadians(F x) {
    const F sine = detail::shiftedSine(x, 0.0);
    return select(x == 0.0F, x, sine);
}

template <class F>
[[gnu::always_inline]] inline F cosRadians(F x) {
    return detail::shiftedSine(x, 0.5);
}

template <class F>
[[gnu::always_inline]] inline F log2OfAny(F x) {
    const auto isTiny = abs(x) < std::numeric_limits<float>::min();
    const auto isDenormal = isTiny & (x != 0.0F);
    const F logarithm = log2(selectRare(isDenormal, x * 0x1p24F, x));
    return selectRare(isDenormal, logarithm - 24.0F, logarithm);
}

} // namespace wavelift::builtins
