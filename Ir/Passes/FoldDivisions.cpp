// Compilers write a / b as ldexp(mant(a) * (1 / mant(b)), exp(a) - exp(b)), to keep the reciprocal in range. Scaling by
// a power of two does not change how a normal number rounds, so this is a * (1 / b) unless b, its reciprocal or the
// result is denormal. Zeros, infinities and NaNs pass through frexp unchanged, and so behave alike in both forms.
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

using enum IrOpcode;

class DivisionFolder {
public:
    explicit DivisionFolder(IrFunction& function) : function(function), rewriter(function) {}

    void run() {
        rewriter.run(
            [this](IrValue value) { return match(value, Ldexp) ? fold(function[value]).value_or(value) : value; });
    }

private:
    /// The instruction, if it has this op, rounds to nearest and flushes nothing.
    const IrInst* match(IrValue value, IrOpcode op) const {
        const IrInst& inst = function[value];
        const bool isPlain = inst.rule.rounding == IrRounding::NearestEven && inst.rule.nans == IrNans::Quieted &&
                             inst.rule.inputs != IrDenormals::Flush && inst.rule.results != IrDenormals::Flush;
        return inst.op == op && isPlain ? &inst : nullptr;
    }

    /// The x of op(x).
    IrValue argumentOf(IrValue value, IrOpcode op) const { return match(value, op) ? function[value].args[0] : irNone; }

    /// The b of 1 / mant(b).
    IrValue divisorOf(IrValue value) const {
        const IrInst* division = match(value, FDiv);
        return division && function.constantBits(division->args[0]) == std::bit_cast<u32>(1.0F)
                   ? argumentOf(division->args[1], FrexpMant)
                   : irNone;
    }

    std::optional<IrValue> fold(const IrInst& scaling) {
        const IrInst* exponent = match(scaling.args[1], Sub);
        const IrValue divisor = exponent ? argumentOf(exponent->args[1], FrexpExp) : irNone;
        if (divisor == irNone || scaling.type != IrType::F32) return std::nullopt;
        const IrValue dividend = argumentOf(exponent->args[0], FrexpExp);
        const IrInst* product = match(scaling.args[0], FMul);
        const bool isReciprocal =
            function.constantBits(exponent->args[0]) == 0 && divisorOf(scaling.args[0]) == divisor;
        const unsigned side = product && divisorOf(product->args[0]) == divisor ? 0 : 1;
        const bool isQuotient = product && dividend != irNone && divisorOf(product->args[side]) == divisor &&
                                argumentOf(product->args[1 - side], FrexpMant) == dividend;
        if (!isReciprocal && !isQuotient) return std::nullopt;

        const auto isDenormal = [&](IrValue value) { return rewriter.emit(IsDenormal, IrType::Bool, {value}); };
        const auto orDenormal = [&](IrValue earlier, IrValue value) {
            return rewriter.emit(Or, IrType::Bool, {earlier, isDenormal(value)});
        };
        IrValue result =
            rewriter.emit(FDiv, IrType::F32, {function.constant(IrType::F32, std::bit_cast<u32>(1.0F)), divisor});
        IrValue differs = orDenormal(isDenormal(divisor), result);
        if (isQuotient) {
            result = rewriter.emit(FMul, IrType::F32, {side == 0 ? result : dividend, side == 0 ? dividend : result});
            differs = orDenormal(differs, result);
        }
        const IrValue scaled = rewriter.emit(Ldexp, IrType::F32, scaling.args, 0, scaling.rule);
        return rewriter.emit(SelectRare, IrType::F32, {differs, scaled, result});
    }

    IrFunction& function;
    IrRewriter rewriter;
};

} // namespace

void foldDivisions(IrFunction& function) { DivisionFolder(function).run(); }

} // namespace wavelift
