// Guests keep masks in integer registers. This redoes their logic on masks, which hosts keep in mask registers and
// which later passes can reason about; an integer is made only where one is really read.
#include "Ir/Analysis/Marking.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum IrOpcode;

class MaskPromoter {
public:
    explicit MaskPromoter(IrFunction& function)
        : function(function), inserter(function), fromBallot(function.values.size(), false),
          wanted(function.values.size(), false), masks(function.values.size(), irNone) {}

    void run() {
        findBallotLogic();
        std::vector<IrValue> order;
        function.forEachValue([&](IrValue value) { order.push_back(value); });
        findWanted(order);

        for (const IrValue value : order)
            if (wanted[value] && function[value].op == Phi)
                masks[value] = inserter.phi(function[value].block, IrType::Bool);
        for (const IrValue value : order) promote(value);
        for (const IrValue value : order) {
            if (!wanted[value] || function[value].op != Phi) continue;
            for (const IrValue argument : function[value].args) {
                const IrValue mask = maskOf(argument);
                function[masks[value]].args.push_back(mask);
            }
        }
        inserter.commit();
        replacements.apply(function);
    }

private:
    /// The arguments that would become masks with this value.
    std::span<const IrValue> maskArguments(const IrInst& inst) const {
        if (inst.op == Select) return std::span(inst.args).subspan(1);
        if (inst.op == And || inst.op == Or || inst.op == Xor || inst.op == Phi) return inst.args;
        return {};
    }

    bool readsAsMask(const IrInst& inst) const {
        if (inst.op == Unballot) return fromBallot[inst.args[0]];
        return inst.op == Eq && fromBallot[inst.args[0]] && function.constantBits(inst.args[1]) == 0;
    }

    void findBallotLogic() {
        spreadMarks(function, fromBallot, [&](const IrInst& inst) {
            if (inst.varying || !isInteger(inst.type) || bitWidth(inst.type) != function.laneCount) return false;
            return inst.op == Ballot ||
                   std::ranges::any_of(maskArguments(inst), [&](IrValue a) { return fromBallot[a]; });
        });
    }

    void findWanted(const std::vector<IrValue>& order) {
        std::vector<IrValue> work;
        for (const IrValue value : order)
            if (readsAsMask(function[value])) work.push_back(function[value].args[0]);
        while (!work.empty()) {
            const IrValue value = work.back();
            work.pop_back();
            if (wanted[value] || !fromBallot[value]) continue;
            wanted[value] = true;
            for (const IrValue argument : maskArguments(function[value])) work.push_back(argument);
        }
    }

    IrValue maskOf(IrValue value) {
        if (masks[value] == irNone) masks[value] = inserter.after(value, Unballot, IrType::Bool, {value});
        return masks[value];
    }

    void promote(IrValue value) {
        const IrInst& inst = function[value];
        if (readsAsMask(inst)) {
            IrValue result = masks[inst.args[0]];
            if (inst.op == Eq) {
                const IrValue any = inserter.after(value, AnyLane, IrType::Bool, {result});
                result = inserter.after(value, Xor, IrType::Bool, {any, function.constant(IrType::Bool, 1)});
            }
            replacements.set(value, result);
        }
        if (!wanted[value]) return;
        if (inst.op == Ballot) {
            masks[value] = inst.args[0];
            return;
        }
        if (inst.op != Phi) {
            std::vector<IrValue> args;
            if (inst.op == Select) args.push_back(inst.args[0]);
            for (const IrValue argument : maskArguments(inst)) args.push_back(maskOf(argument));
            masks[value] = inserter.after(value, inst.op, IrType::Bool, std::move(args));
        }
        replacements.set(value, inserter.after(value, Ballot, inst.type, {masks[value]}));
    }

    IrFunction& function;
    IrInserter inserter;
    IrReplacements replacements;
    std::vector<bool> fromBallot;
    std::vector<bool> wanted;
    std::vector<IrValue> masks;
};

} // namespace

void promoteMasks(IrFunction& function) { MaskPromoter(function).run(); }

} // namespace wavelift
