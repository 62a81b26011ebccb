// Guest floats as bit patterns, and the rules that MODE sets for each width.
#pragma once

#include "Support/Bits.hpp"

#include <bit>

namespace wavelift::interpreter {

struct FloatFormat {
    unsigned exponentBits;
    unsigned fractionBits;

    constexpr int bias() const { return (1 << (exponentBits - 1)) - 1; }
    constexpr u64 signMask() const { return u64{1} << (exponentBits + fractionBits); }
    constexpr u64 smallestNormal() const { return u64{1} << fractionBits; }
    constexpr u64 infinity() const { return signMask() - smallestNormal(); }
    constexpr u64 quietBit() const { return smallestNormal() >> 1; }
    /// What an invalid operation gives. It is negative in every width.
    constexpr u64 defaultNan() const { return signMask() | infinity() | quietBit(); }
};

template <class Storage, unsigned exponentBits, unsigned fractionBits>
struct Float {
    using Bits = Storage;
    static constexpr FloatFormat format{exponentBits, fractionBits};
    static constexpr int bias = format.bias();
    static constexpr Bits signMask = format.signMask();
    static constexpr Bits smallestNormal = format.smallestNormal();
    static constexpr Bits infinity = format.infinity();
    static constexpr Bits largest = infinity - 1;
    static constexpr Bits quietBit = format.quietBit();
    static constexpr Bits defaultNan = format.defaultNan();
    static constexpr Bits one = smallestNormal * bias;

    Bits bits;

    static constexpr Float from(u64 bits) { return {static_cast<Bits>(bits)}; }

    Bits sign() const { return bits & signMask; }
    Bits magnitude() const { return bits & ~signMask; }
    int exponentField() const { return magnitude() >> fractionBits; }
    bool isNegative() const { return sign() != 0; }
    bool isZero() const { return magnitude() == 0; }
    bool isFinite() const { return magnitude() < infinity; }
    bool isInfinite() const { return magnitude() == infinity; }
    bool isNan() const { return magnitude() > infinity; }
    bool isSignaling() const { return isNan() && (bits & quietBit) == 0; }

    Float operator-() const { return from(bits ^ signMask); }
    Float flushed() const { return from((bits & infinity) == 0 ? sign() : bits); }
    Float quieted() const { return from(bits | (isNan() ? quietBit : 0)); }

    /// The order of numbers in which -0 is below +0.
    bool isBelow(Float other) const { return rank() < other.rank(); }

private:
    auto rank() const { return static_cast<std::make_signed_t<Bits>>(isNegative() ? ~magnitude() : magnitude()); }
};

using F16 = Float<u16, 5, 10>;
using BF16 = Float<u16, 8, 7>;
using F32 = Float<u32, 8, 23>;
using F64 = Float<u64, 11, 52>;

template <class T>
concept GuestFloat = requires { T::format.fractionBits; };

/// Picks between values. The conditional operator would pick between addresses, which stops a loop from vectorising.
template <GuestFloat F>
F choose(bool condition, F ifTrue, F ifFalse) {
    return F::from(condition ? +ifTrue.bits : +ifFalse.bits);
}

/// Exact for numbers. A NaN stays a NaN, but only the f32, f64 and bf16 ones surely keep their bits.
inline float toHost(F16 a) { return static_cast<float>(std::bit_cast<_Float16>(a.bits)); }
inline float toHost(BF16 a) { return std::bit_cast<float>(u32{a.bits} << 16); }
inline float toHost(F32 a) { return std::bit_cast<float>(a.bits); }
inline double toHost(F64 a) { return std::bit_cast<double>(a.bits); }

template <GuestFloat F>
using HostFloat = decltype(toHost(F{}));

/// Rounds to nearest even.
template <GuestFloat F>
F fromHost(HostFloat<F> a) {
    if constexpr (std::is_same_v<F, F16>) {
        return {std::bit_cast<u16>(static_cast<_Float16>(a))};
    } else if constexpr (std::is_same_v<F, BF16>) {
        const F32 wide = F32{std::bit_cast<u32>(a)}.quieted();
        const u32 toNearestEven = 0x7fff + bitField(wide.bits, 16, 1);
        return F::from((wide.bits + (wide.isNan() ? 0 : toNearestEven)) >> 16);
    } else {
        return {std::bit_cast<typename F::Bits>(a)};
    }
}

/// In the order of MODE's fields.
enum class Rounding : u8 { NearestEven, Up, Down, TowardZero };

/// The defaults are IEEE 754's.
struct FloatRules {
    Rounding rounding = Rounding::NearestEven;
    bool flushInputs = false;
    bool flushResults = false;
    bool quietNans = true;
    bool saturate = false; // FP16_OVFL
    bool scaleOutputs = false;
    bool clampNans = true;
};

} // namespace wavelift::interpreter
