// Makes the fast or the careful variant of a function that has guards.
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

using enum IrOpcode;

IrValue spellOutNanRule(IrRewriter& rewriter, const IrInst& inst) {
    IrFunction& function = rewriter.function;
    const bool isDouble = inst.type == IrType::F64;
    const IrType bitsType = isDouble ? IrType::I64 : IrType::I32;
    const u64 quietBit = u64{1} << (isDouble ? 51 : 22);
    IrFloatRule plain = inst.rule;
    plain.nans = IrNans::Unobserved;
    const auto test = [&](IrValue value, unsigned orders) {
        const IrFloatRule anyMode{.inputs = IrDenormals::Either, .results = IrDenormals::Either};
        return rewriter.emit(FCmp, IrType::Bool, {value, value}, orders, anyMode);
    };

    IrValue nan = function.constant(inst.type, ~(quietBit - 1));
    for (size_t index = inst.args.size(); index-- > 0;) {
        const IrValue argument = inst.args[index];
        if (!isFloat(function[argument].type)) continue;
        IrValue isChosen = test(argument, orderUnordered);
        if (index == 2) {
            const IrValue product = rewriter.emit(FMul, inst.type, {inst.args[0], inst.args[1]}, 0, plain);
            isChosen = rewriter.emit(And, IrType::Bool, {isChosen, test(product, orderEqual)});
        }
        nan = rewriter.emit(Select, inst.type, {isChosen, argument, nan});
    }
    if (inst.rule.nans == IrNans::Quieted) {
        const IrValue bits = rewriter.emit(BitCast, bitsType, {nan});
        nan = rewriter.emit(BitCast, inst.type,
                            {rewriter.emit(Or, bitsType, {bits, function.constant(bitsType, quietBit)})});
    }
    const IrValue result = rewriter.emit(inst.op, inst.type, inst.args, 0, plain);
    return rewriter.emit(Select, inst.type, {test(result, orderUnordered), nan, result});
}

} // namespace

void resolveSpeculation(IrFunction& function, IrVariant variant) {
    IrRewriter rewriter(function);
    rewriter.run([&](IrValue value) {
        IrInst& inst = function[value];
        if (variant == IrVariant::Fast) {
            if (inst.choosesNan()) inst.rule.nans = IrNans::Unobserved;
            return inst.op == SelectRare ? inst.args[2] : value;
        }
        if (inst.op == SelectRare) inst.op = Select;
        return inst.op == Guard ? irNone : inst.choosesNan() ? spellOutNanRule(rewriter, inst) : value;
    });
    removeDeadCode(function);
}

} // namespace wavelift
