#include "Ir/Analysis/ControlFlow.hpp"

namespace wavelift {

IrDominators::IrDominators(const IrFunction& function)
    : parents(function.blocks.size(), irNone), order(parents.size(), 0), sizes(parents.size(), 1) {
    // A walk ends where an earlier one for the same block has been, or many predecessors would take quadratic time.
    std::vector<u64> walkedAt(parents.size(), 0);
    u64 turn = 0;
    const auto commonAncestor = [&](IrBlockId a, IrBlockId b) {
        while (a != b && walkedAt[b] != turn) {
            IrBlockId& later = a > b ? a : b;
            walkedAt[later] = turn;
            later = parents[later];
        }
        return a;
    };
    parents[0] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (IrBlockId block = 1; block < parents.size(); ++block) {
            IrBlockId parent = irNone;
            ++turn;
            for (const IrBlockId predecessor : function.blocks[block].predecessors)
                if (parents[predecessor] != irNone)
                    parent = parent == irNone ? predecessor : commonAncestor(parent, predecessor);
            changed |= parent != parents[block];
            parents[block] = parent;
        }
    }

    for (IrBlockId block = parents.size() - 1; block > 0; --block) sizes[parents[block]] += sizes[block];
    std::vector<u32> nextChild(parents.size(), 1);
    for (IrBlockId block = 1; block < parents.size(); ++block) {
        order[block] = order[parents[block]] + nextChild[parents[block]];
        nextChild[parents[block]] += sizes[block];
    }
}

IrLoops::IrLoops(const IrFunction& function, const IrDominators& dominators)
    : headers(function.blocks.size(), irNone), parents(function.blocks.size(), irNone) {
    // Inner headers come later, so walking backwards finds inner loops first.
    for (IrBlockId header = function.blocks.size(); header-- > 0;) {
        std::vector<IrBlockId> work;
        for (const IrBlockId predecessor : function.blocks[header].predecessors)
            if (dominators.dominates(header, predecessor)) work.push_back(predecessor);
        if (!work.empty()) headers[header] = header;
        while (!work.empty()) {
            IrBlockId block = work.back();
            work.pop_back();
            if (headers[block] == irNone) {
                headers[block] = header;
            } else {
                for (block = headers[block]; parents[block] != irNone;) block = parents[block];
                if (block == header) continue;
                parents[block] = header;
            }
            const auto& predecessors = function.blocks[block].predecessors;
            work.insert(work.end(), predecessors.begin(), predecessors.end());
        }
    }
}

bool IrLoops::contains(IrBlockId header, IrBlockId block) const {
    IrBlockId loop = headers[block];
    while (loop != irNone && loop > header) loop = parents[loop];
    return loop == header;
}

} // namespace wavelift
