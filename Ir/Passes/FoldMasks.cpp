// Restoring the active lanes after a branch computes a mask that the function already has. This finds it.
#include "Ir/Analysis/LaneMasks.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {

void foldMasks(IrFunction& function) {
    const IrValue no = function.constant(IrType::Bool, 0);
    const IrValue yes = function.constant(IrType::Bool, 1);
    const IrDominators dominators(function);
    const IrLaneMasks masks(function, dominators);
    std::unordered_map<Formula, IrValue> latest{{Bdd::never, no}, {Bdd::always, yes}};
    IrReplacements replacements;
    function.forEachValue([&](IrValue value) {
        const IrInst& inst = function[value];
        if (inst.type != IrType::Bool) return;
        IrValue& same = latest.try_emplace(masks.formula(value), value).first->second;
        const IrInst& other = function[same];
        const bool isAvailable = other.isConstant() || dominators.dominates(other.block, inst.block);
        if (same != value && isAvailable && (inst.varying || !other.varying))
            replacements.set(value, same);
        else
            same = value;
    });
    replacements.apply(function);
}

} // namespace wavelift
