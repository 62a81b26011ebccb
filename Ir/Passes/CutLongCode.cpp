// Register allocation takes time in proportion to the number of values times how far each one lives. In a long
// function, passing everything through the frame now and then bounds the second factor.
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {

void cutLongCode(IrFunction& function, const IrHost& host) {
    const u32 interval = host.cutInterval;
    if (function.values.size() < size_t{3} * interval) return;
    const IrLoops loops(function, IrDominators(function));
    std::vector<size_t> loopSizes(function.blocks.size(), 0);
    std::vector<IrValue> lastReader(function.values.size(), irNone); // of each load
    function.forEachValue([&](IrValue value) {
        const IrInst& inst = function[value];
        if (inst.op == IrOpcode::Extract) lastReader[inst.args[0]] = value;
        for (IrBlockId loop = loops.innermost(inst.block); loop != irNone; loop = loops.enclosing(loop))
            ++loopSizes[loop];
    });

    IrRewriter rewriter(function);
    size_t sinceCut = 0;
    size_t openLoads = 0;      // the frame cannot hold one
    IrBlockId reachedUpTo = 0; // by branches from earlier blocks
    bool isBypassed = false;
    rewriter.run(
        [&](IrValue value) {
            const IrInst& inst = function[value];
            const IrBlockId loop = loops.innermost(rewriter.block);
            // A cut that values can go around helps less, and one in a short loop costs too much.
            if (++sinceCut > (isBypassed ? 2 : 1) * size_t{interval} && openLoads == 0 &&
                (loop == irNone || loopSizes[loop] > interval)) {
                rewriter.emit(IrOpcode::Checkpoint, IrType::Void, {}, irReloads);
                sinceCut = 0;
            }
            if (lastReader[value] != irNone) ++openLoads;
            if (inst.op == IrOpcode::Extract && lastReader[inst.args[0]] == value) --openLoads;
            return value;
        },
        [&] {
            isBypassed = reachedUpTo > rewriter.block;
            for (const IrBlockId successor : function.blocks[rewriter.block].successors)
                if (!function.blocks[successor].successors.empty()) reachedUpTo = std::max(reachedUpTo, successor);
        });
}

} // namespace wavelift
