// The float formats, and exact ways between the small ones and f32, in which all their arithmetic is done.
#pragma once

#include "Ir/IrBitFields.hpp"

#include <limits>

namespace wavelift {

template <class BitsType, unsigned exponentWidth, unsigned fractionWidth>
struct FloatLayout {
    using Bits = BitsType;
    static constexpr unsigned exponentBits = exponentWidth;
    static constexpr unsigned fractionBits = fractionWidth;
    static constexpr int bias = (1 << (exponentBits - 1)) - 1;
    static constexpr Bits signMask = Bits{1} << (exponentBits + fractionBits);
    static constexpr Bits magnitudeMask = signMask - 1;
    static constexpr Bits fractionMask = lowBits(fractionBits);
    static constexpr Bits exponentMask = magnitudeMask & ~fractionMask; // also infinity
    static constexpr Bits quietBit = Bits{1} << (fractionBits - 1);
    static constexpr Bits defaultNan = signMask | exponentMask | quietBit;
};

using HalfLayout = FloatLayout<u32, 5, 10>;
using SingleLayout = FloatLayout<u32, 8, 23>;
using DoubleLayout = FloatLayout<u64, 11, 52>;

template <class F>
using LayoutOf = std::conditional_t<std::same_as<F, IrF32>, SingleLayout, DoubleLayout>;
template <class F>
using LimitsOf = std::numeric_limits<ScalarOf<F>>;

constexpr float smallestNormalHalf = 0x1p-14F;
constexpr float largestHalf = 65504.0F;

template <class F>
auto bitsOf(F value) {
    return bitCast<typename LayoutOf<F>::Bits>(value);
}

template <class F>
F floatWithBits(IrBuilder& builder, typename LayoutOf<F>::Bits bits) {
    return builder.constant(std::bit_cast<ScalarOf<F>>(bits));
}

/// The rule stamped on ops of this width.
template <class F>
IrFloatRule& ruleOf(IrBuilder& builder) {
    return std::same_as<F, IrF32> ? builder.f32Rule : builder.f64Rule;
}

/// The same rule, for ops whose result no flushing can change.
inline IrFloatRule ignoringDenormals(IrFloatRule rule) {
    rule.inputs = rule.results = IrDenormals::Either;
    return rule;
}

template <class Layout>
IrTyped<typename Layout::Bits> flushBits(IrTyped<typename Layout::Bits> bits) {
    const IrBool tiny = (bits & Layout::exponentMask) == 0;
    return select(tiny, bits & Layout::signMask, bits);
}

template <class F>
F flushIf(IrDenormals denormals, F value) {
    return denormals == IrDenormals::Flush ? flush(value) : value;
}

template <class F>
F quieted(F nan) {
    return bitCast<ScalarOf<F>>(bitsOf(nan) | LayoutOf<F>::quietBit);
}

template <class F>
IrBool isSignaling(F value) {
    const IrBool quietBitClear = (bitsOf(value) & LayoutOf<F>::quietBit) == 0;
    return quietBitClear & isNan(value);
}

template <class F>
IrBool isInfinite(F value) {
    return abs(value) == LimitsOf<F>::infinity();
}

/// From the low 16 bits. A signaling NaN stays one only if asked.
IrF32 widenHalf(IrU32 bits, IrDenormals inputs, bool keepSignaling);
/// Rounds, flushes the result and treats a NaN as `rule` says. An f32 denormal is flushed as the builder's rule says.
IrU32 narrowToHalf(IrF32 value, IrFloatRule rule);
/// Of three halves: an f32 that rounds to the same half as the exact result does.
IrF32 fmaOfHalves(IrF32 a, IrF32 b, IrF32 c);
/// The same for bf16.
IrF32 fmaOfBFloats(IrF32 a, IrF32 b, IrF32 c);

IrF32 widenBFloat(IrU32 bits);
/// To nearest even, with denormals kept and a NaN quieted.
IrU32 narrowToBFloat(IrF32 value);

/// `value >> amount`, to nearest even. The amount is 1 to 31.
IrU32 shiftRounding(IrU32 value, IrU32 amount);

} // namespace wavelift
