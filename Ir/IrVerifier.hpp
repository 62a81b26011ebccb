// Checks what every pass may assume:
// - blocks are in reverse post-order, end in their one terminator, and agree with their neighbours about edges;
// - a phi has an argument per predecessor, and every definition dominates its uses;
// - types fit the op's row in Opcodes.def;
// - what must be uniform is, and no uniform value depends on a varying one.
#pragma once

#include "Ir/IrFunction.hpp"

namespace wavelift {

/// One message per broken rule, each showing the instruction at fault.
std::vector<std::string> verify(const IrFunction& function);

} // namespace wavelift
