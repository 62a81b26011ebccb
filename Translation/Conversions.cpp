// Conversions between floats and integers, and the packing of their results.
#include "Translation/Rules.hpp"
#include "Translation/SmallElements.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

template <class T>
T identity(T value) {
    return value;
}

IrF64 widenToDouble(Context& context, IrF32 value) {
    const IrF64 wide = convert<double>(value);
    if (context.mode.quietsNans) return wide;
    const IrF64 signaling = bitCast<double>(bitsOf(wide) & ~DoubleLayout::quietBit);
    return selectRare(isSignaling(value), signaling, wide);
}

/// Two sources, each converted to a half as it is read.
IrU32 packFloats(Context& context) {
    std::array<IrU32, 2> halves;
    for (unsigned index = 0; index < halves.size(); ++index)
        halves[index] = context.encodeHalf(context.source<IrF32>(index), RdnaOutputScale::None);
    return packHalves(halves[0], halves[1]);
}

IrU32 packSources(Context& context) {
    if (context.inst().clamp || context.mode.f64.inputs == IrDenormals::Flush) {
        context.mode.f64.results = IrDenormals::Keep;
        return packFloats(context);
    }
    const IrU32 lowHalf = context.source<IrU32>(0);
    const IrU32 pair = packHalves(lowHalf, context.source<IrU32>(1));
    if (!context.mode.quietsNans) return pair;
    // The magnitude of a NaN carries into the place of its sign.
    constexpr u32 both = 0x10001;
    const IrU32 carries = (pair & (HalfLayout::magnitudeMask * both)) + HalfLayout::fractionMask * both;
    return pair | ((carries >> 6) & (HalfLayout::quietBit * both));
}

IrU32 packBFloats(Context& context) {
    const IrU32 lowHalf = context.encode(context.source<IrF32>(0));
    return packHalves(lowHalf, context.encode(context.source<IrF32>(1)));
}

/// Each source is rounded with its half of the random bits in src[2], after which converting it is exact.
template <SmallFloat format>
IrU32 packStochastically(Context& context) {
    constexpr NarrowShape shape = shapeOf(format);
    context.mode.f64 = context.builder.f32Rule = {};
    const IrU32 seed = context.source<IrU32>(2);
    std::array<IrU32, 2> halves;
    for (unsigned index = 0; index < halves.size(); ++index) {
        const IrF32 value = context.source<IrF32>(index);
        const IrU32 magnitude = bitsOf(value) & SingleLayout::magnitudeMask;
        const IrU32 random = index == 0 ? seed << 16 : seed & 0xffff0000;
        const IrU32 code = narrowMagnitude(withRandomBits(magnitude, shape, random), shape, false, true);
        const IrF32 rounded = widen(code | ((bitsOf(value) >> 16) & HalfLayout::signMask), format);
        halves[index] = context.encode(select(isNan(value), value, rounded));
    }
    return packHalves(halves[0], halves[1]);
}

void addBetweenFloats(Rules& rules) {
    // Reading and writing the operands does the work.
    rules.add({V_CVT_F32_F16, S_CVT_F32_F16, V_CVT_F16_F32, S_CVT_F16_F32}, identity<IrF32>);
    rules.add({S_CVT_HI_F32_F16}, [](Context& context) {
        RdnaOperand highHalf = context.inst().src[0];
        highHalf.type = RdnaType::F16;
        highHalf.select = RdnaSelect::Word1;
        return context.read<IrF32>(highHalf);
    });
    rules.add({V_CVT_PK_RTZ_F16_F32, S_CVT_PK_RTZ_F16_F32}, [](Context& context) {
        context.mode.f64.rounding = IrRounding::TowardZero;
        return packFloats(context);
    });
    rules.add({V_CVT_PK_F16_F32}, [](Context& context) {
        context.mode.f64.rounding = IrRounding::NearestEven;
        return packFloats(context);
    });
    rules.add({V_CVT_PK_BF16_F32}, packBFloats);
    rules.add({V_CVT_SR_PK_F16_F32}, packStochastically<SmallFloat::F16>);
    rules.add({V_CVT_SR_PK_BF16_F32}, packStochastically<SmallFloat::BF16>);
    rules.add({V_CVT_F32_BF16}, [](IrF32 a) {
        const IrF32 nan = quieted(a);
        return selectRare(isNan(a), nan, a);
    });
    rules.precede({V_CVT_F16_F32, S_CVT_F16_F32, V_CVT_PK_RTZ_F16_F32, S_CVT_PK_RTZ_F16_F32},
                  [](Context& context) { context.mode.f64.nans = IrNans::Quieted; });
    rules.add({V_PACK_B32_F16}, packSources);

    rules.add({V_CVT_F64_F32}, widenToDouble);
    rules.add({V_CVT_F32_F64},
              [](Context& context, IrF64 a) { return convert<float>(flushIf(context.mode.f64.inputs, a)); });
}

void addFromIntegers(Rules& rules) {
    rules.add({V_CVT_F32_I32, S_CVT_F32_I32, V_CVT_F16_I16}, convert<float, i32>);
    rules.add({V_CVT_F32_U32, S_CVT_F32_U32, V_CVT_F16_U16}, convert<float, u32>);
    rules.add({V_CVT_F64_I32}, convert<double, i32>);
    rules.add({V_CVT_F64_U32}, convert<double, u32>);
    constexpr auto fromByte = [](unsigned index) {
        return [index](Context& context) {
            context.writeResult(convert<float>(bitCast<i32>(field(context.source<IrU32>(0), 8 * index, 8))));
        };
    };
    rules.custom({V_CVT_F32_UBYTE0}, fromByte(0));
    rules.custom({V_CVT_F32_UBYTE1}, fromByte(1));
    rules.custom({V_CVT_F32_UBYTE2}, fromByte(2));
    rules.custom({V_CVT_F32_UBYTE3}, fromByte(3));
    rules.add({V_CVT_OFF_F32_I4}, [](IrI32 a) { return convert<float>(field(a, 0, 4)) * 0.0625F; });
}

IrU32 saturateSigned16(IrI32 value) { return bitCast<u32>(limited(value, -0x8000, 0x7fff)); }
IrU32 saturateUnsigned16(IrU32 value) { return min(value, 0xffff); }
IrU32 toSigned16(IrF32 value) { return saturateSigned16(convert<i32>(value)); }
IrU32 toUnsigned16(IrF32 value) { return saturateUnsigned16(convert<u32>(value)); }

/// [-1, 1] or [0, 1] onto the integers from `lowest` to `highest`. The product is exact in f64.
template <i32 lowest, i32 highest>
IrU32 toNormalised(IrF32 value) {
    const IrRuleScope scope(*value.builder, ignoringDenormals({}));
    return bitCast<u32>(limited(convert<i32>(roundEven(convert<double>(value) * highest)), lowest, highest));
}

template <class T>
Rule packing(IrU32 (*toHalfWord)(T)) {
    return [toHalfWord](Context& context) {
        const IrU32 lowHalf = toHalfWord(context.source<T>(0));
        context.put(context.inst().dst[0], 0, packHalves(lowHalf, toHalfWord(context.source<T>(1))));
    };
}

/// Two conversions saturate a NaN by its sign, as rocjitsu measured.
IrI32 unlessNan(IrF32 source, IrI32 result) {
    const IrI32 limit = (bitCast<i32>(source) >> 31) ^ std::numeric_limits<i32>::max();
    return selectRare(isNan(source), limit, result);
}

void addToIntegers(Rules& rules) {
    rules.floats({V_CVT_I32_F32, S_CVT_I32_F32, V_CVT_I32_F64}, []<class F>(F a) { return convert<i32>(a); });
    rules.floats({V_CVT_U32_F32, S_CVT_U32_F32, V_CVT_U32_F64}, []<class F>(F a) { return convert<u32>(a); });
    rules.add({V_CVT_FLOOR_I32_F32}, [](IrF32 a) { return unlessNan(a, convert<i32>(floor(a))); });
    rules.add({V_CVT_NEAREST_I32_F32}, [](IrF32 a) {
        const IrF32 whole = floor(a);
        const IrI32 increment = convert<i32>(a - whole >= 0.5F);
        return unlessNan(a, convert<i32>(whole) + increment);
    });
    rules.add({V_CVT_I16_F16}, toSigned16);
    rules.add({V_CVT_U16_F16}, toUnsigned16);
    rules.add({V_CVT_NORM_I16_F16}, toNormalised<-0x7fff, 0x7fff>);
    rules.add({V_CVT_NORM_U16_F16}, toNormalised<0, 0xffff>);

    rules.custom({V_CVT_PK_I16_F32}, packing(toSigned16));
    rules.custom({V_CVT_PK_U16_F32}, packing(toUnsigned16));
    rules.custom({V_CVT_PK_NORM_I16_F16, V_CVT_PK_NORM_I16_F32}, packing(toNormalised<-0x7fff, 0x7fff>));
    rules.custom({V_CVT_PK_NORM_U16_F16, V_CVT_PK_NORM_U16_F32}, packing(toNormalised<0, 0xffff>));
    rules.add({V_CVT_PK_U8_F32}, [](Context& context, IrF32 a, IrU32 position, IrU32 others) {
        // The conversion truncates, and what is negative becomes 0.
        if (context.mode.f32.rounding == IrRounding::NearestEven) a = roundEven(a);
        if (context.mode.f32.rounding == IrRounding::Up) a = ceil(a);
        const IrU32 shift = position << 3;
        const IrU32 placed = min(convert<u32>(a), 0xff) << shift;
        return placed | (others & ~(a.builder->constant(0xffU) << shift));
    });
}

template <class T, T lowest, T highest>
IrU32 saturateToNibbles(IrTyped<T> bytes) {
    IrU32 result = bytes.builder->constant(0U);
    for (unsigned index = 0; index < 4; ++index)
        result = withField(result, 4 * index, 4, bitCast<u32>(limited(field(bytes, 8 * index, 8), lowest, highest)));
    return result;
}

template <i32 lowest, i32 highest>
IrU32 shiftToBytes(IrI32 a, IrI32 b, IrU32 amount) {
    const IrU32 first = bitCast<u32>(limited(a >> amount, lowest, highest));
    return withField(first, 8, 8, bitCast<u32>(limited(b >> amount, lowest, highest)));
}

void addBetweenIntegers(Rules& rules) {
    rules.add({V_CVT_I32_I16}, identity<IrI32>);
    rules.add({V_CVT_U32_U16}, identity<IrU32>);
    rules.custom({V_CVT_PK_I16_I32}, packing(saturateSigned16));
    rules.custom({V_CVT_PK_U16_U32}, packing(saturateUnsigned16));
    rules.add({V_SAT_PK_U8_I16}, [](IrI32 pair) {
        const IrI32 lowByte = limited(field(pair, 0, 16), 0, 0xff);
        return lowByte | (limited(field(pair, 16, 16), 0, 0xff) << 8);
    });
    rules.add({V_SAT_PK4_I4_I8}, saturateToNibbles<i32, -8, 7>);
    rules.add({V_SAT_PK4_U4_U8}, saturateToNibbles<u32, 0, 15>);
    rules.add({V_ASHR_PK_I8_I32}, shiftToBytes<-0x80, 0x7f>);
    rules.add({V_ASHR_PK_U8_I32}, shiftToBytes<0, 0xff>);
}

/// On gfx1250, clamp makes the conversions between f32 and one or two FP8 use E5M3 instead (CDNA5 manual 7.6.3).
SmallFloat formatFor(const Context& context, SmallFloat named) {
    const RdnaInstruction& inst = context.inst();
    const bool isScale = context.isGfx1250() && inst.clamp && named == SmallFloat::Fp8 && !isHalf(inst.src[0].type);
    return isScale ? SmallFloat::E5M3 : named;
}

/// RDNA4 goes as rocjitsu measured on gfx1201, and not by its manual: each NaN is the negative one, FP16_OVFL spares an
/// infinity, and the random bits line up with a denormal result too.
IrU32 toFloat8(Context& context, IrF32 value, SmallFloat format, std::optional<IrU32> random = std::nullopt) {
    const bool saturates = context.mode.saturatesHalves;
    if (context.isGfx1250()) return narrowToFloat8(value, formatFor(context, format), saturates, random);
    constexpr u32 signBit = 0x80;
    const NarrowShape shape = shapeOf(format);
    const IrU32 magnitude = bitsOf(value) & SingleLayout::magnitudeMask;
    IrU32 code = random ? narrowMagnitudeAtRandom(magnitude, shape, saturates, *random)
                        : narrowMagnitude(magnitude, shape, saturates, false);
    if (saturates) code = select(isInfinite(value), shape.overflow, code);
    code = code | ((bitsOf(value) >> 24) & signBit);
    return select(isNan(value), shape.nan | signBit, code);
}

IrU32 float8ToSingle(Context& context, IrU32 bits, SmallFloat format) {
    const IrU32 value = bitsOf(widen(bits, format));
    if (context.isGfx1250()) return value;
    const NarrowShape shape = shapeOf(format);
    const u32 firstNan = std::min(shape.overflow + 1, shape.nan);
    return select((bits & 0x7f) >= firstNan, SingleLayout::defaultNan, value);
}

template <SmallFloat format>
IrU32 toFloat8Pair(Context& context, IrF32 a, IrF32 b) {
    const IrU32 first = toFloat8(context, a, format);
    return first | (toFloat8(context, b, format) << 8);
}

template <SmallFloat format>
IrU32 toFloat8Stochastically(Context& context) {
    context.mode.f64.inputs = IrDenormals::Keep;
    const IrF32 value = context.source<IrF32>(0);
    return toFloat8(context, value, format, context.source<IrU32>(1));
}

template <SmallFloat format>
IrU32 float8ToHalf(IrU32 bits) {
    return narrowToHalf(widen(bits, format), {});
}

/// These take no output modifiers, so they give bits.
template <SmallFloat format>
void addFloat8(Rules& rules, std::string_view name) {
    rules.named({"v_cvt_f32", name}, ruleFrom(+[](Context& context, IrU32 a) {
                    return float8ToSingle(context, a, formatFor(context, format));
                }));
    rules.named({"v_cvt_pk_f32", name}, ruleFrom(+[](Context& context, IrU32 pair) {
                    const IrU32 first = float8ToSingle(context, pair, format);
                    return pack(first, float8ToSingle(context, pair >> 8, format));
                }));
    rules.named({"v_cvt_f16", name}, ruleFrom(float8ToHalf<format>));
    rules.named({"v_cvt_pk_f16", name}, ruleFrom(+[](IrU32 pair) {
                    const IrU32 first = float8ToHalf<format>(pair);
                    return packHalves(first, float8ToHalf<format>(pair >> 8));
                }));
    rules.named({"v_cvt_pk", name, "f32"}, ruleFrom(toFloat8Pair<format>));
    rules.named({"v_cvt_pk", name, "f16"}, ruleFrom(+[](Context& context) {
                    context.mode.f64.inputs = IrDenormals::Keep;
                    const IrF32 first = context.source<IrF32>(0, Element::Low);
                    return toFloat8Pair<format>(context, first, context.source<IrF32>(0, Element::High));
                }));
    for (const std::string_view source : {"f16", "f32"})
        rules.named({"v_cvt_sr", name, source}, ruleFrom(toFloat8Stochastically<format>));
}

} // namespace

void addConversionRules(Rules& rules) {
    addBetweenFloats(rules);
    addFromIntegers(rules);
    addToIntegers(rules);
    addBetweenIntegers(rules);
    addFloat8<SmallFloat::Fp8>(rules, "fp8");
    addFloat8<SmallFloat::Bf8>(rules, "bf8");
}

} // namespace wavelift
