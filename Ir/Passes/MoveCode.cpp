// Moves pure computation to where it is cheapest.
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum IrOpcode;

/// Routes every way into a loop through one new block.
void addPreheader(IrFunction& function, const IrLoops& loops, IrBlockId header, IrBlockId originalCount) {
    const IrBlockId preheader = function.addBlock();
    const std::vector<IrBlockId> predecessors = std::exchange(function.blocks[header].predecessors, {preheader});
    const auto isInside = [&](IrBlockId block) { return block < originalCount && loops.contains(header, block); };
    for (const IrBlockId predecessor : predecessors) {
        function.blocks[isInside(predecessor) ? header : preheader].predecessors.push_back(predecessor);
        if (!isInside(predecessor)) std::ranges::replace(function.blocks[predecessor].successors, header, preheader);
    }
    for (const IrValue phi : function.blocks[header].phis) {
        IrInst outer{.op = Phi, .type = function[phi].type};
        std::vector<IrValue> args{irNone};
        for (size_t index = 0; index < predecessors.size(); ++index)
            (isInside(predecessors[index]) ? args : outer.args).push_back(function[phi].args[index]);
        args[0] = function.append(preheader, std::move(outer));
        function[phi].args = std::move(args);
    }
    function.append(preheader, {.op = Jump, .pc = function[function.blocks[header].insts[0]].pc});
    function.blocks[preheader].successors = {header};
}

void addPreheaders(IrFunction& function) {
    const IrLoops loops(function, IrDominators(function));
    const IrBlockId count = function.blocks.size();
    for (IrBlockId block = 0; block < count; ++block)
        if (loops.innermost(block) == block) addPreheader(function, loops, block, count);
    cleanBlocks(function);
}

bool isRare(const IrFunction& function, IrBlockId block) {
    const auto& predecessors = function.blocks[block].predecessors;
    if (predecessors.size() != 1) return false;
    const IrInst& branch = function.terminator(predecessors[0]);
    return branch.op == Branch && branch.immediate != 0 && function.blocks[predecessors[0]].successors[0] == block;
}

/// Whether the argument is an access's base plus a constant. That costs nothing to redo, whereas keeping one for each
/// stack slot would hold hundreds of values live.
bool isOffsetAddress(const IrFunction& function, const IrInst& user, IrValue argument) {
    const IrInst& sum = function[argument];
    return (user.op == LoadShaped || user.op == StoreShaped) && user.access().mayFault() && sum.op == Add &&
           sum.type == user.access().addressType() && !sum.varying && function[sum.args[1]].isConstant();
}

} // namespace

void hoistInvariants(IrFunction& function) {
    addPreheaders(function);
    const IrDominators dominators(function);
    const IrLoops loops(function, dominators);

    // What is hoisted out of a loop with a barrier would be saved and loaded there, which costs as much.
    std::vector<bool> hasBarrier(function.blocks.size(), false);
    function.forEachValue([&](IrValue value) {
        const IrInst& inst = function[value];
        if (inst.op != Suspend || static_cast<IrSuspendReason>(inst.immediate) == IrSuspendReason::Yield) return;
        for (IrBlockId loop = loops.innermost(inst.block); loop != irNone && !hasBarrier[loop];
             loop = loops.enclosing(loop))
            hasBarrier[loop] = true;
    });
    std::vector<bool> staysPut(function.values.size(), false);
    function.forEachValue([&](IrValue value) {
        for (const IrValue argument : function[value].args)
            if (isOffsetAddress(function, function[value], argument)) staysPut[argument] = true;
    });

    for (IrBlockId block = 0; block < function.blocks.size(); ++block) {
        if (loops.innermost(block) == irNone || isRare(function, block)) continue;
        std::erase_if(function.blocks[block].insts, [&](IrValue value) {
            IrInst& inst = function[value];
            if (!isPure(inst.op) || inst.op == Extract || staysPut[value]) return false;
            for (IrBlockId loop = loops.innermost(block); loop != irNone && !hasBarrier[loop];
                 loop = loops.enclosing(loop)) {
                const auto isInside = [&](IrValue a) {
                    return !function[a].isConstant() && loops.contains(loop, function[a].block);
                };
                if (std::ranges::any_of(inst.args, isInside)) break;
                inst.block = dominators.immediate(loop);
            }
            if (inst.block == block) return false;
            std::vector<IrValue>& target = function.blocks[inst.block].insts;
            target.insert(target.end() - 1, value);
            return true;
        });
    }
    removeDeadCode(function);
}

void sinkIntoRareBlocks(IrFunction& function) {
    // Values are numbered in order, so going backwards meets users first.
    constexpr IrBlockId several = irNone - 1;
    std::vector<IrBlockId> usedIn(function.values.size(), irNone);
    for (const IrBlock& block : function.blocks)
        for (const IrValue phi : block.phis)
            for (const IrValue argument : function[phi].args) usedIn[argument] = several;
    std::vector<std::vector<IrValue>> sunk(function.blocks.size());
    for (IrValue value = usedIn.size(); value-- > 0;) {
        IrInst& inst = function[value];
        const IrBlockId target = usedIn[value];
        if (isPure(inst.op) && !inst.isConstant() && inst.op != Extract && target < several && target != inst.block &&
            isRare(function, target)) {
            inst.block = target;
            sunk[target].push_back(value);
        }
        for (const IrValue argument : inst.args)
            usedIn[argument] = usedIn[argument] == irNone || usedIn[argument] == inst.block ? inst.block : several;
    }
    for (IrBlockId block = 0; block < sunk.size(); ++block) {
        std::vector<IrValue>& insts = function.blocks[block].insts;
        std::erase_if(insts, [&](IrValue value) { return function[value].block != block; });
        insts.insert(insts.begin(), sunk[block].rbegin(), sunk[block].rend());
    }
}

void sinkBroadcasts(IrFunction& function) {
    const auto isBroadcast = [&](const IrInst& inst) {
        return inst.varying && isPure(inst.op) && !inst.isConstant() && std::ranges::all_of(inst.args, [&](IrValue a) {
                   return !function[a].varying || function[a].isConstant();
               });
    };
    IrRewriter rewriter(function);
    std::unordered_map<IrValue, IrValue> copies; // made since the block's start or its last suspend
    rewriter.run(
        [&](IrValue value) {
            for (IrValue& argument : function[value].args) {
                const IrInst& source = function[argument];
                if (!isBroadcast(source) && !isOffsetAddress(function, function[value], argument)) continue;
                const auto [copy, isNew] = copies.try_emplace(argument, irNone);
                if (isNew)
                    copy->second = rewriter.emit(source.op, source.type, source.args, source.immediate, source.rule);
                argument = copy->second;
            }
            if (function[value].op == Suspend) copies.clear();
            return value;
        },
        [&] { copies.clear(); });
    removeDeadCode(function);
}

} // namespace wavelift
