// The formats that only conversions, dot products and matrices know.
#pragma once

#include "Interpreter/Float.hpp"

namespace wavelift::interpreter {

/// FP8 is E4M3, with one NaN of each sign and no infinity. BF8 is E5M2, the top byte of an f16.
enum class SmallFloat : u8 { F16, BF16, FP8, BF8 };

constexpr unsigned bitsIn(SmallFloat format) { return format <= SmallFloat::BF16 ? 16 : 8; }

/// The value in the low bits, exactly. A NaN is quieted.
template <SmallFloat format>
F32 widen(u32 bits) {
    if constexpr (format == SmallFloat::F16) {
        return fromHost<F32>(toHost(F16::from(bits).quieted()));
    } else if constexpr (format == SmallFloat::BF16) {
        return F32{bits << 16}.quieted();
    } else if constexpr (format == SmallFloat::BF8) {
        return widen<SmallFloat::F16>(bits << 8);
    } else {
        const u32 magnitude = bits & 0x7f;
        // Placed in an f16, whose bias is greater by 8.
        const F32 number = fromHost<F32>(toHost(F16::from(magnitude << 7)) * 256);
        return {(bits & 0x80) << 24 | (magnitude == 0x7f ? F32::infinity | F32::quietBit : number.bits)};
    }
}

} // namespace wavelift::interpreter
