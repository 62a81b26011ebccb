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
           inst.op == Select || inst.op == Pack;
}

enum class Need : u8 { Nothing, LowHalf, All };

std::vector<Need> findNeeds(const IrFunction& function) {
    std::vector<Need> needs(function.values.size(), Need::Nothing);
    std::vector<IrValue> work;
    const auto raise = [&](IrValue value, Need need) {
        if (!isNarrowable(function, function[value])) need = Need::All;
        if (needs[value] >= need) return;
        needs[value] = need;
        work.push_back(value);
    };
    function.forEachValue([&](IrValue value) {
        if (info(function[value].op).effect >= IrEffect::Reads) raise(value, Need::All);
    });
    while (!work.empty()) {
        const IrInst& user = function[work.back()];
        const Need need = user.op == Low ? Need::LowHalf : needs[work.back()];
        work.pop_back();
        const size_t count = user.op == Pack && need == Need::LowHalf ? 1 : user.args.size();
        for (const IrValue argument : std::span(user.args).first(count)) raise(argument, need);
    }
    return needs;
}

} // namespace

void narrowIntegers(IrFunction& function) {
    const std::vector<Need> needs = findNeeds(function);
    IrRewriter rewriter(function);
    rewriter.run([&](IrValue value) {
        const IrInst& inst = function[value];
        if (needs[value] != Need::LowHalf) return value;
        if (inst.op == Pack) return rewriter.emit(ZExt, IrType::I64, {inst.args[0]});
        std::vector<IrValue> args = inst.args;
        for (IrValue& argument : args)
            if (function[argument].type == IrType::I64) argument = rewriter.emit(Low, IrType::I32, {argument});
        return rewriter.emit(ZExt, IrType::I64, {rewriter.emit(inst.op, IrType::I32, std::move(args))});
    });
}

} // namespace wavelift
