// Compilers use a 64-bit multiply-add for 32-bit indices, with whatever happens to be in the high half.
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

using enum IrOpcode;

/// Whether the low half of the result depends only on the low halves of the arguments.
bool isNarrowable(const IrFunction& function, const IrInst& inst) {
    if (inst.type != IrType::I64) return false;
    if (inst.op == Shl) return function.constantBits(inst.args[1]).value_or(32) < 32;
    return inst.op == Add || inst.op == Sub || inst.op == Mul || inst.op == And || inst.op == Or || inst.op == Xor ||
           inst.op == Select;
}

} // namespace

void narrowIntegers(IrFunction& function) {
    std::vector<bool> needsAll(function.values.size(), false);
    std::vector<IrValue> work;
    function.forEachValue([&](IrValue value) {
        if (function[value].op != Low && !isNarrowable(function, function[value])) work.push_back(value);
    });
    while (!work.empty()) {
        const IrValue user = work.back();
        work.pop_back();
        for (const IrValue argument : function[user].args) {
            if (!needsAll[argument] && isNarrowable(function, function[argument])) work.push_back(argument);
            needsAll[argument] = true;
        }
    }

    IrRewriter rewriter(function);
    rewriter.run([&](IrValue value) {
        const IrInst& inst = function[value];
        if (needsAll[value] || !isNarrowable(function, inst)) return value;
        std::vector<IrValue> args = inst.args;
        for (IrValue& argument : args)
            if (function[argument].type == IrType::I64) argument = rewriter.emit(Low, IrType::I32, {argument});
        return rewriter.emit(ZExt, IrType::I64, {rewriter.emit(inst.op, IrType::I32, std::move(args))});
    });
}

} // namespace wavelift
