// Which values are live at the edges of each block.
#pragma once

#include "Ir/IrFunction.hpp"

#include <algorithm>
#include <functional>

namespace wavelift {

class IrLiveness {
public:
    /// Tracks only the values for which `tracked` is true, and never constants.
    IrLiveness(const IrFunction& function, const std::function<bool(IrValue)>& tracked);

    /// Sorted. A block's own phis are not live into it; their arguments are live out of its predecessors.
    const std::vector<IrValue>& liveIn(IrBlockId block) const { return in[block]; }
    const std::vector<IrValue>& liveOut(IrBlockId block) const { return out[block]; }
    bool isLiveIn(IrBlockId block, IrValue value) const { return std::ranges::binary_search(in[block], value); }
    bool isLiveOut(IrBlockId block, IrValue value) const { return std::ranges::binary_search(out[block], value); }

private:
    std::vector<std::vector<IrValue>> in;
    std::vector<std::vector<IrValue>> out;
};

} // namespace wavelift
