// Dot products within a lane.
#include "Translation/Rules.hpp"
#include "Translation/SmallElements.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

/// Element `index` of a source, in the low bits.
IrU32 elementBits(Context& context, unsigned source, unsigned index, unsigned width) {
    if (width == 16) return context.source<IrU32>(source, index == 0 ? Element::Low : Element::High);
    return context.fetch(context.inst().src[source]) >> (index * width);
}

/// T is wide enough for the exact result only if that is to be saturated.
template <class T>
T integerSum(Context& context, unsigned width, bool signedSum) {
    const auto extend = [](IrU32 bits, bool isSigned) {
        return isSigned ? convert<ScalarOf<T>>(bitCast<i32>(bits)) : convert<ScalarOf<T>>(bits);
    };
    const auto element = [&](unsigned source, unsigned index) {
        const bool signedElement = isSigned(context.inst().src[source].type);
        return extend(field(elementBits(context, source, index, width), 0, width, signedElement), signedElement);
    };
    T sum = extend(context.source<IrU32>(2), signedSum);
    for (unsigned index = 0; index < 32 / width; ++index) {
        const T factor = element(0, index);
        sum = sum + factor * element(1, index);
    }
    return sum;
}

Rule integerDot(unsigned width, bool signedSum) {
    return [=](Context& context) {
        context.writeResult(context.inst().clamp
                                ? context.saturate(integerSum<IrI64>(context, width, signedSum), 32, signedSum)
                                : integerSum<IrU32>(context, width, signedSum));
    };
}

Rule floatDot(SmallFloat first, SmallFloat second) {
    return [=](Context& context) {
        context.builder.f32Rule = {};
        const unsigned width = bitWidth(first);
        const bool isShort = bitWidth(context.inst().dst[0].type) == 16;
        // Only the form that is all bf16 has no denormals (RDNA3 manual 7.2.4).
        const auto flushed = [&](IrU32 bits) {
            return isShort && first == SmallFloat::BF16 ? flushBits<FloatLayout<u32, 8, 7>>(bits) : bits;
        };
        IrF32 sum = widenAccumulator(flushed(context.source<IrU32>(2)), first, isShort);
        for (unsigned index = 0; index < 32 / width; ++index) {
            const IrF32 factor = widen(flushed(elementBits(context, 0, index, width)), first);
            sum = fma(factor, widen(flushed(elementBits(context, 1, index, width)), second), sum);
        }
        context.writeResult(flushed(narrowAccumulator(sum, first, isShort)));
    };
}

} // namespace

void addDotProductRules(Rules& rules) {
    rules.custom({V_DOT2_I32_I16}, integerDot(16, true));
    rules.custom({V_DOT2_U32_U16}, integerDot(16, false));
    rules.custom({V_DOT4_I32_IU8, V_DOT4C_I32_I8}, integerDot(8, true));
    rules.custom({V_DOT4_U32_U8}, integerDot(8, false));
    rules.custom({V_DOT8_I32_IU4}, integerDot(4, true));
    rules.custom({V_DOT8_U32_U4}, integerDot(4, false));

    using enum SmallFloat;
    rules.custom({V_DOT2_F32_F16, V_DOT2ACC_F32_F16, V_DOT2_F16_F16}, floatDot(F16, F16));
    rules.custom({V_DOT2_F32_BF16, V_DOT2ACC_F32_BF16, V_DOT2_BF16_BF16}, floatDot(BF16, BF16));
    rules.custom({V_DOT4_F32_FP8_FP8}, floatDot(Fp8, Fp8));
    rules.custom({V_DOT4_F32_FP8_BF8}, floatDot(Fp8, Bf8));
    rules.custom({V_DOT4_F32_BF8_FP8}, floatDot(Bf8, Fp8));
    rules.custom({V_DOT4_F32_BF8_BF8}, floatDot(Bf8, Bf8));
}

} // namespace wavelift
