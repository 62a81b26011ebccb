#include "Ir/Analysis/ControlFlow.hpp"

namespace wavelift {
namespace {

/// Numbers a tree in pre-order. Parents come before their children, and irNone stands for the root, block 0. `sizes`
/// comes with each node's own share, and leaves with that of its subtree.
void numberTree(const std::vector<IrBlockId>& parents, std::vector<u32>& order, std::vector<u32>& sizes) {
    const auto parentOf = [&](IrBlockId block) { return parents[block] != irNone ? parents[block] : 0; };
    for (IrBlockId block = parents.size() - 1; block > 0; --block) sizes[parentOf(block)] += sizes[block];
    std::vector<u32> nextChild(parents.size(), 1);
    for (IrBlockId block = 1; block < parents.size(); ++block) {
        order[block] = order[parentOf(block)] + nextChild[parentOf(block)];
        nextChild[parentOf(block)] += sizes[block];
    }
}

} // namespace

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
    numberTree(parents, order, sizes);
}

IrLoops::IrLoops(const IrFunction& function, const IrDominators& dominators)
    : headers(function.blocks.size(), irNone), parents(headers.size(), irNone), order(headers.size(), 0),
      sizes(headers.size(), 0) {
    // Inner headers come later, so walking backwards finds inner loops first.
    for (IrBlockId header = function.blocks.size(); header-- > 0;) {
        std::vector<IrBlockId> work;
        for (const IrBlockId predecessor : function.blocks[header].predecessors)
            if (dominators.dominates(header, predecessor)) work.push_back(predecessor);
        if (work.empty()) continue;
        headers[header] = header;
        sizes[header] = 1;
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
    numberTree(parents, order, sizes);
    sizes[0] = 0; // the entry is no header
}

std::vector<size_t> IrLoops::sums(std::vector<size_t> perBlock) const {
    for (IrBlockId block = headers.size(); block-- > 0;)
        if (const IrBlockId loop = headers[block] == block ? parents[block] : headers[block]; loop != irNone)
            perBlock[loop] += perBlock[block];
    return perBlock;
}

} // namespace wavelift
