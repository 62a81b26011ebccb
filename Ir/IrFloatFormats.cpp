#include "Ir/IrFloatFormats.hpp"

namespace wavelift {
namespace {

constexpr unsigned halfToSingleShift = SingleLayout::fractionBits - HalfLayout::fractionBits;

/// What rounding took from `sum`, exactly.
template <class F>
F errorOfSum(F a, F b, F sum) {
    const F partOfB = sum - a;
    const F errorOfA = a - (sum - partOfB);
    return errorOfA + (b - partOfB);
}

/// `sum` as if it had been rounded to odd. `same` is its value, and `error` has the sign of what it lacks.
template <class F>
IrF32 madeOdd(IrF32 sum, F same, F error) {
    const IrBool inexact = compare(orderLess | orderGreater, error, error.builder->constant(ScalarOf<F>{0}));
    const IrU32 bits = bitsOf(sum);
    const IrU32 truncated = bits - convert<u32>(error * same < 0);
    return bitCast<float>(select(inexact, truncated | 1, bits));
}

} // namespace

IrU32 shiftRounding(IrU32 value, IrU32 amount) {
    const IrU32 justUnderHalf = (value.builder->constant(1U) << (amount - 1)) - 1;
    const IrU32 odd = (value >> amount) & 1;
    return (value + justUnderHalf + odd) >> amount;
}

IrF32 widenHalf(IrU32 bits, IrDenormals inputs, bool keepSignaling) {
    if (inputs == IrDenormals::Flush) bits = flushBits<HalfLayout>(bits);
    const IrRuleScope scope(*bits.builder, ignoringDenormals(bits.builder->f32Rule));
    const IrF32 value = fromHalf(bits);
    if (!keepSignaling) return value;
    const IrU32 sign = (bits & HalfLayout::signMask) << 16;
    const IrU32 payload = (bits & HalfLayout::fractionMask) << halfToSingleShift;
    const IrF32 nan = bitCast<float>(sign | payload | SingleLayout::exponentMask);
    return selectRare(isNan(value), nan, value);
}

IrU32 narrowToHalf(IrF32 value, IrFloatRule rule) {
    IrBuilder& builder = *value.builder;
    const bool directed = rule.rounding == IrRounding::Up || rule.rounding == IrRounding::Down;
    const IrRuleScope scope(builder, {.rounding = rule.rounding,
                                      .inputs = directed ? builder.f32Rule.inputs : IrDenormals::Either,
                                      .results = IrDenormals::Either});
    IrU32 bits = toHalf(value);
    if (rule.results == IrDenormals::Flush) {
        // Scaled up, a value near the boundary is rounded as if the exponent had no limit.
        constexpr u32 fourSmallestNormals = 3 << HalfLayout::fractionBits;
        const IrBool tiny = (toHalf(value * 4.0F) & HalfLayout::magnitudeMask) < fourSmallestNormals;
        bits = select(tiny, bits & HalfLayout::signMask, bits);
    }
    if (rule.nans != IrNans::Unchanged) return bits;
    const IrU32 nan = withField(bits, 0, HalfLayout::fractionBits, bitsOf(value) >> halfToSingleShift);
    return selectRare(isNan(value), nan, bits);
}

IrF32 fmaOfHalves(IrF32 a, IrF32 b, IrF32 c) {
    const IrF32 sum = fma(a, b, c);
    // Rounding twice in one direction is harmless. To nearest it is not, unless an inexact first result is made odd.
    if (a.builder->f32Rule.rounding != IrRounding::NearestEven) return sum;
    const IrRuleScope scope(*a.builder, ignoringDenormals({.nans = IrNans::Unobserved}));
    const IrF32 product = a * b; // exact
    return madeOdd(sum, sum, errorOfSum(product, c, sum));
}

IrF32 fmaOfBFloats(IrF32 a, IrF32 b, IrF32 c) {
    const IrF32 sum = fma(a, b, c);
    // As for halves, but only an f64 has the range to hold the product.
    const IrRuleScope scope(*a.builder, {.nans = IrNans::Unobserved});
    const IrF64 factor = convert<double>(a);
    const IrF64 product = factor * convert<double>(b);
    const IrF64 addend = convert<double>(c);
    const IrF64 wideSum = product + addend;
    const IrF64 rounded = convert<double>(sum);
    const IrF64 wideError = errorOfSum(product, addend, wideSum);
    return madeOdd(sum, rounded, (wideSum - rounded) + wideError);
}

IrF32 widenBFloat(IrU32 bits) { return bitCast<float>(bits << 16); }

IrU32 narrowToBFloat(IrF32 value) {
    const IrU32 nan = bitsOf(quieted(value)) >> 16;
    const IrU32 rounded = shiftRounding(bitsOf(value), value.builder->constant(16U));
    return select(isNan(value), nan, rounded);
}

} // namespace wavelift
