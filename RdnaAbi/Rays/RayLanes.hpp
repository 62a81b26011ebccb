// Eight lanes in a host vector, which is how the ray routines work through a wave.
#pragma once

#include "Support/Bits.hpp"

#include <array>
#include <bit>
#include <limits>

namespace wavelift::rays {

constexpr u32 groupLanes = 8;

using Words = u32 __attribute__((vector_size(4 * groupLanes)));
using Floats = float __attribute__((vector_size(4 * groupLanes)));
/// All ones in a lane where a condition holds.
using Mask = i32 __attribute__((vector_size(4 * groupLanes)));
using Point = std::array<Floats, 3>;

constexpr u32 signBit = 1U << 31;
constexpr float infinity = std::numeric_limits<float>::infinity();

inline Words splat(u32 value) { return Words{} + value; }
inline Floats asFloats(Words bits) { return std::bit_cast<Floats>(bits); }
inline Words asWords(Floats values) { return std::bit_cast<Words>(values); }
inline Floats splat(float value) { return asFloats(splat(std::bit_cast<u32>(value))); }
/// Of integers below 2^31.
inline Floats toFloats(Words values) { return __builtin_convertvector(std::bit_cast<Mask>(values), Floats); }

inline Words field(Words words, unsigned first, unsigned count) {
    return (words >> first) & static_cast<u32>(lowBits(count));
}
inline Mask hasAny(Words words, u32 bits) { return (words & bits) != 0; }

inline bool any(Mask mask) {
    const auto parts = std::bit_cast<std::array<u64, groupLanes / 2>>(mask);
    return (parts[0] | parts[1] | parts[2] | parts[3]) != 0;
}

inline Floats magnitude(Floats a) { return asFloats(asWords(a) & ~signBit); }
inline Mask isNan(Floats a) { return std::bit_cast<Mask>(asWords(a) & ~signBit) > std::bit_cast<i32>(infinity); }
/// A NaN loses to a number.
inline Floats larger(Floats a, Floats b) { return (a > b) | isNan(b) ? a : b; }
inline Floats smaller(Floats a, Floats b) { return (a < b) | isNan(b) ? a : b; }

/// The bits of a result. Hosts differ in which NaN they make, so all give the default one.
inline Words resultBits(Floats a) { return isNan(a) ? splat(0xffc00000U) : asWords(a); }

/// Of the f16 in each lane's low half.
inline Floats fromHalves(Words halves) {
    const Words shifted = field(halves, 0, 15) << 13;
    const Words finite = asWords(asFloats(shifted) * 0x1p112F);
    const Mask isSpecial = field(halves, 10, 5) == 31;
    return asFloats((isSpecial ? shifted | std::bit_cast<u32>(infinity) : finite) | field(halves, 15, 1) << 31);
}

} // namespace wavelift::rays
