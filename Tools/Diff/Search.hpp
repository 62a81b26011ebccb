// The two searches that follow a mismatch. The bench must be one on which the JIT differs.
#pragma once

#include "Diff/Bench.hpp"

namespace wavelift::differ {

JitStage findStage(Bench& bench);
/// Fills in the report's divergence and suspects.
void findInstruction(Bench& bench, const JitOptions& options, DiffReport& report);

} // namespace wavelift::differ
