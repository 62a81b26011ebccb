// Tidies the control-flow graph, and establishes the block order that every analysis relies on.
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/IrVariables.hpp"
#include "Ir/Passes/Passes.hpp"

#include <algorithm>
#include <utility>

namespace wavelift {
namespace {

void removePredecessor(IrFunction& function, IrBlockId from, IrBlockId to) {
    const unsigned index = function.predecessorIndex(from, to);
    IrBlock& block = function.blocks[to];
    block.predecessors.erase(block.predecessors.begin() + index);
    for (const IrValue phi : block.phis) function[phi].args.erase(function[phi].args.begin() + index);
}

void foldBranches(IrFunction& function) {
    for (IrBlockId id = 0; id < function.blocks.size(); ++id) {
        IrBlock& block = function.blocks[id];
        if (block.successors.size() != 2) continue;
        IrInst& branch = function[block.insts.back()];
        const auto taken = branch.op == IrOpcode::Branch ? function.constantBits(branch.args[0]) : std::nullopt;
        if (!taken) continue;
        removePredecessor(function, id, block.successors[*taken]);
        block.successors.erase(block.successors.begin() + *taken);
        branch = {.op = IrOpcode::Jump, .pc = branch.pc, .block = id};
    }
}

/// Keeps the reachable blocks, in reverse post-order. A successor for which `goesLast` holds is placed after the other.
template <class GoesLast>
void sortBlocks(IrFunction& function, GoesLast goesLast) {
    std::vector<IrBlockId> order;
    std::vector<bool> seen(function.blocks.size(), false);
    std::vector<std::pair<IrBlockId, size_t>> stack{{0, 0}};
    seen[0] = true;
    while (!stack.empty()) {
        const IrBlockId block = stack.back().first;
        const size_t step = stack.back().second++;
        const auto& successors = function.blocks[block].successors;
        if (step == successors.size()) {
            order.push_back(block);
            stack.pop_back();
            continue;
        }
        const bool inOrder = successors.size() == 2 && goesLast(block, successors[0], successors[1]);
        const IrBlockId next = successors[inOrder ? step : successors.size() - 1 - step];
        if (!seen[next]) stack.emplace_back(next, 0);
        seen[next] = true;
    }
    std::ranges::reverse(order);

    std::vector<IrBlockId> newIds(function.blocks.size(), irNone);
    for (IrBlockId id = 0; id < order.size(); ++id) newIds[order[id]] = id;
    for (IrBlockId id = 0; id < function.blocks.size(); ++id)
        if (!seen[id])
            for (const IrBlockId successor : function.blocks[id].successors)
                if (seen[successor]) removePredecessor(function, id, successor);

    std::vector<IrBlock> blocks;
    for (const IrBlockId id : order) {
        IrBlock& block = blocks.emplace_back(std::move(function.blocks[id]));
        for (auto* edges : {&block.predecessors, &block.successors})
            for (IrBlockId& edge : *edges) edge = newIds[edge];
        for (const auto* values : {&block.phis, &block.insts})
            for (const IrValue value : *values) function[value].block = newIds[id];
    }
    function.blocks = std::move(blocks);
}

void joinChains(IrFunction& function) {
    for (IrBlockId id = 0; id < function.blocks.size(); ++id) {
        IrBlock& block = function.blocks[id];
        while (block.successors.size() == 1 && function.blocks[block.successors[0]].predecessors.size() == 1) {
            const IrBlockId nextId = block.successors[0];
            const IrBlock next = std::exchange(function.blocks[nextId], {});
            block.insts.pop_back();
            block.insts.insert(block.insts.end(), next.insts.begin(), next.insts.end());
            block.successors = next.successors;
            for (const IrBlockId successor : next.successors)
                std::ranges::replace(function.blocks[successor].predecessors, nextId, id);
        }
    }
}

} // namespace

// A wave that resumes from a yield then enters the loop at its header, which keeps the loop natural.
void skipEmptyLatches(IrFunction& function) {
    const IrDominators dominators(function);
    for (IrBlockId id = 0; id < function.blocks.size(); ++id) {
        IrBlock& latch = function.blocks[id];
        if (latch.insts.size() != 1 || latch.successors.size() != 1 || latch.successors[0] >= id) continue;
        const IrBlockId headerId = latch.successors[0];
        IrBlock& header = function.blocks[headerId];
        if (!dominators.dominates(headerId, id) ||
            std::ranges::find_first_of(latch.predecessors, header.predecessors) != latch.predecessors.end())
            continue;
        const unsigned latchIndex = function.predecessorIndex(id, headerId);
        for (size_t index = 0; index < latch.predecessors.size(); ++index) {
            std::ranges::replace(function.blocks[latch.predecessors[index]].successors, id, headerId);
            header.predecessors.push_back(latch.predecessors[index]);
            for (const IrValue phi : header.phis) {
                const IrValue incoming = function[phi].args[latchIndex];
                function[phi].args.push_back(function[incoming].block == id ? function[incoming].args[index]
                                                                            : incoming);
            }
        }
        latch.predecessors.clear();
    }
    cleanBlocks(function);
}

void cleanBlocks(IrFunction& function) {
    const auto keepOrder = [](IrBlockId, IrBlockId first, IrBlockId second) { return first > second; };
    foldBranches(function);
    sortBlocks(function, keepOrder);
    removeTrivialPhis(function);
    joinChains(function);
    sortBlocks(function, keepOrder);

    // Putting exits last keeps each loop's blocks together.
    const IrLoops loops(function, IrDominators(function));
    sortBlocks(function, [&](IrBlockId block, IrBlockId first, IrBlockId second) {
        // One successor always stays in the innermost loop.
        if (const IrBlockId loop = loops.innermost(block);
            loop != irNone && loops.contains(loop, first) != loops.contains(loop, second))
            return loops.contains(loop, second);
        return first > second;
    });
}

} // namespace wavelift
