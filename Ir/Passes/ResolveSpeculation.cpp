// Makes the fast or the careful variant of a function that has guards.
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

using enum IrOpcode;

IrValue isNan(IrRewriter& rewriter, IrValue value) {
    const IrFloatRule anyMode{.inputs = IrDenormals::Either, .results = IrDenormals::Either};
    return rewriter.emit(FCmp, IrType::Bool, {value, value}, orderUnordered, anyMode);
}

// Each argument gives way to a zero when a NaN comes before it, which leaves the host no choice to make.
IrValue spellOutNanRule(IrRewriter& rewriter, const IrInst& inst) {
    IrFloatRule rule = inst.rule;
    rule.nans = IrNans::Unobserved;
    std::vector<IrValue> args = inst.args;
    const auto yieldTo = [&](IrValue earlier, IrValue& argument) {
        argument = rewriter.emit(Select, inst.type,
                                 {isNan(rewriter, earlier), rewriter.function.constant(inst.type, 0), argument});
    };
    if (inst.op == Fma) yieldTo(rewriter.emit(FMul, inst.type, {args[0], args[1]}, 0, rule), args[2]);
    if (inst.op == Ldexp) args.pop_back();
    if (args.size() > 1) yieldTo(args[0], args[1]);

    rule.nans = IrNans::OneQuieted;
    IrValue result = rewriter.emit(inst.op, inst.type, inst.op == Ldexp ? inst.args : args, 0, rule);
    if (inst.rule.nans == IrNans::Unchanged)
        for (const IrValue argument : args)
            result = rewriter.emit(Select, inst.type, {isNan(rewriter, argument), argument, result});
    return result;
}

// A minimum or maximum is used only where a guard has shown that its arguments are numbers, so it is one too.
bool isNumber(const IrFunction& function, IrValue value, unsigned depth = 0) {
    const IrInst& inst = function[value];
    if (inst.op == Select && depth < 3)
        return isNumber(function, inst.args[1], depth + 1) && isNumber(function, inst.args[2], depth + 1);
    return inst.op == FMin || inst.op == FMax || inst.op == SToF || inst.op == UToF;
}

IrValue makeFast(IrFunction& function, IrValue value) {
    IrInst& inst = function[value];
    if (inst.choosesNan()) inst.rule.nans = IrNans::Unobserved;
    if (inst.op == FCmp && inst.immediate == orderUnordered && isNumber(function, inst.args[0]) &&
        isNumber(function, inst.args[1]))
        return function.constant(IrType::Bool, 0);
    return inst.op == SelectRare ? inst.args[2] : value;
}

} // namespace

void resolveSpeculation(IrFunction& function, IrVariant variant) {
    IrRewriter rewriter(function);
    rewriter.run([&](IrValue value) {
        IrInst& inst = function[value];
        if (variant == IrVariant::Fast) return makeFast(function, value);
        if (inst.op == SelectRare) inst.op = Select;
        return inst.op == Guard ? irNone : inst.choosesNan() ? spellOutNanRule(rewriter, inst) : value;
    });
    removeDeadCode(function);
}

} // namespace wavelift
