// Dominators and natural loops. Both expect blocks in reverse post-order, as cleanBlocks leaves them.
#pragma once

#include "Ir/IrFunction.hpp"

namespace wavelift {

class IrDominators {
public:
    explicit IrDominators(const IrFunction& function);

    /// The entry block is its own.
    IrBlockId immediate(IrBlockId block) const { return parents[block]; }
    bool dominates(IrBlockId above, IrBlockId below) const { return order[below] - order[above] < sizes[above]; }

private:
    std::vector<IrBlockId> parents;
    std::vector<u32> order; // in a pre-order walk of the tree
    std::vector<u32> sizes; // of each subtree
};

/// A loop is named by its header.
class IrLoops {
public:
    IrLoops(const IrFunction& function, const IrDominators& dominators);

    /// irNone outside all loops.
    IrBlockId innermost(IrBlockId block) const { return headers[block]; }
    IrBlockId enclosing(IrBlockId header) const { return parents[header]; }
    bool contains(IrBlockId header, IrBlockId block) const {
        return headers[block] != irNone && order[headers[block]] - order[header] < sizes[header];
    }
    /// Gives each header the sum of `perBlock` over its loop.
    std::vector<size_t> sums(std::vector<size_t> perBlock) const;

private:
    std::vector<IrBlockId> headers;
    std::vector<IrBlockId> parents;
    std::vector<u32> order; // of headers, in a pre-order walk of the nest
    std::vector<u32> sizes; // how many loops each holds, with itself
};

} // namespace wavelift
