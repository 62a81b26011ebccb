// The narrow elements that dot products, matrices and conversions are made of. Their sums follow one rule, whatever
// MODE says: a chain of f32 fmas, to nearest even with denormals kept, that starts from the accumulator.
#pragma once

#include "Ir/IrFloatFormats.hpp"

#include <optional>

namespace wavelift {

/// E5M3 has no sign, and is for scales.
enum class SmallFloat : u8 { F16, BF16, Fp8, Bf8, E5M3, Fp6, Bf6, Fp4 };

/// The last three are codes without a sign. A format that lacks one has its largest number there.
struct NarrowShape {
    u32 bits, fractionBits, bias, largest, overflow, nan;
};

constexpr NarrowShape shapeOf(SmallFloat format) {
    constexpr NarrowShape shapes[] = {
        {16, 10, 15, 0x7bff, 0x7c00, 0x7e00}, {16, 7, 127, 0x7f7f, 0x7f80, 0x7fc0},
        {8, 3, 7, 0x7e, 0x7f, 0x7f},          {8, 2, 15, 0x7b, 0x7c, 0x7e},
        {8, 3, 15, 0xfe, 0xff, 0xff},         {6, 3, 1, 0x1f, 0x1f, 0x1f},
        {6, 2, 3, 0x1f, 0x1f, 0x1f},          {4, 1, 1, 0x7, 0x7, 0x7},
    };
    return shapes[static_cast<u8>(format)];
}

constexpr unsigned bitWidth(SmallFloat format) { return shapeOf(format).bits; }

/// From the low bits.
IrF32 widen(IrU32 bits, SmallFloat format);

/// The bits of an f32 without its sign, plus as many of the top random bits as narrowing drops.
IrU32 withRandomBits(IrU32 magnitude, const NarrowShape& shape, IrU32 random);
/// One step of v_prng_b32.
IrU32 nextRandom(IrU32 seed);
/// From the bits of an f32 without its sign, to nearest even unless it truncates. A NaN counts as too large.
IrU32 narrowMagnitude(IrU32 magnitude, const NarrowShape& shape, bool saturates, bool truncates);
/// The same, but the top random bits are added just below the result's last place, and the sum is truncated.
IrU32 narrowMagnitudeAtRandom(IrU32 magnitude, const NarrowShape& shape, bool saturates, IrU32 random);
/// To nearest even or, given 32 random bits, stochastically.
IrU32 narrowToFloat8(IrF32 value, SmallFloat format, bool saturates, std::optional<IrU32> random = std::nullopt);
/// To an f16 or bf16, to nearest even. With FP16_OVFL, only the lanes of `staysInfinite` may give infinity.
IrU32 narrowToShort(IrF32 value, SmallFloat format, bool saturates, IrBool staysInfinite);

/// An accumulator is an f32 or, if `isShort`, has the 16-bit format of the factors.
inline IrF32 widenAccumulator(IrU32 bits, SmallFloat format, bool isShort) {
    return isShort ? widen(bits, format) : bitCast<float>(bits);
}

inline IrU32 narrowAccumulator(IrF32 sum, SmallFloat format, bool isShort) {
    if (!isShort) return bitsOf(sum);
    return format == SmallFloat::F16 ? narrowToHalf(sum, {}) : narrowToBFloat(sum);
}

} // namespace wavelift
