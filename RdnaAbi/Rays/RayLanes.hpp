// The ray routines work through a wave in the same host vectors as the image routines. This adds what only they need.
#pragma once

#include "RdnaAbi/Images/Conversion.hpp"

#include <limits>

namespace wavelift::rays {

using images::abs, images::any, images::asBits, images::asFloats, images::asInts, images::field, images::spread;
using images::Bits, images::Floats, images::Mask, images::vectorLanes;

using Point = std::array<Floats, 3>;

constexpr u32 signBit = 1U << 31;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Of integers below 2^31.
inline Floats toFloats(Bits values) { return images::toFloats(asInts(values)); }
/// Of the f16 in each lane's low half.
inline Floats fromHalves(Bits halves) { return asFloats(images::widenHalf(halves)); }

inline Mask hasAny(Bits words, u32 bits) { return (words & bits) != 0; }

inline Mask isNan(Floats a) { return asInts(asBits(abs(a))) > std::bit_cast<i32>(infinity); }
/// A NaN loses to a number.
inline Floats larger(Floats a, Floats b) { return ((a > b) | isNan(b)) ? a : b; }
inline Floats smaller(Floats a, Floats b) { return ((a < b) | isNan(b)) ? a : b; }

/// The bits of a result. Hosts differ in which NaN they make, so all give the default one.
inline Bits resultBits(Floats a) { return isNan(a) ? spread(0xffc00000U) : asBits(a); }

} // namespace wavelift::rays
