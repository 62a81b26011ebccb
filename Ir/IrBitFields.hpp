// Bit fields of IR integers.
#pragma once

#include "Ir/IrOperators.hpp"

namespace wavelift {

template <class Value>
using ScalarOf = typename Value::Scalar;

template <class Value>
constexpr unsigned widthOf = 8 * sizeof(ScalarOf<Value>);

/// The bits from `first` up, extended by T's signedness.
template <IrInteger T>
IrTyped<T> field(IrTyped<T> value, unsigned first, unsigned count) {
    constexpr unsigned width = 8 * sizeof(T);
    if (first + count == width) return first == 0 ? value : value >> first;
    if constexpr (std::is_signed_v<T>)
        return (value << (width - first - count)) >> (width - count);
    else
        return (first == 0 ? value : value >> first) & static_cast<T>(lowBits(count));
}

inline IrU32 field(IrU32 value, unsigned first, unsigned count, bool isSigned) {
    return isSigned ? bitCast<u32>(field(bitCast<i32>(value), first, count)) : field(value, first, count);
}

inline IrBool testBit(IrU32 value, unsigned bit) { return (value & (1U << bit)) != 0; }

/// `whole` with a field replaced by the low bits of `part`.
inline IrU32 withField(IrU32 whole, unsigned first, unsigned count, IrU32 part) {
    const u32 mask = lowBits(count) << first;
    const IrU32 placed = (first == 0 ? part : part << first) & mask;
    return placed | (whole & ~mask);
}

/// From the low 16 bits of each.
inline IrU32 packHalves(IrU32 lowHalf, IrU32 highHalf) {
    const IrU32 lowPart = lowHalf & 0xffff;
    return lowPart | (highHalf << 16);
}

template <IrInteger T>
IrTyped<T> limited(IrTyped<T> value, std::type_identity_t<T> lowest, std::type_identity_t<T> highest) {
    return min(max(value, lowest), highest);
}

/// Of the lowest set bit; -1 if there is none.
template <IrInteger T>
IrU32 findLowestOne(IrTyped<T> value) {
    const IrU32 position = convert<u32>(trailingZeros(value));
    return select(value == 0, ~0U, position);
}

/// The zeros above the highest set bit; -1 if there is none.
template <IrInteger T>
IrU32 findHighestOne(IrTyped<T> value) {
    const IrU32 position = convert<u32>(leadingZeros(value));
    return select(value == 0, ~0U, position);
}

/// The copies of the sign bit at the top, itself included; -1 if there is nothing else.
template <IrInteger T>
IrU32 countSignBits(IrTyped<T> value) {
    return findHighestOne(value ^ (value >> (8 * sizeof(T) - 1)));
}

/// A run-time count of low bits, taken modulo the width.
template <IrInteger T>
IrTyped<T> lowOnes(IrU32 count) {
    return (count.builder->constant(T{1}) << count) - 1;
}

/// The low bits, extended by T's signedness. The count is below the width.
template <IrInteger T>
IrTyped<T> lowField(IrTyped<T> value, IrU32 count) {
    if constexpr (std::is_unsigned_v<T>) return value & lowOnes<T>(count);
    const IrU32 unused = -count;
    const IrTyped<T> extended = (value << unused) >> unused;
    return select(count == 0, 0, extended);
}

/// The whole product, by T's signedness.
template <IrInteger T>
IrU64 wideProduct(IrTyped<T> a, IrTyped<T> b) {
    const IrU64 wide = convert<u64>(a);
    return wide * convert<u64>(b);
}

/// Unlike `value + number`, this emits nothing for zero.
template <IrInteger T>
IrTyped<T> offsetBy(IrTyped<T> value, i64 number) {
    return number == 0 ? value : value + static_cast<T>(number);
}

} // namespace wavelift
