// Register allocation takes time in proportion to the number of values times how far each one lives. In a long
// function, passing everything through the frame now and then bounds the second factor.
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/Analysis/Liveness.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

bool isLong(const IrFunction& function, const IrHost& host) {
    return function.values.size() >= size_t{3} * host.cutInterval;
}

/// By header.
std::vector<size_t> sizesOfLoops(const IrFunction& function, const IrLoops& loops) {
    std::vector<size_t> sizes(function.blocks.size(), 0);
    function.forEachValue([&](IrValue value) { ++sizes[function[value].block]; });
    return loops.sums(std::move(sizes));
}

} // namespace

// A yield is seldom taken, so what it saves counts as unsaved again just after it, and each yield would store, load and
// merge all that is live. After a cut, it handles only what has changed. With this many values, most of them would
// be in memory anyway.
void cutBeforeYields(IrFunction& function, const IrHost& host) {
    std::vector<IrBlockId> yields;
    function.forEachValue([&](IrValue value) {
        const IrInst& inst = function[value];
        if (inst.op == IrOpcode::Suspend && static_cast<IrSuspendReason>(inst.immediate) == IrSuspendReason::Yield)
            yields.push_back(inst.block);
    });
    if (yields.empty()) return;
    const IrLiveness liveness(function, [](IrValue) { return true; });
    const size_t crowd = std::min(2 * host.vectorRegisters, host.cutInterval);
    const IrDominators dominators(function);
    const IrLoops loops(function, dominators);
    const std::vector<size_t> loopSizes = sizesOfLoops(function, loops);
    size_t savedValues = 0;
    for (const IrBlockId block : yields)
        if (const size_t live = liveness.liveIn(block).size(); live > crowd) savedValues += live;
    // Otherwise only loops that are cut anyway, and whose phis would be far too many for the registers.
    if (savedValues <= size_t{2} * host.cutInterval)
        std::erase_if(yields, [&](IrBlockId block) {
            const IrBlockId loop = loops.innermost(block);
            return loop == irNone || loopSizes[loop] <= host.cutInterval || liveness.liveIn(block).size() <= 4 * crowd;
        });
    if (yields.empty()) return;

    std::vector<bool> isOuter(function.blocks.size(), false);
    for (IrBlockId block = 0; block < isOuter.size(); ++block)
        if (loops.innermost(block) == block && loops.enclosing(block) != irNone) isOuter[loops.enclosing(block)] = true;

    // A cut in a short inner loop costs too much.
    const auto isSpared = [&](IrBlockId block) {
        const IrBlockId loop = loops.innermost(block);
        return loop != irNone && !isOuter[loop] && loopSizes[loop] <= host.cutInterval;
    };
    std::vector<bool> leadsToYield(function.blocks.size(), false);
    for (const IrBlockId block : yields)
        for (IrBlockId above = block; !leadsToYield[above = dominators.immediate(above)];) leadsToYield[above] = true;

    // Cuts go as early as they are worthwhile, since what one saves is unsaved again where a branch around it ends.
    std::vector<IrBlockId> firstUnsaved(function.blocks.size(), 0); // the block after the last cut that dominates each
    IrInserter inserter(function);
    for (IrBlockId block = 0; block < function.blocks.size(); ++block) {
        const IrBlockId first = firstUnsaved[block] = firstUnsaved[dominators.immediate(block)];
        if (!leadsToYield[block] || isSpared(block)) continue;
        const auto isUnsaved = [&](IrValue value) { return function[value].block >= first; };
        if (static_cast<size_t>(std::ranges::count_if(liveness.liveOut(block), isUnsaved)) <= crowd / 4) continue;
        inserter.after(function.blocks[block].insts.back(), IrOpcode::Checkpoint, IrType::Void, {}, irReloads);
        firstUnsaved[block] = block + 1;
    }
    inserter.commit();
}

void cutLongCode(IrFunction& function, const IrHost& host) {
    const u32 interval = host.cutInterval;
    if (!isLong(function, host)) return;
    const IrLoops loops(function, IrDominators(function));
    const std::vector<size_t> loopSizes = sizesOfLoops(function, loops);
    std::vector<IrValue> lastReader(function.values.size(), irNone); // of each load
    function.forEachValue([&](IrValue value) {
        const IrInst& inst = function[value];
        if (inst.op == IrOpcode::Extract) lastReader[inst.args[0]] = value;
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
            if (inst.op == IrOpcode::Checkpoint && inst.immediate == irReloads) sinceCut = 0;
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
