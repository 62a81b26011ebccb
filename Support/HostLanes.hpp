// The operations that built-in routines are written in, for one lane held in a host number. Each has a namesake on IR
// values that gives the same bits, and none branches or calls, so a loop over lanes vectorises.
#pragma once

#include "Support/Bits.hpp"

#include <bit>
#include <cmath>
#include <concepts>
#include <type_traits>

namespace wavelift::builtins {

template <class T>
concept HostLane = std::is_arithmetic_v<T>;

/// What an invalid operation gives. It is negative in every width.
inline constexpr float defaultNan = std::bit_cast<float>(0xffc00000U);

template <HostLane T>
T select(bool condition, T ifTrue, T ifFalse) {
    return condition ? ifTrue : ifFalse;
}

template <HostLane T>
T selectRare(bool condition, T ifTrue, T ifFalse) {
    return select(condition, ifTrue, ifFalse);
}

template <HostLane To, HostLane From>
    requires(sizeof(To) == sizeof(From))
To bitCast(From a) {
    return std::bit_cast<To>(a);
}

template <std::floating_point To, HostLane From>
To convert(From a) {
    return static_cast<To>(a);
}

/// Truncates and saturates; a NaN gives 0.
template <std::same_as<i32> To>
To convert(float a) {
    const i32 inRange = static_cast<i32>(select(std::abs(a) < 0x1p31F, a, 0.0F));
    return select(a >= 0x1p31F, INT32_MAX, select(a <= -0x1p31F, INT32_MIN, inRange));
}

template <std::floating_point T>
bool isNan(T a) {
    return std::isnan(a);
}

template <std::floating_point T>
T abs(T a) {
    return std::abs(a);
}

template <std::floating_point T>
T fma(T a, T b, T c) {
    return std::fma(a, b, c);
}

template <std::floating_point T>
T sqrt(T a) {
    return select<T>(a < 0, defaultNan, std::sqrt(a));
}

/// Built-ins run with the host rounding to nearest even.
template <std::floating_point T>
T roundEven(T a) {
    return std::nearbyint(a);
}

/// For a magnitude from 0.5 to 2 only: then the first product is exact, or the result is zero or infinite anyway.
inline float ldexp(float a, i32 exponent) {
    const auto powerOfTwo = [](i32 power) { return bitCast<float>((power + 127) << 23); };
    const i32 bounded = select(exponent < -250, -250, select(exponent > 250, 250, exponent));
    const i32 half = bounded >> 1;
    return a * powerOfTwo(half) * powerOfTwo(bounded - half);
}

} // namespace wavelift::builtins
