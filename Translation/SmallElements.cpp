#include "Translation/SmallElements.hpp"

namespace wavelift {
namespace {

using enum SmallFloat;

IrF32 widenScale(IrU32 bits) {
    constexpr NarrowShape shape = shapeOf(E5M3);
    constexpr unsigned shift = SingleLayout::fractionBits - shape.fractionBits;
    constexpr u32 rebias = (SingleLayout::bias - shape.bias) << SingleLayout::fractionBits;
    const IrU32 code = bits & 0xff;
    const IrU32 normal = (code << shift) + rebias;
    const IrU32 denormal = bitsOf(convert<float>(code) * 0x1p-17F);
    const IrU32 number = select(code < (1U << shape.fractionBits), denormal, normal);
    return bitCast<float>(select(code == shape.nan, SingleLayout::exponentMask | SingleLayout::quietBit, number));
}

/// An f32's magnitude with a narrower format's bias, so that the fraction's carry runs into the exponent.
struct Rebiased {
    Rebiased(IrU32 magnitude, const NarrowShape& shape) : droppedBits(SingleLayout::fractionBits - shape.fractionBits) {
        const u32 smallestExponent = SingleLayout::bias + 1 - shape.bias;
        const IrU32 exponent = limited(magnitude >> SingleLayout::fractionBits, 1, smallestExponent);
        bits = magnitude - ((exponent - 1) << SingleLayout::fractionBits);
        extraBits = smallestExponent - exponent;
    }

    u32 droppedBits;
    IrU32 extraBits; // that a denormal result drops
    IrU32 bits;
};

IrU32 withOverflow(IrU32 rounded, const NarrowShape& shape, bool saturates) {
    return select(rounded > shape.largest, saturates ? shape.largest : shape.overflow, rounded);
}

} // namespace

IrF32 widen(IrU32 bits, SmallFloat format) {
    if (format == F16) return widenHalf(bits, IrDenormals::Keep, false);
    if (format == BF16) return widenBFloat(bits);
    const IrRuleScope scope(*bits.builder, ignoringDenormals({}));
    if (format == Bf8) return fromHalf(bits << 8);
    if (format == E5M3) return widenScale(bits);
    // Placed in a half, whose exponent field is wider, it is too small by a power of two, denormals included.
    const NarrowShape shape = shapeOf(format);
    const u32 signBit = 1U << (shape.bits - 1);
    const IrU32 sign = (bits & signBit) << (16 - shape.bits);
    const IrU32 magnitude = bits & (signBit - 1);
    IrU32 half = magnitude << (HalfLayout::fractionBits - shape.fractionBits);
    if (format == Fp8) half = select(magnitude == shape.nan, shapeOf(F16).nan, half);
    return fromHalf(half | sign) * static_cast<float>(1U << (HalfLayout::bias - shape.bias));
}

IrU32 withRandomBits(IrU32 magnitude, const NarrowShape& shape, IrU32 random) {
    return magnitude + (random >> (32 - (SingleLayout::fractionBits - shape.fractionBits)));
}

IrU32 nextRandom(IrU32 seed) {
    constexpr u32 taps = 197;
    const IrU32 feedback = select(testBit(seed, 31), taps, 0U);
    return (seed << 1) ^ feedback;
}

IrU32 narrowMagnitude(IrU32 magnitude, const NarrowShape& shape, bool saturates, bool truncates) {
    const Rebiased rebiased(magnitude, shape);
    const IrU32 amount = min(rebiased.extraBits + rebiased.droppedBits, 31U);
    return withOverflow(truncates ? rebiased.bits >> amount : shiftRounding(rebiased.bits, amount), shape, saturates);
}

IrU32 narrowMagnitudeAtRandom(IrU32 magnitude, const NarrowShape& shape, bool saturates, IrU32 random) {
    const Rebiased rebiased(magnitude, shape);
    const IrU32 aligned = rebiased.bits >> min(rebiased.extraBits, 31U);
    return withOverflow(withRandomBits(aligned, shape, random) >> rebiased.droppedBits, shape, saturates);
}

IrU32 narrowToFloat8(IrF32 value, SmallFloat format, bool saturates, std::optional<IrU32> random) {
    const NarrowShape shape = shapeOf(format);
    const IrU32 bits = bitsOf(value);
    IrU32 magnitude = bits & SingleLayout::magnitudeMask;
    if (random) magnitude = withRandomBits(magnitude, shape, *random);
    const IrU32 finite = narrowMagnitude(magnitude, shape, saturates, random.has_value());
    const IrU32 result = select(isNan(value), shape.nan, finite);
    return format == E5M3 ? result : result | ((bits >> 24) & 0x80);
}

IrU32 narrowToShort(IrF32 value, SmallFloat format, bool saturates, IrBool staysInfinite) {
    const IrU32 bits = narrowAccumulator(value, format, true);
    if (!saturates) return bits;
    const IrBool isInfinity = (bits & HalfLayout::magnitudeMask) == shapeOf(format).overflow;
    return bits - convert<u32>(isInfinity & !staysInfinite);
}

} // namespace wavelift
