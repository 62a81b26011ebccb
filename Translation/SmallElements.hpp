// The narrow elements that dot products and matrices are made of. Their sums follow one rule, whatever MODE says: a
// chain of f32 fmas, to nearest even with denormals kept, that starts from the accumulator.
#pragma once

#include "Translation/FloatFormats.hpp"

namespace wavelift {

enum class SmallFloat : u8 { F16, BF16, Fp8, Bf8 };

constexpr unsigned bitWidth(SmallFloat format) { return format <= SmallFloat::BF16 ? 16 : 8; }

/// From the low bits.
inline IrF32 widen(IrU32 bits, SmallFloat format) {
    switch (format) {
    case SmallFloat::F16: return widenHalf(bits, IrDenormals::Keep, false);
    case SmallFloat::BF16: return widenBFloat(bits);
    case SmallFloat::Fp8: return widenFloat8(bits, Float8::Fp8);
    case SmallFloat::Bf8: break;
    }
    return widenFloat8(bits, Float8::Bf8);
}

/// An accumulator is an f32 or, if `isShort`, has the 16-bit format of the factors.
inline IrF32 widenAccumulator(IrU32 bits, SmallFloat format, bool isShort) {
    return isShort ? widen(bits, format) : bitCast<float>(bits);
}

inline IrU32 narrowAccumulator(IrF32 sum, SmallFloat format, bool isShort) {
    if (!isShort) return bitsOf(sum);
    return format == SmallFloat::F16 ? narrowToHalf(sum, {}) : narrowToBFloat(sum);
}

} // namespace wavelift
