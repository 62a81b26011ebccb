// When a barrier's signal and wait count as one plain barrier. Both engines must agree, since it decides when a wave's
// turn ends.
#pragma once

#include "RdnaAbi/RdnaProgram.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

namespace wavelift {

/// Whether a short run of code that can neither branch nor block leads from this s_barrier_signal to the workgroup
/// barrier's wait. No other wave can then tell if the wave arrives only at the wait, which saves it a turn.
bool arrivesAtWait(const RdnaProgram& program, const RdnaInstruction& signal);

} // namespace wavelift
