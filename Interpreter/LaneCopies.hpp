// Copies between lanes and one block of host memory whose bounds have been checked.
#pragma once

#include "Interpreter/Wave.hpp"

namespace wavelift::interpreter {

/// Reads `bytes` (1, 2, 4, 8, 12 or 16) at every lane's offset into as many rows as that needs, extended by zeros.
void gatherLanes(const u8* block, const LaneRow& offsets, u32 laneCount, u32 bytes, LaneRow* out);

/// The reverse, for the given lanes only, in ascending order.
void scatterLanes(u8* block, const LaneRow& offsets, u32 laneCount, u64 lanes, u32 bytes, const LaneRow* data);

} // namespace wavelift::interpreter
