// Reciprocals, roots, exponentials and trigonometry: the float modes around the shared built-ins.
#include "RdnaAbi/Builtins/Transcendentals.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

/// What the f32 form does about denormals. The other widths follow MODE.
enum class Denormals : u8 {
    ByMode,
    FlushInput,  // and no result is denormal
    FlushResult, // and a denormal input acts as zero does
    FlushBoth,
    Irrelevant,
};

template <class F>
F evaluate(Context& context, F (*builtin)(F), Denormals denormals) {
    const F source = context.source<F>(0);
    const bool half = isHalf(context.inst().dst[0].type);
    IrFloatRule rule = ruleOf<F>(context.builder);
    if (half || denormals == Denormals::Irrelevant) {
        rule = ignoringDenormals(rule);
    } else if (denormals != Denormals::ByMode) {
        rule.inputs = denormals == Denormals::FlushResult ? IrDenormals::Either : IrDenormals::Flush;
        rule.results = denormals == Denormals::FlushInput ? IrDenormals::Either : IrDenormals::Flush;
    }

    // No f32 built-in depends on the host's denormal mode unless its input may be denormal.
    const bool keeps = std::same_as<F, IrF64> || rule.inputs == IrDenormals::Keep;
    const IrRuleScope scope(context.builder, keeps ? IrFloatRule{} : ignoringDenormals({}));
    F result = flushIf(rule.results, builtin(flushIf(rule.inputs, source)));
    if constexpr (std::same_as<F, IrF32>) {
        // These round to nearest whatever MODE says.
        if (half && context.mode.f64.rounding != IrRounding::NearestEven) result = fromHalf(toHalf(result));
    }
    if (!context.mode.quietsNans) result = selectRare(isNan(source), source, result);
    if constexpr (std::same_as<F, IrF32>)
        if (isBFloat(context.inst().dst[0].type)) {
            context.allowInfinity(isInfinite(result));
            return result;
        }
    return context.noteOrigin(result, source);
}

template <class F>
Rule transcendental(F (*builtin)(F), Denormals denormals = Denormals::ByMode) {
    return [=](Context& context) {
        // An f32 form that gives no denormals takes omod as if MODE flushed them.
        if (denormals != Denormals::ByMode) context.mode.scalesF32 |= !context.mode.quietsNans;
        context.writeResult(evaluate(context, builtin, denormals));
    };
}

/// The first 1201 bits of 2/pi.
constexpr std::array<u32, 38> twoOverPi{
    0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab, 0xdebbc561,
    0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484,
    0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f,
    0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b,
    0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b0000};

/// The table is spread over the lanes of two constants.
IrU32 twoOverPiWord(IrBuilder& builder, IrU32 index) {
    IrU32 word = builder.constant(0U);
    for (const u32 first : {0U, 32U}) {
        const IrU32 part = builder.lanes([&](u32 lane) {
            const u32 position = first + lane % 32;
            return position < twoOverPi.size() ? twoOverPi[position] : 0;
        });
        const IrU32 found = shuffle(part, index);
        word = select(index - first < 32, found, word);
    }
    return word;
}

/// 53 bits of 2/pi, from as far along as the argument's exponent and the segment's number call for.
IrF64 twoOverPiSegment(Context& context, IrF64 argument, IrU32 segment) {
    constexpr u32 segmentBits = 53, firstShiftedExponent = 1077, firstScaledExponent = 1968;
    const IrU32 exponent = field(high(bitsOf(argument)), 20, DoubleLayout::exponentBits);
    const IrU32 excess = max(exponent, firstShiftedExponent) - firstShiftedExponent;
    const IrU32 shift = (segment & 31) * segmentBits + excess;

    std::array<IrU32, 3> words;
    for (u32 index = 0; index < words.size(); ++index)
        words[index] = twoOverPiWord(context.builder, (shift >> 5) + index);
    const IrU32 upper = high(pack(words[1], words[0]) << (shift & 31));
    const IrU32 lower = high(pack(words[2], words[1]) << (shift & 31));
    const IrU64 bits = pack(lower, upper) >> (64 - segmentBits);

    context.builder.f64Rule.rounding = IrRounding::TowardZero;
    const IrF64 highPart = convert<double>(high(bits));
    const IrF64 whole = fma(highPart, 0x1p32, convert<double>(low(bits)));
    const IrU32 scale = select(exponent >= firstScaledExponent, 128U, 0U) - shift - segmentBits;
    return ldexp(whole, bitCast<i32>(scale));
}

} // namespace

void addTranscendentalRules(Rules& rules) {
    using enum Denormals;
    using namespace builtins;
    rules.custom({V_RCP_F16, V_RCP_BF16, V_RCP_F32, V_RCP_IFLAG_F32, V_S_RCP_F16, V_S_RCP_F32},
                 transcendental(reciprocal<IrF32>, FlushBoth));
    rules.custom({V_RSQ_F16, V_RSQ_BF16, V_RSQ_F32, V_S_RSQ_F16, V_S_RSQ_F32},
                 transcendental(reciprocalSqrt<IrF32>, FlushInput));
    rules.custom({V_SQRT_F16, V_SQRT_BF16, V_SQRT_F32, V_S_SQRT_F16, V_S_SQRT_F32},
                 transcendental(squareRoot<IrF32>, FlushInput));
    rules.custom({V_EXP_F16, V_EXP_BF16, V_EXP_F32, V_S_EXP_F16, V_S_EXP_F32},
                 transcendental(builtins::exp2<IrF32>, FlushResult));
    rules.custom({V_LOG_F16, V_LOG_BF16, V_LOG_F32, V_S_LOG_F16, V_S_LOG_F32},
                 transcendental(builtins::log2<IrF32>, FlushInput));
    rules.custom({V_SIN_F16, V_SIN_BF16, V_SIN_F32}, transcendental(sinTurns<IrF32>));
    rules.custom({V_COS_F16, V_COS_BF16, V_COS_F32}, transcendental(cosTurns<IrF32>, Irrelevant));
    rules.custom({V_TANH_F16, V_TANH_BF16, V_TANH_F32}, transcendental(builtins::tanh<IrF32>));
    rules.custom({V_RCP_F64}, transcendental(reciprocal<IrF64>));
    rules.custom({V_RSQ_F64}, transcendental(reciprocalSqrt<IrF64>));
    rules.custom({V_SQRT_F64}, transcendental(squareRoot<IrF64>));
    rules.add({V_TRIG_PREOP_F64}, twoOverPiSegment);
}

} // namespace wavelift
