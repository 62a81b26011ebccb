// Conversions between floats and integers, and the packing of their results.
#include "Translation/Rules.hpp"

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

IrU32 packUnchanged(Context& context) {
    if (context.inst().clamp || context.mode.f64.inputs == IrDenormals::Flush) {
        context.seesSignalingHalves = true;
        context.mode.f64.results = IrDenormals::Keep;
        context.mode.f64.nans = IrNans::Unchanged;
        return packFloats(context);
    }
    const IrU32 lowHalf = context.source<IrU32>(0);
    return packHalves(lowHalf, context.source<IrU32>(1));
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
    rules.precede({V_CVT_F16_F32, S_CVT_F16_F32, V_CVT_PK_RTZ_F16_F32, S_CVT_PK_RTZ_F16_F32},
                  [](Context& context) { context.mode.f64.nans = IrNans::Quieted; });
    rules.add({V_PACK_B32_F16}, packUnchanged);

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

void addToIntegers(Rules& rules) {
    rules.floats({V_CVT_I32_F32, S_CVT_I32_F32, V_CVT_I32_F64}, []<class F>(F a) { return convert<i32>(a); });
    rules.floats({V_CVT_U32_F32, S_CVT_U32_F32, V_CVT_U32_F64}, []<class F>(F a) { return convert<u32>(a); });
    rules.add({V_CVT_FLOOR_I32_F32}, [](IrF32 a) { return convert<i32>(floor(a)); });
    rules.add({V_CVT_NEAREST_I32_F32}, [](IrF32 a) {
        const IrF32 whole = floor(a);
        const IrI32 increment = convert<i32>(a - whole >= 0.5F);
        return convert<i32>(whole) + increment;
    });
    rules.add({V_CVT_I16_F16}, toSigned16);
    rules.add({V_CVT_U16_F16}, toUnsigned16);
    rules.add({V_CVT_NORM_I16_F16}, toNormalised<-0x7fff, 0x7fff>);
    rules.add({V_CVT_NORM_U16_F16}, toNormalised<0, 0xffff>);

    rules.custom({V_CVT_PK_I16_F32}, packing(toSigned16));
    rules.custom({V_CVT_PK_U16_F32}, packing(toUnsigned16));
    rules.custom({V_CVT_PK_NORM_I16_F16, V_CVT_PK_NORM_I16_F32}, packing(toNormalised<-0x7fff, 0x7fff>));
    rules.custom({V_CVT_PK_NORM_U16_F16, V_CVT_PK_NORM_U16_F32}, packing(toNormalised<0, 0xffff>));
    rules.add({V_CVT_PK_U8_F32}, [](IrF32 a, IrU32 position, IrU32 others) {
        const IrU32 shift = position << 3;
        const IrU32 placed = min(convert<u32>(roundEven(a)), 0xff) << shift;
        return placed | (others & ~(a.builder->constant(0xffU) << shift));
    });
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
}

/// These take no output modifiers, so they give bits.
template <Float8 format>
void addFloat8(Rules& rules, std::string_view name) {
    rules.named({"v_cvt_f32", name}, ruleFrom(+[](IrU32 a) { return bitsOf(widenFloat8(a, format)); }));
    rules.named({"v_cvt_pk_f32", name}, ruleFrom(+[](IrU32 pair) {
                    const IrU32 first = bitsOf(widenFloat8(pair, format));
                    return pack(first, bitsOf(widenFloat8(pair >> 8, format)));
                }));
    rules.named({"v_cvt_pk", name, "f32"}, ruleFrom(+[](Context& context, IrF32 a, IrF32 b) {
                    const IrU32 first = narrowToFloat8(a, format, context.mode.saturatesHalves);
                    return first | (narrowToFloat8(b, format, context.mode.saturatesHalves) << 8);
                }));
    rules.named({"v_cvt_sr", name, "f32"}, ruleFrom(+[](Context& context, IrF32 a, IrU32 random) {
                    return narrowToFloat8(a, format, context.mode.saturatesHalves, random);
                }));
}

} // namespace

void addConversionRules(Rules& rules) {
    addBetweenFloats(rules);
    addFromIntegers(rules);
    addToIntegers(rules);
    addBetweenIntegers(rules);
    addFloat8<Float8::Fp8>(rules, "fp8");
    addFloat8<Float8::Bf8>(rules, "bf8");
}

} // namespace wavelift
