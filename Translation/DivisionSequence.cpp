// With N and D the operands after v_div_scale, the sequence is:
//
//   R = rcp(D), then R += (1 - D * R) * R, once for f32 and twice for f64
//   Q = N * R, then for f32 Q += (N - D * Q) * R
//   v_div_fmas gives Q + (N - D * Q) * R, scaled back, and v_div_fixup handles zeros, infinities and NaNs
//
// Our rcp is correctly rounded, so with p significant bits its error e is below 2^-p. A refinement gives
// (1 - e^2) / D, and 1 / D is at least 2^-2p from any tie, relatively, so R stays as it is. One correction of Q with
// such an R is correctly rounded (Brisebarre, Muller and Raina, IEEE Transactions on Computers 53(8), theorem 1), and a
// second changes nothing. The scaling keeps every remainder exact.
#include "Translation/DivisionSequence.hpp"

namespace wavelift {
namespace {

using enum IrOpcode;
using enum RdnaOpcode;

class Matcher {
public:
    Matcher(TranslationContext& context, IrValue denominator, IrValue numerator)
        : context(context), function(context.builder.function), exec(context.exec().value), denominator(denominator),
          numerator(numerator), isWide(function[numerator].type == IrType::F64),
          rule(isWide ? context.mode.f64 : context.mode.f32) {}

    bool matches(IrValue quotient) {
        const Origin* last = originOf(quotient, isWide ? V_DIV_FMAS_F64 : V_DIV_FMAS_F32);
        if (last == nullptr || rule.rounding != IrRounding::NearestEven || last->rule != rule) return false;
        const auto [remainder, reciprocal, estimate, mask] = last->sources;
        return isScaleMask(mask) && isReciprocal(reciprocal, isWide ? 2 : 1) &&
               isRemainder(remainder, estimate, true) && isEstimate(estimate, reciprocal, isWide ? 0 : 1);
    }

private:
    using Origin = TranslationContext::Origin;

    /// The same bits in active lanes, from before they were written to a register.
    IrValue unwrap(IrValue value) const {
        while (true) {
            const IrInst& inst = function[value];
            if (inst.op == BitCast) {
                value = inst.args[0];
            } else if (inst.op == Select && inst.args[0] == exec) {
                value = inst.args[1];
            } else if (inst.op == Pack) {
                const IrInst& lowHalf = function[unwrap(inst.args[0])];
                const IrInst& highHalf = function[unwrap(inst.args[1])];
                if (lowHalf.op != Low || highHalf.op != High || lowHalf.args != highHalf.args) return value;
                value = lowHalf.args[0];
            } else {
                return value;
            }
        }
    }

    bool same(IrValue a, IrValue b) const {
        a = unwrap(a);
        b = unwrap(b);
        if (a == b) return true;
        const IrInst& first = function[a];
        const IrInst& second = function[b];
        if (first.op != second.op || (first.op != FNeg && first.op != FAbs && first.op != Pack)) return false;
        return same(first.args.front(), second.args.front()) &&
               (first.op != Pack || same(first.args.back(), second.args.back()));
    }

    const Origin* originOf(IrValue value, RdnaOpcode opcode) const {
        const auto entry = context.origins.find(unwrap(value));
        return entry != context.origins.end() && entry->second.opcode == opcode ? &entry->second : nullptr;
    }

    bool scales(IrValue result, IrValue operand) const {
        const Origin* origin = originOf(result, isWide ? V_DIV_SCALE_F64 : V_DIV_SCALE_F32);
        return origin != nullptr && origin->rule == rule && same(origin->sources[0], operand) &&
               same(origin->sources[1], denominator) && same(origin->sources[2], numerator);
    }

    /// Both v_div_scale instructions give the same mask.
    bool isScaleMask(IrValue mask) const {
        if (function[mask].op != Unballot) return false;
        const IrInst& bits = function[unwrap(function[mask].args[0])];
        if (bits.op != Ballot) return false;
        const IrInst& active = function[bits.args[0]];
        return active.op == And && active.args[1] == exec &&
               (scales(active.args[0], numerator) || scales(active.args[0], denominator));
    }

    /// Whether it is that op, rounded to nearest with denormals kept, and `accepts` its factors in either order.
    template <class Accepts>
    bool isStep(IrValue value, IrOpcode op, Accepts accepts) const {
        const IrInst& inst = function[unwrap(value)];
        if (inst.op != op || inst.rule != IrFloatRule{.nans = inst.rule.nans}) return false;
        if (inst.type != (isWide ? IrType::F64 : IrType::F32)) return false;
        return accepts(inst.args[0], inst.args[1], inst.args.back()) ||
               accepts(inst.args[1], inst.args[0], inst.args.back());
    }

    /// N - D * factor, or 1 - D * factor.
    bool isRemainder(IrValue value, IrValue factor, bool ofNumerator) const {
        const u64 one = isWide ? std::bit_cast<u64>(1.0) : std::bit_cast<u32>(1.0F);
        return isStep(value, Fma, [&](IrValue negated, IrValue other, IrValue addend) {
            const IrInst& negation = function[unwrap(negated)];
            return negation.op == FNeg && scales(negation.args[0], denominator) && same(other, factor) &&
                   (ofNumerator ? scales(addend, numerator) : function.constantBits(unwrap(addend)) == one);
        });
    }

    bool isReciprocal(IrValue value, unsigned refinements) const {
        if (refinements == 0) {
            const Origin* origin = originOf(value, isWide ? V_RCP_F64 : V_RCP_F32);
            return origin != nullptr && scales(origin->sources[0], denominator);
        }
        return isStep(value, Fma, [&](IrValue error, IrValue factor, IrValue before) {
            return same(factor, before) && isRemainder(error, before, false) && isReciprocal(before, refinements - 1);
        });
    }

    bool isEstimate(IrValue value, IrValue reciprocal, unsigned corrections) const {
        if (corrections == 0)
            return isStep(value, FMul, [&](IrValue scaled, IrValue factor, IrValue) {
                return scales(scaled, numerator) && same(factor, reciprocal);
            });
        return isStep(value, Fma, [&](IrValue remainder, IrValue factor, IrValue before) {
            return same(factor, reciprocal) && isRemainder(remainder, before, true) &&
                   isEstimate(before, reciprocal, corrections - 1);
        });
    }

    const TranslationContext& context;
    const IrFunction& function;
    IrValue exec;
    IrValue denominator;
    IrValue numerator;
    bool isWide;
    IrFloatRule rule;
};

} // namespace

bool endsDivisionSequence(TranslationContext& context, IrValue quotient, IrValue denominator, IrValue numerator) {
    return Matcher(context, denominator, numerator).matches(quotient);
}

} // namespace wavelift
