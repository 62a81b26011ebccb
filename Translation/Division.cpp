// The helpers around the compiler's division sequence, as the rocjitsu project measured them on gfx1100 and gfx1201.
// They differ from the manuals' pseudocode.
#include "Translation/DivisionSequence.hpp"
#include "Translation/Rules.hpp"

#include <cmath>

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

/// The power of two by which operands are moved away from the ends of the range.
template <class F>
constexpr i32 scaleStep = std::same_as<F, IrF32> ? 64 : 128;

template <class F>
IrI32 exponentField(F value) {
    using Layout = LayoutOf<F>;
    return convert<i32>(field(bitsOf(value), Layout::fractionBits, Layout::exponentBits));
}

template <class F>
WithMask<F> scaleOperand(Context& context, F value, F denominator, F numerator) {
    using Layout = LayoutOf<F>;
    constexpr i32 step = scaleStep<F>;
    constexpr i32 wideGap = std::same_as<F, IrF32> ? 96 : 768;
    IrFloatRule& rule = ruleOf<F>(context.builder);
    rule.nans = IrNans::Unchanged;

    const IrI32 numeratorExponent = exponentField(numerator);
    const IrI32 denominatorExponent = exponentField(denominator);
    const IrI32 gap = numeratorExponent - denominatorExponent;
    const IrBool hugeQuotient = gap >= wideGap;
    const IrBool tinyDenominator = denominatorExponent == 0;
    const IrBool hugeDenominator = denominatorExponent >= 2 * Layout::bias - 1;
    const IrBool tinyQuotient = gap <= -wideGap;
    const auto valueBits = bitsOf(flushIf(rule.inputs, value));
    const IrBool isDenominator = valueBits == bitsOf(flushIf(rule.inputs, denominator));
    const IrBool isNumerator = !isDenominator;

    // From the weakest case to the strongest.
    IrI32 power = select(numeratorExponent <= static_cast<i32>(Layout::fractionBits + 1), step, 0);
    power = select(tinyQuotient, select(isNumerator, step, 0), power);
    power = select(hugeDenominator, select(tinyQuotient & isNumerator, 0, -step), power);
    power = select(tinyDenominator, step, power);
    power = select(hugeQuotient, select(isDenominator, step, 0), power);

    const F scaled = ldexp(value, power);
    const IrBool zeroDenominator = denominator == 0;
    const IrBool anyZero = zeroDenominator | (numerator == 0);
    const F result = select(anyZero, floatWithBits<F>(context.builder, Layout::defaultNan), scaled);
    return {context.noteOrigin(result, value, denominator, numerator),
            context.noteOrigin(hugeQuotient | tinyQuotient, value, denominator, numerator)};
}

/// An fma's result, changed if need be so that scaling it down into the denormals rounds as the exact result would.
template <class F>
F avoidingDoubleRounding(F nearest, F a, F b, F c) {
    using Scalar = ScalarOf<F>;
    const auto rounded = [&](IrRounding rounding) {
        const IrRuleScope scope(*a.builder, {.rounding = rounding, .nans = IrNans::Unobserved});
        return fma(a, b, c);
    };
    const F below = rounded(IrRounding::Down);
    const F above = rounded(IrRounding::Up);
    // Take the neighbour that is not a tie: the even one if one bit is to be dropped, and otherwise the odd one.
    const Scalar staysNormal = std::ldexp(LimitsOf<F>::min(), scaleStep<F>);
    const F belowMagnitude = abs(below);
    const F magnitude = min(belowMagnitude, abs(above));
    const IrBool belowIsOdd = (bitsOf(below) & 1) != 0;
    const F notATie = select(belowIsOdd ^ (magnitude >= staysNormal / 2), below, above);
    const IrBool inexact = below < above;
    return select(inexact & (magnitude < staysNormal), notATie, nearest);
}

/// An fma that, where the mask says, is scaled back within its one rounding. It never flushes its inputs.
template <class F>
F scaledFma(Context& context, F a, F b, F c, IrBool scales) {
    constexpr i32 step = scaleStep<F>;
    IrFloatRule rule = ruleOf<F>(context.builder);
    rule.inputs = IrDenormals::Keep;
    const IrRuleScope scope(context.builder, rule);

    const F plain = fma(a, b, c);
    const F scaledUp = ldexp(plain, step);
    const bool mayRoundTwice = rule.rounding == IrRounding::NearestEven && rule.results == IrDenormals::Keep;
    F scaledDown = ldexp(mayRoundTwice ? avoidingDoubleRounding(plain, a, b, c) : plain, -step);

    // If the unscaled sum overflows, the addend is too small for more than its sign to matter, scaled or not.
    const F aMagnitude = abs(a);
    const IrBool aIsLarger = aMagnitude >= abs(b);
    const F reduced = ldexp(select(aIsLarger, a, b), -step);
    const F withoutOverflow = fma(reduced, select(aIsLarger, b, a), c);
    scaledDown = select(abs(plain) >= LimitsOf<F>::max(), withoutOverflow, scaledDown);

    const F scaled = select(abs(c) >= 2, scaledUp, scaledDown);
    const F result = selectRare(scales & !isNan(plain), scaled, plain);
    return context.noteOrigin(result, a, b, c, scales);
}

template <class F>
F fixUp(Context& context, F quotient, F denominator, F numerator) {
    using Layout = LayoutOf<F>;
    using Limits = LimitsOf<F>;
    const bool half = isHalf(context.inst().dst[0].type);
    const IrFloatRule rule = ruleOf<F>(context.builder);
    const auto numeratorBits = bitsOf(numerator);
    const auto sign = (numeratorBits ^ bitsOf(denominator)) & Layout::signMask;
    const IrBool roundsAway = rule.rounding == IrRounding::Up     ? sign == 0
                              : rule.rounding == IrRounding::Down ? sign != 0
                                                                  : context.constant(false);

    const bool saturates = half && context.mode.saturatesHalves;
    const ScalarOf<F> largest = half ? largestHalf : Limits::max();
    const IrBool overflowIsInfinite =
        saturates ? context.constant(false) : roundsAway | (rule.rounding == IrRounding::NearestEven);
    const F overflow = select(overflowIsInfinite, Limits::infinity(), largest);
    F magnitude = abs(quotient);
    magnitude = select(magnitude < Limits::infinity(), magnitude, overflow);
    if (!half) {
        const F underflow =
            select(roundsAway & (rule.results == IrDenormals::Keep), Limits::denorm_min(), ScalarOf<F>{0});
        const IrI32 numeratorExponent = exponentField(numerator);
        const IrI32 gap = numeratorExponent - exponentField(denominator);
        magnitude = select(gap < -static_cast<i32>(Layout::bias + Layout::fractionBits), underflow, magnitude);
    }

    const IrBool zeroNumerator = numerator == 0;
    const IrBool zeroDenominator = denominator == 0;
    const IrBool isZero = zeroNumerator | isInfinite(denominator);
    const IrBool isInfinity = zeroDenominator | isInfinite(numerator);
    if (saturates) context.allowInfinity(isInfinity);
    magnitude = select(isInfinity, Limits::infinity(), select(isZero, 0, magnitude));
    F result = bitCast<ScalarOf<F>>(bitsOf(magnitude) | sign);
    result = select(isZero & isInfinity, floatWithBits<F>(context.builder, Layout::defaultNan), result);

    const F nan = select(isNan(numerator), numerator, denominator);
    const F nanResult = context.mode.quietsNans ? quieted(nan) : nan;
    ruleOf<F>(context.builder).results = IrDenormals::Keep;
    return select(compare(orderUnordered, numerator, denominator), nanResult, result);
}

template <class F>
F finishDivision(Context& context, F quotient, F denominator, F numerator) {
    if (!endsDivisionSequence(context, quotient.value, denominator.value, numerator.value))
        return fixUp(context, quotient, denominator, numerator);
    return numerator / denominator;
}

/// Neither the quotient nor the result is flushed.
IrF32 fixUpHalf(Context& context) {
    const IrF32 denominator = context.source<IrF32>(1);
    const IrF32 numerator = context.source<IrF32>(2);
    context.mode.f64.inputs = context.mode.f64.results = IrDenormals::Keep;
    return fixUp(context, context.source<IrF32>(0), denominator, numerator);
}

} // namespace

void addDivisionRules(Rules& rules) {
    rules.add({V_DIV_SCALE_F32}, scaleOperand<IrF32>);
    rules.add({V_DIV_SCALE_F64}, scaleOperand<IrF64>);
    rules.add({V_DIV_FMAS_F32}, scaledFma<IrF32>);
    rules.add({V_DIV_FMAS_F64}, scaledFma<IrF64>);
    rules.add({V_DIV_FIXUP_F16}, fixUpHalf);
    rules.add({V_DIV_FIXUP_F32}, finishDivision<IrF32>);
    rules.add({V_DIV_FIXUP_F64}, finishDivision<IrF64>);
}

} // namespace wavelift
