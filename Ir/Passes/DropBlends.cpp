// A write to the active lanes selects between the new and the old value. Most are read only by lanes that took the new.
#include "Ir/Analysis/LaneMasks.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

using enum IrOpcode;

/// A simpler value that equals this one in the given lanes.
IrValue lookThrough(const IrFunction& function, IrLaneMasks& masks, IrValue value, Formula lanes, bool throughAnd) {
    const auto within = [&](IrValue mask) { return masks.bdd.implies(lanes, masks.formula(mask)); };
    for (unsigned steps = 0; steps < 64; ++steps) {
        const IrInst& inst = function[value];
        if (inst.op == Select && within(inst.args[0]))
            value = inst.args[1];
        else if (inst.op == Select && masks.bdd.both(lanes, masks.formula(inst.args[0])) == Bdd::never)
            value = inst.args[2];
        else if (throughAnd && inst.op == And && (within(inst.args[0]) || within(inst.args[1])))
            value = inst.args[within(inst.args[0]) ? 1 : 0];
        else
            break;
    }
    return value;
}

} // namespace

void dropBlends(IrFunction& function) {
    const IrDominators dominators(function);
    IrLaneMasks masks(function, dominators);
    masks.computeDemand();

    // The analysis describes the function as it is, so nothing changes until every use has been looked at.
    struct Change {
        IrValue user;
        unsigned index;
        IrValue value; // irNone if no lane matters
    };
    std::vector<Change> changes;
    function.forEachValue([&](IrValue user) {
        const IrInst& inst = function[user];
        for (unsigned index = 0; index < inst.args.size(); ++index) {
            const IrInst& argument = function[inst.args[index]];
            // Logic on masks keeps its form, from which later passes learn how the masks nest.
            const bool throughAnd =
                argument.type == IrType::Bool && inst.op != And && inst.op != Or && inst.op != Xor && inst.op != Phi;
            if (inst.op != Phi && argument.op != Select && !(throughAnd && argument.op == And)) continue;
            const Formula lanes = masks.demandOfUse(user, index);
            const IrValue value =
                lanes == Bdd::never ? irNone : lookThrough(function, masks, inst.args[index], lanes, throughAnd);
            if (value != inst.args[index] && (value != irNone || argument.type != IrType::Bool))
                changes.push_back({user, index, value});
        }
    });
    for (const auto [user, index, value] : changes) {
        IrValue& argument = function[user].args[index];
        argument = value != irNone ? value : function.constant(function[argument].type, 0);
    }
    removeDeadCode(function);
}

} // namespace wavelift
