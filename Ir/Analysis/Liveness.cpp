#include "Ir/Analysis/Liveness.hpp"

namespace wavelift {

IrLiveness::IrLiveness(const IrFunction& function, const std::function<bool(IrValue)>& tracked)
    : in(function.blocks.size()), out(function.blocks.size()) {
    struct Use {
        IrValue value;
        IrBlockId block;
        bool atEnd;
    };
    std::vector<Use> uses;
    function.forEachValue([&](IrValue user) {
        const IrInst& inst = function[user];
        const bool isPhi = inst.op == IrOpcode::Phi;
        for (size_t index = 0; index < inst.args.size(); ++index) {
            const IrValue value = inst.args[index];
            if (function[value].isConstant() || (!isPhi && function[value].block == inst.block) || !tracked(value))
                continue;
            uses.push_back({value, isPhi ? function.blocks[inst.block].predecessors[index] : inst.block, isPhi});
        }
    });
    std::ranges::sort(uses, {}, &Use::value);

    // Values come in ascending order, so a list holds the current one only at its end.
    const auto add = [](std::vector<IrValue>& list, IrValue value) {
        const bool isNew = list.empty() || list.back() != value;
        if (isNew) list.push_back(value);
        return isNew;
    };
    std::vector<IrBlockId> work;
    for (const auto [value, start, atEnd] : uses) {
        if (atEnd) add(out[start], value);
        work.push_back(start);
        while (!work.empty()) {
            const IrBlockId block = work.back();
            work.pop_back();
            if (block == function[value].block || !add(in[block], value)) continue;
            for (const IrBlockId predecessor : function.blocks[block].predecessors) {
                add(out[predecessor], value);
                work.push_back(predecessor);
            }
        }
    }
}

} // namespace wavelift
