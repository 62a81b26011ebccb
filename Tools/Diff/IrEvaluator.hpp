// Runs the IR as translation makes it, one op and one lane at a time, with no pass and no backend. Whether this agrees
// with the interpreter tells a bug in translation from one in what comes after.
#pragma once

#include "Ir/IrFunction.hpp"
#include "RdnaAbi/RdnaWaveState.hpp"

namespace wavelift {

std::unique_ptr<Engine> createIrEvaluator(const RdnaProgram& program, const RdnaWaveHooks& hooks);

namespace differ {

using LaneArguments = std::array<u64, 3>;

/// One lane of an op that has no effect and reads no other lane. `type` is that of the first argument. The result may
/// have stray bits above its width.
u64 evaluateLane(const IrInst& inst, IrType type, const LaneArguments& arguments);
/// What an atomic leaves in memory.
u64 evaluateAtomic(const IrAccess& access, u64 old, u64 operand, u64 expected);

} // namespace differ
} // namespace wavelift
