// Fixed-width integer names and bit-field helpers.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace wavelift {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

/// The low `count` bits set, for a count of 0 to 64.
constexpr u64 lowBits(unsigned count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }

constexpr u64 bitField(u64 value, unsigned first, unsigned count) { return (value >> first) & lowBits(count); }

/// The low `count` bits (1 to 64) as a signed number.
constexpr i64 signExtend(u64 value, unsigned count) { return static_cast<i64>(value << (64 - count)) >> (64 - count); }

constexpr u64 divideRoundingUp(u64 value, u64 divisor) { return value / divisor + (value % divisor != 0 ? 1 : 0); }

constexpr u64 alignUp(u64 value, u64 alignment) { return divideRoundingUp(value, alignment) * alignment; }

/// Visits the number of each set bit, in ascending order.
template <class Body>
constexpr void forEachBit(u64 bits, Body body) {
    for (; bits != 0; bits &= bits - 1) body(static_cast<u32>(std::countr_zero(bits)));
}

} // namespace wavelift
