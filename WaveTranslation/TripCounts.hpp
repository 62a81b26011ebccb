// How often a loop goes round, where constants alone decide that.
#pragma once

#include "Ir/IrFunction.hpp"

#include <span>

namespace wavelift::wave {

/// The first pass through the loop, counting from 1, in which one of the conditions holds. The header's first
/// predecessor is its entry, and its second the back-edge.
std::optional<u32> countPasses(const IrFunction& function, IrBlockId header, std::span<const IrValue> exitConditions,
                               u32 limit);

} // namespace wavelift::wave
