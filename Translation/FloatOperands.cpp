// The part of TranslationContext that reads floats and finishes float results: f16, omod, FP16_OVFL and clamp.
#include "Translation/SmallElements.hpp"
#include "Translation/TranslationContext.hpp"

#include <utility>

namespace wavelift {
namespace {

template <class F>
F withModifiers(F value, const RdnaOperand& operand) {
    if (operand.absolute) value = abs(value);
    return operand.negate ? -value : value;
}

/// omod, on a result that is already rounded to a format whose normal numbers start at `smallestNormal`.
template <class F>
F scaleOutput(F value, RdnaOutputScale scale, IrRounding rounding, ScalarOf<F> smallestNormal) {
    const IrRuleScope scope(*value.builder, ignoringDenormals({.rounding = rounding, .nans = IrNans::Unchanged}));
    const F magnitude = abs(value);
    F factor = value.builder->template constant<ScalarOf<F>>(scale == RdnaOutputScale::Times2 ? 2 : 4);
    if (scale == RdnaOutputScale::Half)
        factor = select(magnitude < 2 * smallestNormal, ScalarOf<F>{0}, ScalarOf<F>{0.5});
    const F scaled = value * factor;
    return select(magnitude < smallestNormal, 0, scaled);
}

template <class F>
F clampToUnit(F value, bool nanToZero) {
    // The value is a result, so it is flushed already if it ever will be.
    IrFloatRule rule = ruleOf<F>(*value.builder);
    rule.inputs = rule.results == IrDenormals::Keep ? IrDenormals::Keep : IrDenormals::Either;
    const IrRuleScope scope(*value.builder, rule);
    const F atMostOne = select(value > 1, 1, value);
    return nanToZero ? select(value > 0, atMostOne, 0) : select(value <= 0, 0, atMostOne);
}

template <class F>
F finish(F result, const RdnaInstruction& inst, const FloatMode& mode) {
    constexpr bool isF32 = std::same_as<F, IrF32>;
    if (inst.omod != RdnaOutputScale::None && (isF32 ? mode.scalesF32 : mode.scalesF64))
        result = scaleOutput(result, inst.omod, (isF32 ? mode.f32 : mode.f64).rounding, LimitsOf<F>::min());
    return inst.clamp ? clampToUnit(result, mode.clampsNansToZero) : result;
}

IrBool isInfiniteHalf(IrU32 bits) { return (bits & HalfLayout::magnitudeMask) == HalfLayout::exponentMask; }

/// FP16_OVFL: the largest half is the one before infinity.
IrU32 saturateHalf(IrU32 bits, IrBool staysInfinite) {
    const IrBool infinite = isInfiniteHalf(bits);
    return bits - convert<u32>(infinite & !staysInfinite);
}

} // namespace

IrF32 TranslationContext::noteSource(IrF32 value) {
    if (mode.saturatesHalves) allowInfinity(isInfinite(value));
    return value;
}

void TranslationContext::allowInfinity(IrBool lanes) {
    infinityAllowed = infinityAllowed ? *infinityAllowed | lanes : lanes;
}

template <>
IrF32 TranslationContext::read(const RdnaOperand& operand, Element element) {
    if (bitWidth(operand.type) != 16)
        return noteSource(withModifiers(bitCast<float>(selectField(operand, element)), operand));
    const IrU32 bits = read<IrU32>(operand, element);
    if (isBFloat(operand.type)) return noteSource(widenBFloat(bits));
    return noteSource(widenHalf(bits, mode.f64.inputs, seesSignalingHalves));
}

template <>
IrF64 TranslationContext::read(const RdnaOperand& operand, Element) {
    return withModifiers(bitCast<double>(fetchPair(operand)), operand);
}

IrU32 TranslationContext::encode(IrF32 result) {
    const RdnaType type = inst().dst[0].type;
    if (isHalf(type)) return encodeHalf(result, isPacked(type) ? RdnaOutputScale::None : inst().omod);
    return isBFloat(type) ? encodeBFloat(result) : bitsOf(finish(result, inst(), mode));
}

IrU32 TranslationContext::encodeBFloat(IrF32 result) {
    const IrRuleScope scope(builder, {});
    const IrBool staysInfinite = std::exchange(infinityAllowed, std::nullopt).value_or(constant(false));
    if (inst().clamp) result = clampToUnit(result, mode.clampsNansToZero);
    return narrowToShort(result, SmallFloat::BF16, mode.saturatesHalves, staysInfinite);
}

IrU64 TranslationContext::encode(IrF64 result) { return bitsOf(finish(result, inst(), mode)); }

IrU32 TranslationContext::encodeHalf(IrF32 result, RdnaOutputScale scale) {
    IrU32 bits = narrowToHalf(result, mode.f64);
    const IrBool staysInfinite = std::exchange(infinityAllowed, std::nullopt).value_or(constant(false));
    if (mode.saturatesHalves) bits = saturateHalf(bits, staysInfinite);

    const bool scales = scale != RdnaOutputScale::None && mode.scalesF64;
    if (!scales && !inst().clamp) return bits;
    const IrFloatRule rule = ignoringDenormals(mode.f64);
    const IrRuleScope scope(builder, rule);
    IrF32 value = widenHalf(bits, IrDenormals::Keep, rule.nans == IrNans::Unchanged);
    if (scales) value = scaleOutput(value, scale, rule.rounding, smallestNormalHalf);
    if (inst().clamp) value = clampToUnit(value, mode.clampsNansToZero);
    const IrU32 finished = narrowToHalf(value, rule);
    return mode.saturatesHalves ? saturateHalf(finished, isInfiniteHalf(bits)) : finished;
}

} // namespace wavelift
