// Whether a sum or product is a NaN never depends on which NaN went in. So fast code uses plain host arithmetic, and
// tests a result for NaN only where its bits could be seen. Until then the value is "unchecked".
//
// A failed guard abandons the wave's work since its last checkpoint, and careful code redoes it. Two rules make that
// safe: nothing unchecked is live across a write, and a checkpoint lies between every write and the next guard
// (see PlaceCheckpoints.cpp).
#include "Ir/Analysis/LaneMasks.hpp"
#include "Ir/Analysis/Liveness.hpp"
#include "Ir/Analysis/Marking.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

#include <set>

namespace wavelift {
namespace {

using enum IrOpcode;

IrType floatOfWidth(IrType type) { return bitWidth(type) == 64 ? IrType::F64 : IrType::F32; }

/// Sorts uses of floats into those that pass an unchecked NaN on, those that cannot tell NaNs apart, and the rest.
class NanFlow {
public:
    enum class Use { Passes, Blind, Observes };

    explicit NanFlow(const IrFunction& function)
        : function(function), holdsIntegers(function.values.size(), false), rareOnly(function.values.size(), false) {
        findIntegers();
        findRareOnly();
    }

    Use classify(IrValue user, unsigned index) const {
        const IrInst& inst = function[user];
        if (rareOnly[user] || (inst.op == SelectRare && index == 1)) return Use::Blind;
        switch (inst.op) {
        case FNeg:
        case FAbs:
        case Flush:
        case BitCast: return Use::Passes;
        case Select:
        case SelectRare:
        case Phi: return holdsIntegers[user] ? Use::Observes : Use::Passes;
        case IsDenormal:
        case FCmp:
        case FMin:
        case FMax:
        case FrexpExp:
        case FToS:
        case FToU: return Use::Blind;
        default:
            return info(inst.op).effect == IrEffect::Arithmetic && isFloat(function[inst.args[index]].type)
                       ? Use::Passes
                       : Use::Observes;
        }
    }

    /// Fast code never computes it.
    bool isRareOnly(IrValue value) const { return rareOnly[value]; }

private:
    // Small negative integers look like NaNs, so a value that may be one must be checked before the merge, not after.
    void findIntegers() {
        for (IrValue value = 0; value < function.values.size(); ++value) {
            const IrInst& inst = function[value];
            const unsigned width = bitWidth(inst.type);
            const u64 infinity = width == 64 ? 0x7ff0'0000'0000'0000 : 0x7f80'0000;
            holdsIntegers[value] = inst.op == Const ? (inst.immediate & lowBits(width - 1)) > infinity
                                                    : isInteger(inst.type) && !isMerge(inst) && inst.op != Extract &&
                                                          inst.op != Pack && inst.op != ConstantWord;
        }
        const auto bringsIntegers = [&](IrValue a) { return function[a].type != IrType::Bool && holdsIntegers[a]; };
        spreadMarks(function, holdsIntegers, [&](const IrInst& inst) {
            return isMerge(inst) &&
                   std::ranges::any_of(std::span(inst.args).subspan(inst.op == SelectRare ? 2 : 0), bringsIntegers);
        });
    }

    static bool isMerge(const IrInst& inst) {
        return inst.op == Select || inst.op == SelectRare || inst.op == Phi || inst.op == BitCast;
    }

    // Only within a stretch that no checkpoint can interrupt, since a checkpoint would save such a value.
    void findRareOnly() {
        std::vector<u32> stretches(function.values.size(), 0);
        std::vector<IrValue> order;
        u32 stretch = 1;
        function.forEachValue([&](IrValue value) {
            stretches[value] = stretch;
            stretch += info(function[value].op).effect >= IrEffect::Writes ? 1 : 0;
            order.push_back(value);
            rareOnly[value] = isPure(function[value].op);
        });
        for (const IrBlock& block : function.blocks)
            for (const IrValue phi : block.phis)
                for (const IrValue argument : function[phi].args) rareOnly[argument] = false;
        for (size_t place = order.size(); place-- > 0;) {
            const IrValue user = order[place];
            const IrInst& inst = function[user];
            for (size_t index = 0; index < inst.args.size(); ++index) {
                const bool isRareUse = rareOnly[user] || (inst.op == SelectRare && index == 1);
                if (!isRareUse || stretches[inst.args[index]] != stretches[user]) rareOnly[inst.args[index]] = false;
            }
        }
    }

    const IrFunction& function;
    std::vector<bool> holdsIntegers;
    std::vector<bool> rareOnly;
};

class GuardPlacer {
public:
    explicit GuardPlacer(IrFunction& function)
        : function(function), flow(function), dominators(function), masks(function, dominators),
          liveness(function, [&](IrValue value) { return function[value].type != IrType::Bool; }), rewriter(function),
          uncheckedIn(function.blocks.size()), isLaneSet(function.values.size(), false) {
        masks.computeDemand();
    }

    void run() {
        for (bool changed = true; changed;) {
            changed = false;
            for (IrBlockId block = 0; block < function.blocks.size(); ++block) changed |= walk(block);
        }
        function.forEachValue([&](IrValue value) {
            const IrInst& inst = function[value];
            if (inst.op == AnyLane)
                for (const IrValue argument : inst.args) isLaneSet[argument] = true;
            else if (inst.op == Select || inst.op == Ballot)
                isLaneSet[inst.args[0]] = true;
            else if (inst.type == IrType::Tuple || inst.op == Store || inst.op == StoreShaped)
                isLaneSet[inst.args[1]] = true;
        });
        rewriter.run([this](IrValue value) { return emitChecks(value); },
                     [this] {
                         for (const IrValue phi : function.blocks[rewriter.block].phis)
                             if (isLaneSet[phi]) laneSets.push_back(phi);
                     });
    }

private:
    /// A float that must not be a NaN, or a condition that must be false, in some lanes.
    struct Check {
        IrValue value;
        Formula lanes;
    };

    /// Decides the block's checks. True if more is unchecked on the way into a successor than was thought.
    bool walk(IrBlockId block) {
        const std::vector<IrValue>& insts = function.blocks[block].insts;
        std::unordered_map<IrValue, size_t> lastUses;
        for (size_t index = 0; index < insts.size(); ++index)
            for (const IrValue argument : function[insts[index]].args) lastUses[argument] = index;

        std::set<IrValue> unchecked = uncheckedIn[block];
        for (size_t index = 0; index < insts.size(); ++index) {
            const IrValue value = insts[index];
            const IrInst& inst = function[value];
            checks.erase(value);
            if (flow.isRareOnly(value)) continue;
            if (inst.op == SelectRare) checks[value].push_back({inst.args[0], masks.demand(value)});
            if (inst.writes())
                std::erase_if(unchecked, [&](IrValue live) {
                    const auto use = lastUses.find(live);
                    if (!liveness.isLiveOut(block, live) && (use == lastUses.end() || use->second <= index))
                        return false;
                    checks[value].push_back({live, masks.demand(live)});
                    return true;
                });
            bool isUnchecked = inst.choosesNan();
            for (unsigned argument = 0; argument < inst.args.size(); ++argument)
                isUnchecked |= use(unchecked, value, argument, value);
            if (inst.writes()) unchecked.clear();
            if (isUnchecked) unchecked.insert(value);
        }
        return leave(block, unchecked);
    }

    /// True if the user becomes unchecked itself. A check that it needs goes before `place`.
    bool use(std::set<IrValue>& unchecked, IrValue user, unsigned index, IrValue place) {
        const IrValue value = function[user].args[index];
        if (!unchecked.contains(value)) return false;
        const NanFlow::Use kind = flow.classify(user, index);
        if (kind == NanFlow::Use::Observes) {
            const Formula lanes = masks.demandOfUse(user, index);
            checks[place].push_back({value, lanes});
            if (masks.bdd.implies(masks.demand(value), lanes)) unchecked.erase(value);
        }
        return kind == NanFlow::Use::Passes;
    }

    bool leave(IrBlockId block, std::set<IrValue>& unchecked) {
        bool changed = false;
        for (const IrBlockId successor : function.blocks[block].successors) {
            const unsigned index = function.predecessorIndex(block, successor);
            for (const IrValue phi : function.blocks[successor].phis)
                if (use(unchecked, phi, index, function.blocks[block].insts.back()))
                    changed |= uncheckedIn[successor].insert(phi).second;
            for (const IrValue value : unchecked)
                if (liveness.isLiveIn(successor, value)) changed |= uncheckedIn[successor].insert(value).second;
        }
        return changed;
    }

    /// The narrowest mask at hand that holds the lanes, since the others may hold anything; irNone for all lanes.
    IrValue maskFor(Formula lanes) {
        constexpr size_t reach = 48;
        if (lanes == Bdd::always) return irNone;
        IrValue best = irNone;
        const auto consider = [&](IrValue mask) {
            if (!function[mask].isConstant() && dominators.dominates(function[mask].block, rewriter.block) &&
                masks.bdd.implies(lanes, masks.formula(mask)) &&
                (best == irNone || masks.bdd.implies(masks.formula(mask), masks.formula(best))))
                best = mask;
        };
        std::for_each_n(laneSets.rbegin(), std::min(reach, laneSets.size()), consider);
        // The mask of an enclosing branch may be much older.
        IrBlockId block = rewriter.block;
        for (size_t up = 0; best == irNone && block != 0 && up < reach; ++up) {
            block = dominators.immediate(block);
            const IrInst& branch = function.terminator(block);
            if (branch.op == Branch && function[branch.args[0]].op == AnyLane)
                std::ranges::for_each(function[branch.args[0]].args, consider);
        }
        return best;
    }

    IrValue logic(IrOpcode op, IrValue a, IrValue b) {
        return a == irNone ? b : b == irNone ? a : rewriter.emit(op, IrType::Bool, {a, b});
    }

    // One comparison tests two floats, so each waits for a partner.
    void testFloats(IrValue partner) {
        if (waiting == irNone) return;
        const IrFloatRule rule{.inputs = IrDenormals::Either, .results = IrDenormals::Either};
        const IrValue nans = rewriter.emit(FCmp, IrType::Bool, {waiting, partner}, orderUnordered, rule);
        failure = logic(Or, failure, logic(And, nans, waitingMask));
        waiting = irNone;
    }

    void emitCheck(IrValue value, IrValue mask) {
        const IrType type = function[value].type;
        if (type == IrType::Bool) {
            failure = logic(Or, failure, logic(And, value, mask));
            return;
        }
        if (!isFloat(type)) value = rewriter.emit(BitCast, floatOfWidth(type), {value});
        if (waiting != irNone && waitingMask == mask && function[waiting].type == function[value].type)
            return testFloats(value);
        testFloats(waiting);
        waiting = value;
        waitingMask = mask;
    }

    IrValue emitChecks(IrValue value) {
        const IrInst& inst = function[value];
        if (const auto wanted = checks.find(value); wanted != checks.end()) {
            std::vector<std::pair<IrValue, IrValue>> byMask;
            for (const auto [checked, lanes] : wanted->second)
                if (lanes != Bdd::never) byMask.emplace_back(maskFor(lanes), checked);
            std::ranges::sort(byMask);
            for (const auto& [mask, checked] : byMask) emitCheck(checked, mask);
        }
        // Wrong bits do no harm until they reach memory or a branch, so tests share one guard until then.
        if (!isPure(inst.op) && !(inst.type == IrType::Tuple && inst.access().space == IrSpace::Local)) {
            testFloats(waiting);
            if (failure != irNone) rewriter.emit(Guard, IrType::Void, {std::exchange(failure, irNone)});
        }
        if (isLaneSet[value] && !flow.isRareOnly(value)) laneSets.push_back(value);
        return value;
    }

    IrFunction& function;
    NanFlow flow;
    IrDominators dominators;
    IrLaneMasks masks;
    IrLiveness liveness;
    IrRewriter rewriter;
    std::vector<std::set<IrValue>> uncheckedIn;
    std::unordered_map<IrValue, std::vector<Check>> checks; // by the instruction that they go before
    std::vector<bool> isLaneSet;
    std::vector<IrValue> laneSets;
    IrValue waiting = irNone;
    IrValue waitingMask = irNone;
    IrValue failure = irNone;
};

} // namespace

void placeGuards(IrFunction& function) { GuardPlacer(function).run(); }

} // namespace wavelift
