// Arithmetic on typed IR values, spelled as on host numbers. Opcodes.def has the exact meanings.
// Wherever two values are taken, one may be a plain number.
#pragma once

#include "Ir/IrBuilder.hpp"

#include <type_traits>

namespace wavelift {

template <class T>
concept IrInteger = IrScalar<T> && std::integral<T> && !std::same_as<T, bool>;
template <class T>
concept IrLogical = IrScalar<T> && std::integral<T>;
template <class T>
concept IrFloating = IrScalar<T> && std::floating_point<T>;

/// A value, or a number that becomes a constant beside the other operands.
template <IrScalar T>
class IrOperand {
public:
    IrOperand(IrTyped<T> typed) : typed(typed) {}
    IrOperand(T number) : number(number) {}
    IrTyped<T> in(IrBuilder* builder) const { return typed.builder ? typed : builder->constant(number); }

private:
    IrTyped<T> typed;
    T number{};
};

template <class T>
using IrOrNumber = IrOperand<std::type_identity_t<T>>;

template <IrScalar R, class T, class... Rest>
IrTyped<R> irEmit(IrOpcode op, IrTyped<T> first, IrTyped<Rest>... rest) {
    return first.builder->template emit<R>(op, {first.value, rest.value...});
}

// Defines `name(a, b)` for two values, and for a value with a number on either side.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define IR_BINARY(Concept, Result, name, expression)                                                                   \
    template <Concept T>                                                                                               \
    IrTyped<Result> name(IrTyped<T> a, IrTyped<T> b) {                                                                 \
        return expression;                                                                                             \
    }                                                                                                                  \
    template <Concept T>                                                                                               \
    IrTyped<Result> name(IrTyped<T> a, std::type_identity_t<T> b) {                                                    \
        return name(a, a.builder->constant(b));                                                                        \
    }                                                                                                                  \
    template <Concept T>                                                                                               \
    IrTyped<Result> name(std::type_identity_t<T> a, IrTyped<T> b) {                                                    \
        return name(b.builder->constant(a), b);                                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

/// The op for T: one each for unsigned, signed and floating-point types.
template <class T>
constexpr IrOpcode irOpFor(IrOpcode ifUnsigned, IrOpcode ifSigned, IrOpcode ifFloat) {
    return std::floating_point<T> ? ifFloat : std::is_signed_v<T> ? ifSigned : ifUnsigned;
}

IR_BINARY(IrLogical, T, operator&, irEmit<T>(IrOpcode::And, a, b))
IR_BINARY(IrLogical, T, operator|, irEmit<T>(IrOpcode::Or, a, b))
IR_BINARY(IrLogical, T, operator^, irEmit<T>(IrOpcode::Xor, a, b))

inline IrBool operator!(IrBool a) { return a ^ true; }

template <IrInteger T>
IrTyped<T> operator~(IrTyped<T> a) {
    return a ^ ~T{0};
}

template <IrScalar T>
IrTyped<T> operator-(IrTyped<T> a) {
    if constexpr (IrFloating<T>)
        return irEmit<T>(IrOpcode::FNeg, a);
    else
        return irEmit<T>(IrOpcode::Sub, a.builder->constant(T{0}), a);
}

IR_BINARY(IrScalar, T, operator+, irEmit<T>(irOpFor<T>(IrOpcode::Add, IrOpcode::Add, IrOpcode::FAdd), a, b))
IR_BINARY(IrScalar, T, operator*, irEmit<T>(irOpFor<T>(IrOpcode::Mul, IrOpcode::Mul, IrOpcode::FMul), a, b))
/// A float subtraction adds the negated subtrahend, which flips the sign of a NaN.
IR_BINARY(IrScalar, T, operator-, IrFloating<T> ? a + -b : irEmit<T>(IrOpcode::Sub, a, b))
/// Of floats and of u32.
IR_BINARY(IrScalar, T, operator/, irEmit<T>(IrFloating<T> ? IrOpcode::FDiv : IrOpcode::UDiv, a, b))
IR_BINARY(IrScalar, T, min, irEmit<T>(irOpFor<T>(IrOpcode::UMin, IrOpcode::SMin, IrOpcode::FMin), a, b))
IR_BINARY(IrScalar, T, max, irEmit<T>(irOpFor<T>(IrOpcode::UMax, IrOpcode::SMax, IrOpcode::FMax), a, b))

/// True for the outcomes in `orders`, a set of IrOrder bits.
template <IrScalar T>
IrBool compare(unsigned orders, IrTyped<T> a, IrTyped<T> b) {
    if constexpr (IrFloating<T>) {
        return a.builder->template emit<bool>(IrOpcode::FCmp, {a.value, b.value}, orders);
    } else {
        constexpr IrOpcode less = std::is_signed_v<T> ? IrOpcode::SLt : IrOpcode::ULt;
        constexpr unsigned all = orderLess | orderEqual | orderGreater;
        switch (orders & all) {
        case 0: return a.builder->constant(false);
        case orderLess: return irEmit<bool>(less, a, b);
        case orderEqual: return irEmit<bool>(IrOpcode::Eq, a, b);
        case orderGreater: return irEmit<bool>(less, b, a);
        default: return !compare(~orders & all, a, b);
        }
    }
}

IR_BINARY(IrScalar, bool, operator==, compare(orderEqual, a, b))
IR_BINARY(IrScalar, bool, operator!=, compare(orderLess | orderGreater | orderUnordered, a, b))
IR_BINARY(IrScalar, bool, operator<, compare(orderLess, a, b))
IR_BINARY(IrScalar, bool, operator<=, compare(orderLess | orderEqual, a, b))
IR_BINARY(IrScalar, bool, operator>, compare(orderGreater, a, b))
IR_BINARY(IrScalar, bool, operator>=, compare(orderGreater | orderEqual, a, b))

#undef IR_BINARY

template <IrInteger T>
IrTyped<T> operator<<(IrTyped<T> a, IrOperand<u32> amount) {
    return irEmit<T>(IrOpcode::Shl, a, amount.in(a.builder));
}

template <IrInteger T>
IrTyped<T> operator>>(IrTyped<T> a, IrOperand<u32> amount) {
    return irEmit<T>(std::is_signed_v<T> ? IrOpcode::AShr : IrOpcode::LShr, a, amount.in(a.builder));
}

/// Defines `select` and `selectRare`. The rare condition should hold in no active lane of most kernels' whole runs:
/// then neither the select nor its first value is computed, but each time it does hold costs a slower second attempt.
#define IR_SELECT(name, op)                                                                                            \
    template <IrScalar T>                                                                                              \
    IrTyped<T> name(IrBool condition, IrTyped<T> ifTrue, IrOrNumber<T> ifFalse) {                                      \
        return irEmit<T>(op, condition, ifTrue, ifFalse.in(condition.builder));                                        \
    }                                                                                                                  \
    template <IrScalar T>                                                                                              \
    IrTyped<T> name(IrBool condition, std::type_identity_t<T> ifTrue, IrTyped<T> ifFalse) {                            \
        return name(condition, condition.builder->constant(ifTrue), ifFalse);                                          \
    }                                                                                                                  \
    template <IrScalar T>                                                                                              \
    IrTyped<T> name(IrBool condition, T ifTrue, T ifFalse) {                                                           \
        return name(condition, condition.builder->constant(ifTrue), ifFalse);                                          \
    }
IR_SELECT(select, IrOpcode::Select)
IR_SELECT(selectRare, IrOpcode::SelectRare)
#undef IR_SELECT

#define IR_UNARY(Concept, name, op)                                                                                    \
    template <Concept T>                                                                                               \
    IrTyped<T> name(IrTyped<T> a) {                                                                                    \
        return irEmit<T>(IrOpcode::op, a);                                                                             \
    }
IR_UNARY(IrInteger, popCount, PopCount)
IR_UNARY(IrInteger, leadingZeros, LeadingZeros)
IR_UNARY(IrInteger, trailingZeros, TrailingZeros)
IR_UNARY(IrInteger, bitReverse, BitReverse)
IR_UNARY(IrFloating, abs, FAbs)
IR_UNARY(IrFloating, flush, Flush)
IR_UNARY(IrFloating, sqrt, Sqrt)
IR_UNARY(IrFloating, floor, Floor)
IR_UNARY(IrFloating, ceil, Ceil)
IR_UNARY(IrFloating, trunc, Trunc)
IR_UNARY(IrFloating, roundEven, RoundEven)
IR_UNARY(IrFloating, frexpMant, FrexpMant)
#undef IR_UNARY

template <IrFloating T>
IrTyped<T> fma(IrTyped<T> a, IrOrNumber<T> b, IrOrNumber<T> c) {
    const IrTyped<T> factor = b.in(a.builder);
    return irEmit<T>(IrOpcode::Fma, a, factor, c.in(a.builder));
}

template <IrFloating T>
IrTyped<T> ldexp(IrTyped<T> a, IrOperand<i32> exponent) {
    return irEmit<T>(IrOpcode::Ldexp, a, exponent.in(a.builder));
}

template <IrFloating T>
IrI32 frexpExp(IrTyped<T> a) {
    return irEmit<i32>(IrOpcode::FrexpExp, a);
}

/// Unlike a test of the bits, this does not depend on which NaN it is, which keeps the arithmetic before it cheap.
template <IrFloating T>
IrBool isNan(IrTyped<T> a) {
    return compare(orderUnordered, a, a);
}

template <IrScalar To, IrScalar From>
    requires(sizeof(To) == sizeof(From))
IrTyped<To> bitCast(IrTyped<From> a) {
    if constexpr (irTypeOf<To> == irTypeOf<From>)
        return {a.builder, a.value};
    else
        return irEmit<To>(IrOpcode::BitCast, a);
}

/// As static_cast, but floats saturate to integers. Floats convert to and from 32-bit integers only.
template <IrScalar To, IrScalar From>
IrTyped<To> convert(IrTyped<From> a) {
    using enum IrOpcode;
    if constexpr (irTypeOf<To> == irTypeOf<From>) {
        return {a.builder, a.value};
    } else if constexpr (std::same_as<From, bool>) {
        return select(a, To{1}, To{0});
    } else if constexpr (IrInteger<To> && IrInteger<From>) {
        return irEmit<To>(sizeof(To) == 4 ? Low : std::is_signed_v<From> ? SExt : ZExt, a);
    } else if constexpr (IrFloating<To> && IrFloating<From>) {
        return irEmit<To>(sizeof(To) == 4 ? Narrow : Widen, a);
    } else if constexpr (IrFloating<To>) {
        static_assert(sizeof(From) == 4);
        return irEmit<To>(std::is_signed_v<From> ? SToF : UToF, a);
    } else {
        static_assert(sizeof(To) == 4);
        return irEmit<To>(std::is_signed_v<To> ? FToS : FToU, a);
    }
}

inline IrF32 fromHalf(IrU32 bits) { return irEmit<float>(IrOpcode::FromHalf, bits); }
inline IrU32 toHalf(IrF32 a) { return irEmit<u32>(IrOpcode::ToHalf, a); }

inline IrU32 low(IrU64 a) { return irEmit<u32>(IrOpcode::Low, a); }
inline IrU32 high(IrU64 a) { return irEmit<u32>(IrOpcode::High, a); }
inline IrU64 pack(IrU32 lowHalf, IrU32 highHalf) { return irEmit<u64>(IrOpcode::Pack, lowHalf, highHalf); }
inline IrU32 funnelShr(IrU32 upper, IrU32 lower, IrU32 amount) {
    return irEmit<u32>(IrOpcode::FunnelShr, upper, lower, amount);
}

inline IrU32 addWithCarry(IrU32 a, IrU32 b, IrBool carry) { return irEmit<u32>(IrOpcode::AddWithCarry, a, b, carry); }
inline IrBool carryOut(IrU32 a, IrU32 b, IrBool carry) { return irEmit<bool>(IrOpcode::CarryOut, a, b, carry); }
inline IrU32 subWithBorrow(IrU32 a, IrU32 b, IrBool borrow) {
    return irEmit<u32>(IrOpcode::SubWithBorrow, a, b, borrow);
}
inline IrBool borrowOut(IrU32 a, IrU32 b, IrBool borrow) { return irEmit<bool>(IrOpcode::BorrowOut, a, b, borrow); }

/// T must hold a bit for every lane; the bits above are zero, or ignored.
template <IrInteger T>
IrTyped<T> ballot(IrBool mask) {
    return irEmit<T>(IrOpcode::Ballot, mask);
}
template <IrInteger T>
IrBool unballot(IrTyped<T> uniform) {
    return irEmit<bool>(IrOpcode::Unballot, uniform);
}
inline IrBool anyLane(IrBool mask) { return irEmit<bool>(IrOpcode::AnyLane, mask); }
inline IrU32 readLane(IrU32 source, IrU32 uniformLane) { return irEmit<u32>(IrOpcode::ReadLane, uniformLane, source); }
/// Each lane reads `source` in the lane that it names, active or not.
inline IrU32 shuffle(IrU32 source, IrU32 lane) { return irEmit<u32>(IrOpcode::Shuffle, lane, source); }

} // namespace wavelift
