// Float arithmetic, scalar and vector. An f16, packed or not, arrives as an IrF32, in which sums and products round
// to the same half as they would at once.
#include "Translation/Rules.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

void flushAlways(Context& context) {
    context.builder.f32Rule.inputs = context.builder.f32Rule.results = IrDenormals::Flush;
}

/// Whatever the sources' widths, this is an f32 operation; a 16-bit destination then converts its result.
IrF32 mixedFma(Context& context, IrF32 a, IrF32 b, IrF32 c) {
    IrFloatRule& rule = context.builder.f32Rule;
    rule = context.mode.f32;
    context.mode.f64.nans = IrNans::Quieted;
    std::array sources{a, b, c};
    const std::span operands = std::span(context.inst().src).first(sources.size());
    if (std::ranges::any_of(operands, isBFloat, &RdnaOperand::type)) { // which is never flushed
        for (unsigned index = 0; index < sources.size(); ++index)
            if (!isBFloat(operands[index].type)) sources[index] = flushIf(rule.inputs, sources[index]);
        rule.inputs = IrDenormals::Keep;
    }
    const IrF32 result = fma(sources[0], sources[1], sources[2]);
    if (context.mode.saturatesHalves) context.allowInfinity(isInfinite(result));
    return result;
}

void addBasics(Rules& rules) {
    rules.floats({V_ADD_F16, V_ADD_F32, V_ADD_F64, V_PK_ADD_F16, V_PK_ADD_BF16, S_ADD_F16, S_ADD_F32},
                 []<class F>(F a, F b) { return a + b; });
    rules.add({V_SUB_F16, V_SUB_F32, S_SUB_F16, S_SUB_F32}, [](IrF32 a, IrF32 b) { return a - b; });
    rules.add({V_SUBREV_F16, V_SUBREV_F32}, [](IrF32 a, IrF32 b) { return -a + b; });
    rules.floats({V_MUL_F16, V_MUL_F32, V_MUL_F64, V_PK_MUL_F16, V_PK_MUL_BF16, S_MUL_F16, S_MUL_F32},
                 []<class F>(F a, F b) { return a * b; });
    rules.floats({V_FMA_F32, V_FMA_F64, V_FMAC_F32, V_FMAAK_F32, V_FMAMK_F32, V_FMAC_F64, V_FMAAK_F64, V_FMAMK_F64,
                  S_FMAC_F32, S_FMAAK_F32, S_FMAMK_F32},
                 []<class F>(F a, F b, F c) { return fma(a, b, c); });
    rules.add({V_FMA_F16, V_FMAC_F16, V_FMAAK_F16, V_FMAMK_F16, V_PK_FMA_F16, V_PK_FMAC_F16, S_FMAC_F16}, fmaOfHalves);
    rules.add({V_PK_FMA_BF16}, fmaOfBFloats);

    const Opcodes unfused{V_MAD_F32, V_MAC_F32, V_MADAK_F32, V_MADMK_F32};
    rules.add(unfused, [](IrF32 a, IrF32 b, IrF32 c) { return a * b + c; });
    rules.precede(unfused, flushAlways);
    rules.add({V_FMA_MIX_F32, V_FMA_MIXLO_F16, V_FMA_MIXHI_F16, V_FMA_MIX_F32_BF16, V_FMA_MIXLO_BF16, V_FMA_MIXHI_BF16},
              mixedFma);
}

/// Of a pair of f32. Only VGPRs have a second.
IrF32 elementOfPair(Context& context, RdnaOperand operand, Element element) {
    const bool isHigh = element == Element::High;
    if (operand.isVector() && (isHigh ? operand.selectHigh : operand.select) == RdnaSelect::Word1) ++operand.index;
    if (isHigh) operand.negate = operand.negateHigh;
    operand.select = RdnaSelect::Whole;
    operand.dwords = 1;
    return context.read<IrF32>(operand);
}

Rule onPairs(IrF32 (*operation)(IrF32, IrF32, IrF32)) {
    return [operation](Context& context) {
        const RdnaInstruction& inst = context.inst();
        const auto compute = [&](Element element) {
            std::array<IrF32, 3> sources;
            for (unsigned index = 0; index < inst.srcCount; ++index)
                sources[index] = elementOfPair(context, inst.src[index], element);
            return context.encode(std::apply(operation, sources));
        };
        const std::array results{compute(Element::Low), compute(Element::High)};
        for (unsigned dword = 0; dword < results.size(); ++dword) context.put(inst.dst[0], dword, results[dword]);
    };
}

void addPairs(Rules& rules) {
    rules.custom({V_PK_ADD_F32}, onPairs([](IrF32 a, IrF32 b, IrF32) { return a + b; }));
    rules.custom({V_PK_MUL_F32}, onPairs([](IrF32 a, IrF32 b, IrF32) { return a * b; }));
    rules.custom({V_PK_FMA_F32}, onPairs([](IrF32 a, IrF32 b, IrF32 c) { return fma(a, b, c); }));
}

IrBool eitherIsZero(IrF32 a, IrF32 b) {
    const IrBool firstIsZero = a == 0.0F;
    return firstIsZero | (b == 0.0F);
}

/// By the rules of DX9, zero times anything is +0.
IrF32 legacyProduct(IrF32 a, IrF32 b) {
    const IrF32 product = a * b;
    return select(eitherIsZero(a, b), 0.0F, product);
}

IrF32 lightingProduct(Context& context, IrF32 a, IrF32 b, IrF32 c) {
    constexpr float lowest = LimitsOf<IrF32>::lowest();
    const IrBool usable = b > lowest;
    const IrBool lit = usable & (c > 0.0F);
    return select(lit, legacyProduct(a, b), context.constant(lowest));
}

void addLegacy(Rules& rules) {
    rules.add({V_MUL_DX9_ZERO_F32}, legacyProduct);
    rules.add({V_MULLIT_F32}, lightingProduct);
    rules.add({V_MAD_LEGACY_F32, V_MAC_LEGACY_F32}, [](IrF32 a, IrF32 b, IrF32 c) { return legacyProduct(a, b) + c; });
    rules.precede({V_MAD_LEGACY_F32, V_MAC_LEGACY_F32}, flushAlways);
    rules.add({V_FMA_DX9_ZERO_F32, V_FMAC_DX9_ZERO_F32}, [](Context& context, IrF32 a, IrF32 b, IrF32 c) {
        if (context.isAtLeast(RdnaGeneration::Rdna4)) flushAlways(context);
        const IrBool zero = eitherIsZero(a, b);
        const IrF32 factor = select(zero, 0.0F, a);
        return fma(factor, select(zero, 0.0F, b), c);
    });
}

template <class F>
F fraction(Context& context, F value) {
    constexpr ScalarOf<F> halfEpsilon = 0x1p-10;
    const ScalarOf<F> belowOne = 1 - (isHalf(context.inst().dst[0].type) ? halfEpsilon : LimitsOf<F>::epsilon()) / 2;
    F difference = value - floor(value);
    if (ruleOf<F>(context.builder).rounding == IrRounding::Down) difference = select(difference == 0, 0, difference);
    return select(difference > belowOne, belowOne, difference);
}

void addParts(Rules& rules) {
    rules.floats({V_FLOOR_F16, V_FLOOR_F32, V_FLOOR_F64, S_FLOOR_F16, S_FLOOR_F32},
                 []<class F>(F a) { return floor(a); });
    rules.floats({V_CEIL_F16, V_CEIL_F32, V_CEIL_F64, S_CEIL_F16, S_CEIL_F32}, []<class F>(F a) { return ceil(a); });
    rules.floats({V_TRUNC_F16, V_TRUNC_F32, V_TRUNC_F64, S_TRUNC_F16, S_TRUNC_F32},
                 []<class F>(F a) { return trunc(a); });
    rules.floats({V_RNDNE_F16, V_RNDNE_F32, V_RNDNE_F64, S_RNDNE_F16, S_RNDNE_F32},
                 []<class F>(F a) { return roundEven(a); });
    rules.add({V_FRACT_F16, V_FRACT_F32}, fraction<IrF32>);
    rules.add({V_FRACT_F64}, fraction<IrF64>);

    rules.floats({V_FREXP_MANT_F16, V_FREXP_MANT_F32, V_FREXP_MANT_F64}, []<class F>(F a) { return frexpMant(a); });
    rules.floats({V_FREXP_EXP_I16_F16, V_FREXP_EXP_I32_F32, V_FREXP_EXP_I32_F64},
                 []<class F>(F a) { return frexpExp(a); });
    rules.floats({V_LDEXP_F32, V_LDEXP_F64}, []<class F>(F a, IrI32 exponent) { return ldexp(a, exponent); });
    // The limit is past the range of a half, and keeps the f32 exact.
    rules.add({V_LDEXP_F16},
              [](IrF32 a, IrI32 exponent) { return ldexp(a, limited(field(exponent, 0, 16), -64, 64)); });
}

/// A cube map instruction picks one of three results, by the axis along which the vector is longest. Its comparisons
/// always flush, but a coordinate is copied as it is.
using CubeResults = std::array<IrF32, 3>;

Rule cube(CubeResults (*results)(IrF32 x, IrF32 y, IrF32 z), bool doubles = false) {
    return [=](Context& context) {
        flushAlways(context);
        const IrF32 x = context.source<IrF32>(0);
        const IrF32 y = context.source<IrF32>(1);
        const IrF32 z = context.source<IrF32>(2);
        const CubeResults lengths{abs(x), abs(y), abs(z)};
        const IrBool zBeatsX = lengths[2] >= lengths[0];
        const IrBool alongZ = zBeatsX & (lengths[2] >= lengths[1]);
        const auto [ifX, ifY, ifZ] = results(x, y, z);
        IrF32 result = select(alongZ, ifZ, select(lengths[1] >= lengths[0], ifY, ifX));
        if (doubles) {
            result = fma(result, 2.0F, 0.0F);
        } else {
            context.builder.f32Rule.inputs = context.builder.f32Rule.results = IrDenormals::Keep;
            if (context.mode.quietsNans) {
                const IrF32 nan = quieted(result);
                result = selectRare(isNan(result), nan, result);
            }
        }
        context.mode.scalesF32 |= !context.mode.quietsNans;
        context.writeResult(result);
    };
}

IrF32 negatedIfNegative(IrF32 test, IrF32 value) {
    const IrF32 negated = -value;
    return select(test < 0.0F, negated, value);
}

void addCubes(Rules& rules) {
    rules.custom({V_CUBEID_F32}, cube([](IrF32 x, IrF32 y, IrF32 z) -> CubeResults {
                     return {select(x < 0.0F, 1.0F, 0.0F), select(y < 0.0F, 3.0F, 2.0F), select(z < 0.0F, 5.0F, 4.0F)};
                 }));
    rules.custom({V_CUBESC_F32}, cube([](IrF32 x, IrF32, IrF32 z) -> CubeResults {
                     return {negatedIfNegative(x, -z), x, negatedIfNegative(z, x)};
                 }));
    rules.custom({V_CUBETC_F32},
                 cube([](IrF32, IrF32 y, IrF32 z) -> CubeResults { return {-y, negatedIfNegative(y, z), -y}; }));
    rules.custom({V_CUBEMA_F32}, cube([](IrF32 x, IrF32 y, IrF32 z) -> CubeResults { return {x, y, z}; }, true));
}

} // namespace

void addFloatArithmeticRules(Rules& rules) {
    addBasics(rules);
    addPairs(rules);
    addLegacy(rules);
    addParts(rules);
    addCubes(rules);
}

} // namespace wavelift
