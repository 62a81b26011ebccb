// When each lane walks along its own row, loading a stretch of every row at once and transposing it costs as much as
// three gathers and serves a vector's worth of iterations. The mark is only a hint: backends check it as they go.
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/Passes/Passes.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum IrOpcode;

class StepFinder {
public:
    StepFinder(const IrFunction& function, const IrLoops& loops, IrBlockId loop)
        : function(function), loops(loops), loop(loop) {}

    /// How much the value grows in each iteration, if that is constant.
    std::optional<u64> stepOf(IrValue value, unsigned depth = 0) const {
        const IrInst& inst = function[value];
        if (inst.isConstant() || !loops.contains(loop, inst.block)) return 0;
        if (depth > maxDepth || inst.args.empty()) return std::nullopt;
        if (inst.op == Phi) return inst.block == loop ? growthOf(lastArgumentOf(inst), value, 0) : std::nullopt;
        const std::optional<u64> first = stepOf(inst.args[inst.op == Select ? 1 : 0], depth + 1);
        if (!first || inst.op == ZExt || inst.op == SExt || inst.op == Select) return first;
        if (inst.op == Add) {
            const std::optional<u64> second = stepOf(inst.args[1], depth + 1);
            return second ? std::optional(*first + *second) : std::nullopt;
        }
        const std::optional<u64> amount = inst.op == Shl ? function.constantBits(inst.args[1]) : std::nullopt;
        return amount ? std::optional(*first << *amount % 64) : std::nullopt;
    }

private:
    static constexpr unsigned maxDepth = 8;

    IrValue lastArgumentOf(const IrInst& phi) const {
        const std::vector<IrBlockId>& predecessors = function.blocks[phi.block].predecessors;
        return phi.args[std::ranges::max_element(predecessors) - predecessors.begin()];
    }

    std::optional<u64> growthOf(IrValue value, IrValue phi, unsigned depth) const {
        const IrInst& inst = function[value];
        if (value == phi) return 0;
        if (depth > maxDepth) return std::nullopt;
        if (inst.op == Select) return growthOf(inst.args[1], phi, depth + 1);
        if (inst.op == Phi) return growthOf(lastArgumentOf(inst), phi, depth + 1);
        const std::optional<u64> added = inst.op == Add ? function.constantBits(inst.args[1]) : std::nullopt;
        const std::optional<u64> before = added ? growthOf(inst.args[0], phi, depth + 1) : std::nullopt;
        return before ? std::optional(*before + *added) : std::nullopt;
    }

    const IrFunction& function;
    const IrLoops& loops;
    IrBlockId loop;
};

} // namespace

void markReadAhead(IrFunction& function) {
    const IrLoops loops(function, IrDominators(function));
    std::vector<bool> discardsRows(function.blocks.size(), false);
    function.forEachValue([&](IrValue value) {
        const IrInst& inst = function[value];
        const bool isYield =
            inst.op == Suspend && static_cast<IrSuspendReason>(inst.immediate) == IrSuspendReason::Yield;
        if ((inst.writes() && !isYield) || inst.op == Acquire)
            for (IrBlockId loop = loops.innermost(inst.block); loop != irNone; loop = loops.enclosing(loop))
                discardsRows[loop] = true;
    });

    // Every store in the function must discard each marked load's rows.
    unsigned marksLeft = 16;
    function.forEachValue([&](IrValue value) {
        IrInst& inst = function[value];
        const IrBlockId loop = loops.innermost(inst.block);
        if (inst.op != Load || !inst.varying || loop == irNone || discardsRows[loop] || marksLeft == 0) return;
        IrAccess access = inst.access();
        if (access.isLocal() || access.bytes != 4 || StepFinder(function, loops, loop).stepOf(inst.args[0]) != 4)
            return;
        access.readsAhead = true;
        inst.immediate = access.encode();
        --marksLeft;
    });
}

} // namespace wavelift
