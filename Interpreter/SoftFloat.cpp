#include "Interpreter/SoftFloat.hpp"

#include <algorithm>
#include <utility>

namespace wavelift::interpreter::soft {
namespace {

/// If finite, the number is `significand` * 2^`exponent`.
struct Number {
    bool negative = false;
    bool infinite = false;
    bool nan = false;
    u128 significand = 0;
    int exponent = 0;

    bool isZero() const { return significand == 0 && !infinite && !nan; }
};

Number unpack(FloatFormat format, u64 bits) {
    const u64 magnitude = bits & (format.signMask() - 1);
    const int field = static_cast<int>(magnitude >> format.fractionBits);
    const u64 fraction = magnitude & (format.smallestNormal() - 1);
    return {.negative = (bits & format.signMask()) != 0,
            .infinite = magnitude == format.infinity(),
            .nan = magnitude > format.infinity(),
            .significand = field == 0 ? fraction : fraction | format.smallestNormal(),
            .exponent = std::max(field, 1) - format.bias() - static_cast<int>(format.fractionBits)};
}

u64 signBit(FloatFormat format, bool negative) { return negative ? format.signMask() : 0; }

int highestBit(u128 value) {
    const auto high = static_cast<u64>(value >> 64);
    return high != 0 ? 127 - std::countl_zero(high) : 63 - std::countl_zero(static_cast<u64>(value));
}

/// Bit 0 of the result records whether anything was shifted out.
u128 shiftRightSticky(u128 value, int distance) {
    if (distance <= 0) return value << -distance;
    if (distance >= 128) return value != 0 ? 1 : 0;
    const u128 kept = value >> distance;
    return kept << distance == value ? kept : kept | 1;
}

bool roundsAwayFromZero(Rounding rounding, bool negative) {
    return rounding == (negative ? Rounding::Down : Rounding::Up);
}

/// The integer nearest, as `rounding` says, to `value` / 2^`distance`.
u64 roundToInteger(u128 value, int distance, Rounding rounding, bool negative) {
    const auto quarters = static_cast<u64>(shiftRightSticky(value, distance - 2));
    if (rounding == Rounding::NearestEven) return (quarters + 1 + ((quarters >> 2) & 1)) >> 2;
    return (quarters + (roundsAwayFromZero(rounding, negative) ? 3 : 0)) >> 2;
}

/// Exact but for a sticky bit, which lies far below any format's last place. Neither term is zero.
Number addAligned(Number a, Number b) {
    constexpr int top = 125;
    for (Number* term : {&a, &b}) {
        const int distance = top - highestBit(term->significand);
        term->significand <<= distance;
        term->exponent -= distance;
    }
    if (std::pair(a.exponent, a.significand) < std::pair(b.exponent, b.significand)) std::swap(a, b);
    const u128 smaller = shiftRightSticky(b.significand, a.exponent - b.exponent);
    a.significand = a.negative == b.negative ? a.significand + smaller : a.significand - smaller;
    return a;
}

} // namespace

u64 overflow(FloatFormat format, FloatRules rules, bool negative) {
    const bool infinite =
        !rules.saturate && (rules.rounding == Rounding::NearestEven || roundsAwayFromZero(rules.rounding, negative));
    return signBit(format, negative) | (infinite ? format.infinity() : format.infinity() - 1);
}

u64 round(FloatFormat format, FloatRules rules, bool negative, u128 significand, int exponent) {
    const u64 sign = signBit(format, negative);
    if (significand == 0) return sign;
    const int fractionBits = static_cast<int>(format.fractionBits);
    const int top = highestBit(significand);
    const int field = top + exponent + format.bias();
    if (field > 2 * format.bias()) return overflow(format, rules, negative);

    if (rules.flushResults && field < 1) {
        // Tininess is judged after rounding to full precision, as if the exponent had no limit.
        const u64 rounded = roundToInteger(significand, top - fractionBits, rules.rounding, negative);
        const bool reachesNormal = field == 0 && rounded == 2 * format.smallestNormal();
        return reachesNormal ? sign | format.smallestNormal() : sign;
    }

    const int lostPlaces = std::max(1 - field, 0);
    const u64 rounded = roundToInteger(significand, top - fractionBits + lostPlaces, rules.rounding, negative);
    // The leading bit, and any carry out of it, add themselves to the exponent field.
    const u64 magnitude = (static_cast<u64>(field + lostPlaces - 1) << fractionBits) + rounded;
    return magnitude >= format.infinity() ? overflow(format, rules, negative) : sign | magnitude;
}

u64 fma(FloatFormat format, FloatRules rules, u64 a, u64 b, u64 c, int scale) {
    const Number left = unpack(format, a);
    const Number right = unpack(format, b);
    const Number addend = unpack(format, c);
    const u64 quiet = rules.quietNans ? format.quietBit() : 0;
    if (left.nan) return a | quiet;
    if (right.nan) return b | quiet;
    // An invalid product outranks a NaN addend (measured by AnyPS5).
    if ((left.infinite && right.isZero()) || (left.isZero() && right.infinite)) return format.defaultNan();
    if (addend.nan) return c | quiet;

    const Number product{.negative = left.negative != right.negative,
                         .infinite = left.infinite || right.infinite,
                         .significand = left.significand * right.significand,
                         .exponent = left.exponent + right.exponent};
    const bool opposed = product.negative != addend.negative;
    if (product.infinite && addend.infinite && opposed) return format.defaultNan();
    if (product.infinite) return signBit(format, product.negative) | format.infinity();
    if (addend.infinite) return c;

    Number sum = product;
    if (product.isZero())
        sum = addend;
    else if (!addend.isZero())
        sum = addAligned(product, addend);
    if (sum.significand == 0 && opposed) sum.negative = rules.rounding == Rounding::Down;
    return round(format, rules, sum.negative, sum.significand, sum.exponent + scale);
}

u64 convert(FloatFormat to, FloatFormat from, FloatRules rules, u64 a, int scale) {
    const Number number = unpack(from, a);
    if (!number.nan && !number.infinite)
        return round(to, rules, number.negative, number.significand, number.exponent + scale);

    const u64 infinity = signBit(to, number.negative) | to.infinity();
    if (number.infinite) return infinity;
    const u64 payload = a << (64 - from.fractionBits) >> (64 - to.fractionBits);
    const bool quiet = rules.quietNans || to.fractionBits < from.fractionBits;
    return infinity | payload | (quiet ? to.quietBit() : 0);
}

} // namespace wavelift::interpreter::soft
