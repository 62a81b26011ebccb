#include "Ir/Analysis/LaneMasks.hpp"

#include <algorithm>

namespace wavelift {

using enum IrOpcode;

IrLaneMasks::IrLaneMasks(const IrFunction& function, const IrDominators& dominators)
    : function(function), dominators(dominators), places(function.values.size(), 0), valueAt{irNone},
      formulas(function.values.size(), Bdd::always) {
    const auto number = [this](IrValue value) {
        places[value] = valueAt.size();
        valueAt.push_back(value);
    };
    for (IrValue value = 0; value < function.values.size(); ++value) {
        const IrInst& inst = function[value];
        if (!inst.isConstant()) continue;
        number(value);
        if (inst.type != IrType::Bool) continue;
        formulas[value] = inst.varying ? bdd.variable(places[value]) : inst.immediate != 0 ? Bdd::always : Bdd::never;
    }
    function.forEachValue(number);
    computeFormulas();
}

// Walks forwards, and goes back to a loop's header whenever a back edge breaks what was assumed there.
void IrLaneMasks::computeFormulas() {
    size_t budget = 64 * function.blocks.size() + 4096;
    bool revisiting = false;
    for (IrBlockId block = 0; block < function.blocks.size();) {
        if (!assumeNothing && budget-- == 0) {
            assumeNothing = true;
            block = 0;
        }
        for (const IrValue phi : function.blocks[block].phis) {
            if (function[phi].type != IrType::Bool) continue;
            if (!revisiting) assumptions[phi] = {};
            formulas[phi] = formulaOfPhi(phi);
        }
        for (const IrValue value : function.blocks[block].insts)
            if (function[value].type == IrType::Bool) formulas[value] = formulaOfInst(value);

        IrBlockId next = block + 1;
        for (const IrBlockId successor : function.blocks[block].successors)
            if (successor <= block && weakenAssumptions(block, successor)) next = std::min(next, successor);
        revisiting = next <= block;
        block = next;
    }
}

Formula IrLaneMasks::formulaOfInst(IrValue value) {
    const IrInst& inst = function[value];
    const auto argument = [&](unsigned index) { return formulas[inst.args[index]]; };
    Formula result = Bdd::never;
    switch (inst.op) {
    case And: result = bdd.both(argument(0), argument(1)); break;
    case Or: result = bdd.either(argument(0), argument(1)); break;
    case Xor: result = bdd.choose(argument(0), bdd.negate(argument(1)), argument(1)); break;
    case Select: result = bdd.choose(argument(0), argument(1), argument(2)); break;
    default: return bdd.variable(places[value]);
    }
    return bdd.isLarge(result) ? bdd.variable(places[value]) : result;
}

// The lanes that a phi's argument may hold, in terms of what is computed before all paths to the phi part.
Formula IrLaneMasks::outsideLanes(IrBlockId block, IrValue argument) {
    return bdd.forgetAfter(formulas[argument], places[function.blocks[dominators.immediate(block)].insts.back()]);
}

Formula IrLaneMasks::formulaOfPhi(IrValue phi) {
    const IrInst& inst = function[phi];
    const Formula opaque = bdd.variable(places[phi]);
    if (assumeNothing) return opaque;
    Assumption& assumption = assumptions[phi];
    std::optional<Formula> common;
    Formula bound = assumption.extra;
    for (size_t index = 0; index < inst.args.size(); ++index) {
        if (function.blocks[inst.block].predecessors[index] >= inst.block) continue;
        const IrValue argument = inst.args[index];
        assumption.varies |= common && *common != formulas[argument];
        common = formulas[argument];
        bound = bdd.either(bound, outsideLanes(inst.block, argument));
        if (bdd.isLarge(bound)) bound = Bdd::always;
    }
    return assumption.varies ? bdd.both(opaque, bound) : *common;
}

bool IrLaneMasks::weakenAssumptions(IrBlockId latch, IrBlockId header) {
    if (assumeNothing) return false;
    const unsigned index = function.predecessorIndex(latch, header);
    bool weakened = false;
    for (const IrValue phi : function.blocks[header].phis) {
        if (function[phi].type != IrType::Bool) continue;
        Assumption& assumption = assumptions[phi];
        const IrValue argument = function[phi].args[index];
        if (!assumption.varies) {
            if (formulas[argument] == formulas[phi]) continue;
            assumption.varies = weakened = true;
        }
        const Formula lanes = outsideLanes(header, argument);
        if (bdd.implies(lanes, outsideLanes(header, phi))) continue;
        assumption.extra = bdd.either(assumption.extra, lanes);
        if (bdd.isLarge(assumption.extra)) assumption.extra = Bdd::always;
        weakened = true;
    }
    return weakened;
}

void IrLaneMasks::computeDemand() {
    demands.assign(function.values.size(), Bdd::never);
    std::vector<bool> stale(valueAt.size(), true);
    // Deeply nested loops would take a round for each level.
    constexpr unsigned exactRounds = 8;
    unsigned round = 0;
    for (bool again = true; again; ++round) {
        again = false;
        for (u32 place = valueAt.size() - 1; place > 0; --place) {
            if (!stale[place]) continue;
            stale[place] = false;
            const IrValue user = valueAt[place];
            for (unsigned index = 0; index < function[user].args.size(); ++index) {
                const IrValue argument = function[user].args[index];
                const IrInst& definition = function[argument];
                if (definition.isConstant() || demands[argument] == Bdd::always) continue;
                // A block's phis happen at once.
                const IrValue last = definition.op == Phi ? function.blocks[definition.block].phis.back() : argument;
                Formula wanted = bdd.either(demands[argument], bdd.forgetAfter(demandOfUse(user, index), places[last]));
                if (bdd.isLarge(wanted)) wanted = Bdd::always;
                if (wanted == demands[argument]) continue;
                demands[argument] = round < exactRounds ? wanted : Bdd::always;
                stale[places[argument]] = true;
                again |= places[argument] >= place;
            }
        }
    }
}

Formula IrLaneMasks::demandOfUse(IrValue user, unsigned index) {
    const IrInst& inst = function[user];
    const Formula wanted = demands[user];
    const auto whole = [&] { return wanted == Bdd::never ? Bdd::never : Bdd::always; };
    switch (inst.op) {
    case Phi: return demandOnEdge(user, index);
    case Select:
        if (index == 0) return wanted;
        return bdd.both(wanted, index == 1 ? formulas[inst.args[0]] : bdd.negate(formulas[inst.args[0]]));
    case And: {
        // Only one side may lean on the other. The later one is the comparison, and the earlier one the active lanes.
        const IrValue other = inst.args[1 - index];
        const bool leans = inst.type == IrType::Bool && places[other] < places[inst.args[index]];
        return leans ? bdd.both(wanted, formulas[other]) : wanted;
    }
    case Shuffle: return index == 0 ? wanted : whole();
    case Ballot:
    case Unballot:
    case AnyLane:
    case ReadLane: return whole();
    case Load:
    case Store:
    case Atomic: {
        // A load at a uniform address promises its data even to inactive lanes.
        const bool needsAll = index == 1 || (inst.op == Load && !inst.varying);
        return needsAll ? Bdd::always : formulas[inst.args[1]];
    }
    case StoreShaped: return index > 5 ? formulas[inst.args[1]] : Bdd::always;
    default: return isPure(inst.op) ? wanted : Bdd::always;
    }
}

Formula IrLaneMasks::demandOnEdge(IrValue phi, unsigned index) {
    const IrBlockId block = function[phi].block;
    const Formula wanted = bdd.substitute(demands[phi], places[function.blocks[block].phis[0]],
                                          [&](u32 place) { return formulas[function[valueAt[place]].args[index]]; });
    if (bdd.isLarge(wanted)) return Bdd::always;

    // On the way that a branch takes when a mask is empty, no lane is in that mask.
    const IrBlockId from = function.blocks[block].predecessors[index];
    const IrInst& branch = function.terminator(from);
    if (branch.op != Branch || function.blocks[from].successors[1] != block) return wanted;
    const IrInst& test = function[branch.args[0]];
    if (test.op != AnyLane || test.args.size() != 1) return wanted;
    return bdd.both(wanted, bdd.negate(formulas[test.args[0]]));
}

} // namespace wavelift
