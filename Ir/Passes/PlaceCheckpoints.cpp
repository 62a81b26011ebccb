// A write cannot be redone, so a guard that follows one needs a later place to go back to.
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum IrOpcode;

/// Puts each checkpoint as late as it can go while nothing is unchecked yet, so that paths without guards have none.
class CheckpointPlacer {
public:
    explicit CheckpointPlacer(IrFunction& function)
        : function(function), guardAhead(function.blocks.size(), false), endsWritten(function.blocks.size(), false) {}

    void run() {
        for (bool changed = true; changed;) {
            changed = false;
            for (IrBlockId block = guardAhead.size(); block-- > 0;)
                if (!guardAhead[block] && lookAhead(block, 0).meetsGuard) guardAhead[block] = changed = true;
        }
        for (IrBlockId block = 0; block < guardAhead.size(); ++block) placeInBlock(block);
        for (IrBlockId block = 0; block < guardAhead.size(); ++block) {
            for (unsigned index = 0; endsWritten[block] && index < function.blocks[block].successors.size(); ++index) {
                const IrBlockId successor = function.blocks[block].successors[index];
                if (guardAhead[successor] && function.blocks[successor].predecessors.size() > 1)
                    insertCheckpoint(function.splitEdge(block, index), 0);
            }
        }
    }

private:
    struct Outlook {
        bool meetsGuard = false; // before the next write, on some path
        bool speculates = false; // in this block, before the next write
    };

    Outlook lookAhead(IrBlockId block, size_t index) const {
        Outlook outlook;
        for (const IrValue value : std::span(function.blocks[block].insts).subspan(index)) {
            if (function[value].op == Guard) return {true, true};
            if (function[value].writes()) return outlook;
            outlook.speculates |= function[value].choosesNan();
        }
        outlook.meetsGuard =
            std::ranges::any_of(function.blocks[block].successors, [this](IrBlockId next) { return guardAhead[next]; });
        return outlook;
    }

    void insertCheckpoint(IrBlockId block, size_t index) {
        std::vector<IrValue>& insts = function.blocks[block].insts;
        function.append(block, {.op = Checkpoint, .pc = function[insts[index]].pc});
        std::rotate(insts.begin() + index, insts.end() - 1, insts.end());
    }

    void placeInBlock(IrBlockId block) {
        const std::vector<IrBlockId>& predecessors = function.blocks[block].predecessors;
        const std::vector<IrValue>& insts = function.blocks[block].insts;
        bool written = predecessors.size() == 1 && endsWritten[predecessors[0]];
        for (size_t index = 0; index < insts.size(); ++index) {
            if (written && (index == 0 || function[insts[index - 1]].writes())) {
                const Outlook outlook = lookAhead(block, index);
                if (outlook.meetsGuard && outlook.speculates) insertCheckpoint(block, index);
            }
            const IrInst& inst = function[insts[index]];
            if (inst.writes()) written = inst.op != Suspend && inst.op != Checkpoint;
        }
        endsWritten[block] = written;
    }

    IrFunction& function;
    std::vector<bool> guardAhead;  // of each block's start
    std::vector<bool> endsWritten; // with no checkpoint since
};

} // namespace

void checkpointBeforeLoops(IrFunction& function) {
    const IrDominators dominators(function);
    const IrLoops loops(function, dominators);
    struct Contents {
        bool writes = false;
        bool speculates = false;
    };
    std::map<IrBlockId, Contents> contents; // of each loop, less the loops inside it
    function.forEachValue([&](IrValue value) {
        const IrInst& inst = function[value];
        if (loops.innermost(inst.block) == irNone) return;
        Contents& loop = contents[loops.innermost(inst.block)];
        loop.writes |= inst.writes() && inst.op != Suspend;
        loop.speculates |= inst.choosesNan() || inst.op == SelectRare;
    });
    IrInserter inserter(function);
    for (const auto& [header, loop] : contents)
        if (loop.writes && loop.speculates)
            inserter.after(function.blocks[dominators.immediate(header)].insts.back(), Checkpoint, IrType::Void, {});
    inserter.commit();
}

void placeCheckpoints(IrFunction& function) {
    CheckpointPlacer(function).run();
    cleanBlocks(function);
}

} // namespace wavelift
