// Bit operations that scalar and vector instructions share.
#pragma once

#include "Support/Bits.hpp"

#include <bit>
#include <concepts>

namespace wavelift::interpreter {

template <class T>
constexpr unsigned widthOf = 8 * sizeof(T);

/// A shift uses only as many bits of its distance as the width needs.
template <std::integral T>
T shiftLeft(T value, u32 distance) {
    return static_cast<T>(value << (distance % widthOf<T>));
}

template <std::integral T>
T shiftRight(T value, u32 distance) {
    return static_cast<T>(value >> (distance % widthOf<T>));
}

template <std::unsigned_integral T>
T fieldMask(u32 width, u32 offset) {
    return shiftLeft<T>(shiftLeft<T>(1, width) - 1, offset);
}

/// Extended by its sign if T is signed.
template <std::integral T>
T extractField(T value, u32 offset, u32 width) {
    const T shifted = shiftRight(value, offset);
    if (width >= widthOf<T>) return shifted;
    return width == 0 ? 0 : shiftRight(shiftLeft(shifted, -width), -width);
}

template <std::unsigned_integral T>
T reverseBits(T value) {
    T lowHalves = ~T{0};
    for (unsigned width = widthOf<T> / 2; width > 0; width /= 2) {
        lowHalves ^= lowHalves << width;
        value = ((value >> width) & lowHalves) | ((value & lowHalves) << width);
    }
    return value;
}

// These three give -1 if the run of bits never ends.
template <std::unsigned_integral T>
i32 leadingZeros(T value) {
    return value == 0 ? -1 : std::countl_zero(value);
}

template <std::unsigned_integral T>
i32 trailingZeros(T value) {
    return value == 0 ? -1 : std::countr_zero(value);
}

template <std::signed_integral T>
i32 leadingSignBits(T value) {
    return leadingZeros<std::make_unsigned_t<T>>(value < 0 ? ~value : value);
}

inline u32 packHalves(u16 low, u16 high) { return low | u32{high} << 16; }

} // namespace wavelift::interpreter
