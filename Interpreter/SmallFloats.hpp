// The formats that only conversions, dot products and matrices know.
#pragma once

#include "Interpreter/Float.hpp"

namespace wavelift::interpreter {

/// FP8 is E4M3, with one NaN of each sign and no infinity. BF8 is E5M2, the top byte of an f16.
enum class SmallFloat : u8 { F16, BF16, FP8, BF8 };

constexpr unsigned bitsIn(SmallFloat format) { return format <= SmallFloat::BF16 ? 16 : 8; }

/// The value in the low bits, exactly. A NaN is quieted.
inline F32 widen(SmallFloat format, u32 bits) {
    switch (format) {
    case SmallFloat::F16: return fromHost<F32>(toHost(F16::from(bits).quieted()));
    case SmallFloat::BF16: return F32{bits << 16}.quieted();
    case SmallFloat::BF8: return fromHost<F32>(toHost(F16::from(bits << 8).quieted()));
    case SmallFloat::FP8: break;
    }
    const u32 sign = (bits & 0x80) << 24;
    const u32 magnitude = bits & 0x7f;
    if (magnitude == 0x7f) return {sign | F32::infinity | F32::quietBit};
    // Placed in an f16, whose bias is greater by 8.
    return {sign | fromHost<F32>(toHost(F16::from(magnitude << 7)) * 256).bits};
}

} // namespace wavelift::interpreter
