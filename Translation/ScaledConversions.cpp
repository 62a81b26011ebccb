// gfx1250's conversions of 8 or 16 values that share a power of two as their scale: CDNA5 manual 7.6.3.
#include "Translation/PackedElements.hpp"
#include "Translation/Rules.hpp"
#include "Translation/SmallElements.hpp"

namespace wavelift {
namespace {

using enum SmallFloat;
using Context = TranslationContext;

constexpr u32 nanScale = 0xff;

/// Nothing stands for f32.
using WideFormat = std::optional<SmallFloat>;

unsigned countOf(SmallFloat narrow) { return bitWidth(narrow) == 6 ? 16 : 8; }
unsigned widthOfWide(WideFormat wide) { return wide ? 16 : 32; }

/// The byte of src[1], in one half of the wave, that scale_sel picks for each lane.
IrU32 selectedScale(Context& context, SmallFloat narrow) {
    const auto bit = [&](unsigned number) -> u32 { return bitField(context.inst().scaleSelect, number, 1); };
    const IrU32 lanes = context.builder.lanes([&](u32 lane) { return lane % 16 + 16 * bit(0); });
    const IrU32 shift = context.builder.lanes([&](u32 lane) {
        const u32 half = lane / 16;
        if (bitWidth(narrow) == 8) return 8 * (2 * bit(1) + (bit(3) != 0 ? half : bit(2)));
        return 8 * (bit(2) != 0 ? bit(1) + 2 * half : 2 * bit(1) + half);
    });
    return field(shuffle(context.fetch(context.inst().src[1]), lanes) >> shift, 0, 8);
}

void widenScaled(Context& context, SmallFloat narrow, WideFormat wide) {
    context.builder.f32Rule = {.nans = IrNans::Unobserved};
    const IrU32 scale = selectedScale(context, narrow);
    const IrBool scaleIsNan = scale == nanScale;
    const IrF32 factor = bitCast<float>(max(scale << SingleLayout::fractionBits, SingleLayout::quietBit));
    const Dwords source = fetchAll(context, context.inst().src[0]);
    Dwords results;
    for (unsigned index = 0; index < countOf(narrow); ++index) {
        const IrU32 bits = packedElement(source, index, bitWidth(narrow));
        const IrF32 value = widen(bits, narrow);
        const IrU32 sign = (bits << (32 - bitWidth(narrow))) & SingleLayout::signMask;
        const IrF32 nan = bitCast<float>(sign | (SingleLayout::defaultNan & SingleLayout::magnitudeMask));
        const IrF32 product = value * factor;
        const IrF32 scaled = select(scaleIsNan | isNan(value), nan, product);
        results.push_back(wide ? narrowToShort(scaled, *wide, context.mode.saturatesHalves, isInfinite(value))
                               : bitsOf(scaled));
    }
    putDwords(context, packElements(results, widthOfWide(wide)));
}

/// The code of an infinity or NaN, without its sign.
IrU32 specialCode(const Context& context, SmallFloat narrow, IrBool isNumber) {
    const NarrowShape shape = shapeOf(narrow);
    return select(isNumber, narrow == Bf8 && !context.mode.saturatesHalves ? shape.overflow : shape.nan, shape.nan);
}

void narrowScaled(Context& context, WideFormat wide, SmallFloat narrow, bool isStochastic) {
    context.builder.f32Rule = {.nans = IrNans::Unobserved};
    const NarrowShape shape = shapeOf(narrow);
    const IrU32 scale = field(context.source<IrU32>(isStochastic ? 2 : 1), SingleLayout::fractionBits, 8);
    const IrI32 exponent = bitCast<i32>(SingleLayout::bias - scale);
    const IrBool scaleIsNumber = scale != nanScale;
    const Dwords source = fetchAll(context, context.inst().src[0]);
    IrU32 seed = context.source<IrU32>(1);
    Dwords results;
    for (unsigned index = 0; index < countOf(narrow); ++index) {
        const IrU32 bits = packedElement(source, index, widthOfWide(wide));
        const IrU32 original = (wide ? bitsOf(widen(bits, *wide)) : bits) & SingleLayout::magnitudeMask;
        IrU32 magnitude = original;
        if (isStochastic) {
            const IrU32 random = index % 2 == 0 ? seed << 16 : seed & 0xffff0000;
            magnitude = min(withRandomBits(magnitude, shape, random), SingleLayout::exponentMask);
            if (index % 2 == 1) seed = nextRandom(seed);
        }
        // Where this rounds, the result is far too small for any of the formats.
        const IrU32 scaled = bitsOf(ldexp(bitCast<float>(magnitude), exponent));
        const IrU32 finite = narrowMagnitude(scaled, shape, context.mode.saturatesHalves, isStochastic);
        const IrBool isNumber = scaleIsNumber & (original <= SingleLayout::exponentMask);
        const IrU32 special = specialCode(context, narrow, isNumber);
        const IrU32 code = select(isNumber & (original != SingleLayout::exponentMask), finite, special);
        results.push_back(code | (bits >> (widthOfWide(wide) - 1) << (bitWidth(narrow) - 1)));
    }
    putDwords(context, packElements(results, bitWidth(narrow)));
}

} // namespace

void addScaledConversionRules(Rules& rules) {
    constexpr std::pair<std::string_view, SmallFloat> narrows[] = {
        {"fp8", Fp8}, {"bf8", Bf8}, {"fp6", Fp6}, {"bf6", Bf6}, {"fp4", Fp4}};
    constexpr std::pair<std::string_view, WideFormat> wides[] = {{"f16", F16}, {"bf16", BF16}, {"f32", std::nullopt}};
    for (const auto& [narrowName, narrow] : narrows) {
        const std::string_view pack = countOf(narrow) == 8 ? "pk8" : "pk16";
        for (const auto& [wideName, wide] : wides) {
            using std::placeholders::_1;
            rules.named({"v_cvt_scale", pack, wideName, narrowName}, std::bind(widenScaled, _1, narrow, wide));
            rules.named({"v_cvt_scalef32", pack, narrowName, wideName},
                        std::bind(narrowScaled, _1, wide, narrow, false));
            rules.named({"v_cvt_scalef32_sr", pack, narrowName, wideName},
                        std::bind(narrowScaled, _1, wide, narrow, true));
        }
    }
}

} // namespace wavelift
