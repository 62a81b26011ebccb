// The formats that only conversions, dot products and matrices know.
#pragma once

#include "Interpreter/Float.hpp"

#include <algorithm>
#include <cmath>

namespace wavelift::interpreter {

/// FP8 is E4M3, with one NaN of each sign and no infinity. BF8 is E5M2, the top byte of an f16. FP6 (E2M3), BF6 (E3M2)
/// and FP4 (E2M1) have only numbers. E5M3 and E8M0 are scales: they have no sign and no infinity, and one NaN.
enum class SmallFloat : u8 { F16, BF16, FP8, BF8, FP6, BF6, FP4, E5M3, E8M0 };

constexpr FloatFormat fieldsOf(SmallFloat format) {
    constexpr FloatFormat formats[] = {{5, 10}, {8, 7}, {4, 3}, {5, 2}, {2, 3}, {3, 2}, {2, 1}, {5, 3}, {8, 0}};
    return formats[static_cast<size_t>(format)];
}

constexpr bool hasSign(SmallFloat format) { return format < SmallFloat::E5M3; }

constexpr unsigned bitsIn(SmallFloat format) {
    return fieldsOf(format).exponentBits + fieldsOf(format).fractionBits + (hasSign(format) ? 1 : 0);
}

constexpr u32 positiveNan = F32::infinity | F32::quietBit;

/// The value in the low bits, exactly. A NaN is quieted.
template <SmallFloat format>
F32 widen(u32 bits) {
    constexpr FloatFormat fields = fieldsOf(format);
    const u32 magnitude = bits & (fields.signMask() - 1);
    if constexpr (format == SmallFloat::F16) {
        return fromHost<F32>(toHost(F16::from(bits).quieted()));
    } else if constexpr (format == SmallFloat::BF16) {
        return F32{bits << 16}.quieted();
    } else if constexpr (format == SmallFloat::BF8) {
        return widen<SmallFloat::F16>(bits << 8);
    } else if constexpr (format == SmallFloat::E8M0) {
        return {magnitude == 0xff ? positiveNan : (magnitude == 0 ? F32::smallestNormal / 2 : magnitude << 23)};
    } else if constexpr (format == SmallFloat::E5M3) {
        // Its top binade is an f16's infinities and NaNs, so that is made from the one below.
        const bool isTop = magnitude >= 0xf8;
        const float number = toHost(F16::from((magnitude - (isTop ? 8 : 0)) << 7)) * (isTop ? 2 : 1);
        return {magnitude == 0xff ? positiveNan : fromHost<F32>(number).bits};
    } else {
        // Placed in an f16, whose bias is greater.
        constexpr float gap = 1 << (F16::bias - fields.bias());
        const F32 number = fromHost<F32>(toHost(F16::from(magnitude << (10 - fields.fractionBits))) * gap);
        const u32 sign = (bits & fields.signMask()) != 0 ? F32::signMask : 0;
        return {sign | (format == SmallFloat::FP8 && magnitude == 0x7f ? positiveNan : number.bits)};
    }
}

/// To nearest even, keeping denormals. With `saturates`, only an infinity gives one.
template <GuestFloat F>
F narrowToHalf(F32 a, bool saturates) {
    const F half = fromHost<F>(toHost(a));
    return F::from(half.bits - (saturates && half.isInfinite() && a.isFinite() ? 1 : 0));
}

/// a * 2^`scale`, in a format of 8 bits or fewer (RDNA4 manual, 7.6.2), to nearest even or toward zero. An infinity is
/// an overflow.
template <SmallFloat format>
u32 narrowToTiny(F32 a, Rounding rounding, bool saturates, int scale = 0) {
    constexpr FloatFormat fields = fieldsOf(format);
    constexpr u32 ones = fields.signMask() - 1;
    constexpr bool hasOneNan = format == SmallFloat::FP8 || format == SmallFloat::E5M3;
    constexpr u32 largest = format == SmallFloat::BF8 ? 0x7b : (hasOneNan ? ones - 1 : ones);
    constexpr u32 overflow = format == SmallFloat::BF8 ? 0x7c : ones;
    constexpr u32 nan = format == SmallFloat::BF8 ? 0x7e : ones;
    constexpr int lowest = 1 - fields.bias();
    const auto power = [](int exponent) { return toHost(F32{F32::one + F32::smallestNormal * exponent}); };

    // Scaling is exact, except far below or above every such format.
    const float scaled = toHost(F32{a.magnitude()}) * power(scale / 2) * power(scale - scale / 2);
    const F32 bounded{std::min(fromHost<F32>(scaled).magnitude(), fromHost<F32>(0x1p24F).bits)};
    const int exponent = std::max(bounded.exponentField() - F32::bias, +lowest);
    const float units = toHost(bounded) * power(static_cast<int>(fields.fractionBits) - exponent);
    const u32 magnitude = ((exponent - lowest) << fields.fractionBits) +
                          static_cast<i32>(rounding == Rounding::NearestEven ? std::nearbyint(units) : units);
    const u32 number = magnitude <= largest ? magnitude : (saturates ? largest : overflow);
    return (a.isNegative() && hasSign(format) ? ones + 1 : 0) | (a.isNan() ? nan : number);
}

/// For stochastic rounding: adds the top of `random` to the bits that truncating to this format drops.
inline F32 withNoise(SmallFloat format, F32 a, u32 random) {
    const u32 raised = std::min(a.magnitude() + (random >> (9 + fieldsOf(format).fractionBits)), F32::infinity);
    return {a.isFinite() ? a.sign() | raised : a.bits};
}

/// V_PRNG_B32's shift register.
inline u32 nextRandom(u32 state) { return state << 1 ^ ((state >> 31) != 0 ? 197 : 0); }

} // namespace wavelift::interpreter
