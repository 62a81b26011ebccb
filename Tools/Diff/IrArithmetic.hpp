// What each op of Ir/Opcodes.def gives in one lane.
#pragma once

#include "Ir/IrFunction.hpp"

namespace wavelift::differ {

using LaneArguments = std::array<u64, 3>;

/// One lane of an op that has no effect and reads no other lane. `type` is that of the first argument. The result may
/// have stray bits above its width.
u64 evaluateLane(const IrInst& inst, IrType type, const LaneArguments& arguments);
/// What an atomic leaves in memory.
u64 evaluateAtomic(const IrAccess& access, u64 old, u64 operand, u64 expected);

} // namespace wavelift::differ
