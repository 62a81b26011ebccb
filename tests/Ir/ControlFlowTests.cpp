// Dominators and loops of random graphs, irreducible ones too, against their definitions.
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/IrText.hpp"
#include "Ir/IrVerifier.hpp"
#include "Ir/Passes/Passes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace wavelift {
namespace {

IrFunction randomGraph(unsigned seed) {
    std::mt19937 random(seed);
    const IrBlockId count = 3 + random() % 12;
    IrFunction function;
    for (IrBlockId block = 0; block < count; ++block) function.addBlock();
    const IrValue condition = function.append(0, {.op = IrOpcode::LoadSlot, .type = IrType::Bool});
    for (IrBlockId block = 0; block < count; ++block) {
        const IrBlockId first = 1 + random() % (count - 1);
        const IrBlockId second = 1 + random() % (count - 1);
        function.addEdge(block, first);
        if (first != second) function.addEdge(block, second);
        function.append(block, first != second ? IrInst{.op = IrOpcode::Branch, .args = {condition}}
                                               : IrInst{.op = IrOpcode::Jump});
    }
    cleanBlocks(function);
    return function;
}

/// Whether some path from `from` reaches `to` and does not touch `avoided`.
bool reaches(const IrFunction& function, IrBlockId from, IrBlockId to, IrBlockId avoided) {
    std::vector<bool> seen(function.blocks.size(), false);
    for (std::vector work{from}; !work.empty();) {
        const IrBlockId block = work.back();
        work.pop_back();
        if (block == avoided || seen[block]) continue;
        seen[block] = true;
        work.insert(work.end(), function.blocks[block].successors.begin(), function.blocks[block].successors.end());
    }
    return seen[to];
}

TEST(ControlFlow, DominatorsAndLoopsMeetTheirDefinitions) {
    for (unsigned seed = 0; seed < 2000; ++seed) {
        const IrFunction function = randomGraph(seed);
        SCOPED_TRACE(printFunction(function));
        ASSERT_TRUE(verify(function).empty());
        const IrDominators dominators(function);
        const IrLoops loops(function, dominators);
        for (IrBlockId header = 0; header < function.blocks.size(); ++header) {
            for (IrBlockId block = 0; block < function.blocks.size(); ++block) {
                ASSERT_EQ(dominators.dominates(header, block), !reaches(function, 0, block, header));
                const bool isInLoop = std::ranges::any_of(function.blocks[header].predecessors, [&](IrBlockId latch) {
                    return !reaches(function, 0, latch, header) &&
                           (block == header || reaches(function, block, latch, header));
                });
                ASSERT_EQ(loops.contains(header, block), isInLoop) << "b" << block << " in b" << header;
            }
        }
    }
}

} // namespace
} // namespace wavelift
