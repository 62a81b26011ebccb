// The helpers with which compilers build a correctly rounded division. The manuals' pseudocode is not what the
// hardware does; these are the rules that rocjitsu measured on gfx1100 and gfx1201.
#include "Interpreter/LaneOperation.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

/// The power of two by which operands move away from the ends of the range.
template <GuestFloat F>
constexpr int lift = sizeof(F) == 4 ? 64 : 128;

/// The flag says that only one operand is scaled, so that the quotient must be scaled back.
template <GuestFloat F>
Flagged<F> scaleOperand(const auto& fp, F operand, F denominator, F numerator) {
    constexpr int farApart = sizeof(F) == 4 ? 96 : 768;
    const int gap = numerator.exponentField() - denominator.exponentField();
    const bool hugeQuotient = gap >= farApart;
    const bool tinyQuotient = gap <= -farApart;
    const bool hugeDenominator = denominator.exponentField() >= 2 * F::bias - 1;
    const bool anyTiny =
        denominator.exponentField() == 0 || numerator.exponentField() <= static_cast<int>(F::format.fractionBits) + 1;

    int denominatorPower = 0;
    int numeratorPower = 0;
    if (hugeQuotient)
        denominatorPower = lift<F>;
    else if (tinyQuotient && hugeDenominator)
        denominatorPower = -lift<F>;
    else if (tinyQuotient)
        numeratorPower = lift<F>;
    else if (hugeDenominator)
        denominatorPower = numeratorPower = -lift<F>;
    else if (anyTiny)
        denominatorPower = numeratorPower = lift<F>;

    F result = fp.ldexp(operand, operand.bits == denominator.bits ? denominatorPower : numeratorPower);
    if (operand.isNan()) result = operand;
    if (denominator.isZero() || numerator.isZero()) result = F{F::defaultNan};
    return {result, hugeQuotient || tinyQuotient};
}

template <GuestFloat F>
F fmaAndScaleBack(const auto& fp, F a, F b, F quotient, bool wasScaled) {
    const int power = quotient.exponentField() > F::bias ? lift<F> : -lift<F>;
    return fp.fma(a, b, quotient, wasScaled ? power : 0);
}

/// The special cases. Host arithmetic leaves those that depend on MODE in doubt.
template <GuestFloat F, class Arithmetic>
F fixUp(const Arithmetic& fp, F quotient, F denominator, F numerator) {
    constexpr F invalid{F::defaultNan};
    const auto sign = denominator.sign() ^ numerator.sign();
    if (numerator.isNan()) return fp.propagate(numerator);
    if (denominator.isNan()) return fp.propagate(denominator);
    if (denominator.isZero() && numerator.isZero()) return invalid;
    if (denominator.isInfinite() && numerator.isInfinite()) return invalid;
    if (denominator.isZero() || numerator.isInfinite()) return F::from(sign | F::infinity);
    if (denominator.isInfinite() || numerator.isZero()) return F::from(sign);

    constexpr int belowEveryDenormal = -F::bias - static_cast<int>(F::format.fractionBits);
    const bool underflows =
        sizeof(F) > 2 && numerator.exponentField() - denominator.exponentField() < belowEveryDenormal;
    if (!underflows && quotient.isFinite()) return F::from(sign | quotient.magnitude());
    if constexpr (Arithmetic::isExact)
        return F::from(soft::round(F::format, fp.template rules<F>(), sign != 0, 1, (underflows ? -4 : 4) * F::bias));
    else
        return invalid;
}

// Sources taken as bits are those that are never flushed.
template <GuestFloat F>
void addFixUp(LaneRows row, RdnaOpcode fixup) {
    row({fixup}, [](const auto& fp, typename F::Bits quotient, F denominator, F numerator) {
        return fixUp(fp, F{quotient}, denominator, numerator);
    });
}

template <GuestFloat F>
void addScaling(LaneRows row, RdnaOpcode scale, RdnaOpcode fmas) {
    using Bits = typename F::Bits;
    row({scale}, [](const auto& fp, F operand, F denominator, F numerator) {
        return scaleOperand(fp, operand, denominator, numerator);
    });
    row({fmas}, [](const auto& fp, Bits a, Bits b, Bits quotient, bool wasScaled) {
        return fmaAndScaleBack(fp, F{a}, F{b}, F{quotient}, wasScaled);
    });
}

} // namespace

void addDivision(OpcodeTable& table) {
    addScaling<F32>({table}, V_DIV_SCALE_F32, V_DIV_FMAS_F32);
    addScaling<F64>({table}, V_DIV_SCALE_F64, V_DIV_FMAS_F64);
    addFixUp<F16>({table}, V_DIV_FIXUP_F16);
    addFixUp<F32>({table}, V_DIV_FIXUP_F32);
    addFixUp<F64>({table}, V_DIV_FIXUP_F64);
}

} // namespace wavelift::interpreter
