#include "Translation/FloatFormats.hpp"

namespace wavelift {
namespace {

constexpr unsigned halfToSingleShift = SingleLayout::fractionBits - HalfLayout::fractionBits;

/// `value >> amount`, to nearest even. The amount is 1 to 31.
IrU32 shiftRounding(IrU32 value, IrU32 amount) {
    const IrU32 justUnderHalf = (value.builder->constant(1U) << (amount - 1)) - 1;
    const IrU32 odd = (value >> amount) & 1;
    return (value + justUnderHalf + odd) >> amount;
}

} // namespace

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
    const IrF32 addendPart = sum - product;
    const IrF32 productError = product - (sum - addendPart);
    const IrF32 error = productError + (c - addendPart);
    const IrBool inexact = compare(orderLess | orderGreater, error, a.builder->constant(0.0F));
    const IrU32 bits = bitsOf(sum);
    const IrU32 truncated = bits - convert<u32>(error * sum < 0.0F);
    return bitCast<float>(select(inexact, truncated | 1, bits));
}

IrF32 widenBFloat(IrU32 bits) { return bitCast<float>(bits << 16); }

IrU32 narrowToBFloat(IrF32 value) {
    const IrU32 nan = bitsOf(quieted(value)) >> 16;
    const IrU32 rounded = shiftRounding(bitsOf(value), value.builder->constant(16U));
    return select(isNan(value), nan, rounded);
}

IrF32 widenFloat8(IrU32 bits, Float8 format) {
    const IrRuleScope scope(*bits.builder, ignoringDenormals({}));
    if (format == Float8::Bf8) return fromHalf(bits << 8);
    // Placed in a half, with its exponent field one bit narrower, it is 2^8 too small, denormals included.
    const IrU32 sign = (bits & 0x80) << 8;
    const IrU32 magnitude = bits & 0x7f;
    const IrBool nan = magnitude == 0x7f;
    const IrU32 half = select(nan, HalfLayout::exponentMask | HalfLayout::quietBit, magnitude << 7);
    return fromHalf(half | sign) * 0x1p8F;
}

IrU32 narrowToFloat8(IrF32 value, Float8 format, bool saturate, std::optional<IrU32> random) {
    struct Shape {
        u32 fractionBits, bias, largest, overflow, nan;
    };
    const Shape shape = format == Float8::Fp8 ? Shape{3, 7, 0x7e, 0x7f, 0x7f} : Shape{2, 15, 0x7b, 0x7c, 0x7e};
    const u32 droppedBits = SingleLayout::fractionBits - shape.fractionBits;
    const u32 smallestExponent = SingleLayout::bias + 1 - shape.bias;

    const IrU32 bits = bitsOf(value);
    IrU32 magnitude = bits & SingleLayout::magnitudeMask;
    if (random) magnitude = magnitude + (*random >> (32 - droppedBits));

    // Rebias, so that the fraction's carry runs into the exponent. A denormal result drops more bits instead.
    const IrU32 exponent = min(magnitude >> SingleLayout::fractionBits, smallestExponent);
    const IrU32 rebiased = magnitude - ((exponent - 1) << SingleLayout::fractionBits);
    const IrU32 amount = min(droppedBits + smallestExponent - exponent, 31U);
    const IrU32 rounded = random ? rebiased >> amount : shiftRounding(rebiased, amount);

    const IrU32 finite = select(rounded > shape.largest, saturate ? shape.largest : shape.overflow, rounded);
    const IrU32 result = select(isNan(value), shape.nan, finite);
    return result | ((bits >> 24) & 0x80);
}

} // namespace wavelift
