// Copies from lane to lane, and between lanes and one block of host memory whose bounds have been checked.
#pragma once

#include "Interpreter/Operands.hpp"

namespace wavelift::interpreter {

/// Reads `bytes` (1, 2, 4, 8, 12 or 16) at every lane's offset into as many rows as that needs, extended by zeros.
void gatherLanes(const u8* block, const LaneRow& offsets, u32 laneCount, u32 bytes, LaneRow* out);

/// The reverse, for the given lanes only, in ascending order.
void scatterLanes(u8* block, const LaneRow& offsets, u32 laneCount, u64 lanes, u32 bytes, const LaneRow* data);

/// These two are the same for lanes that follow one another from `start`.
void readConsecutive(const u8* start, u32 laneCount, u32 bytes, LaneRow* out);
void writeConsecutive(u8* start, u32 laneCount, u64 lanes, u32 bytes, const LaneRow* data);

/// A dword for each of these lanes. It rewrites the others with what they hold, so no other thread may be using them.
void copyDwords(void* to, const void* from, u32 laneCount, u64 lanes);

constexpr u32 noLane = RdnaWaveState::maxLanes;

/// Each lane of a pass takes the lane of `row` that it names, or 0 unless that one is readable.
Lanes takeFromLanes(const LaneRow& row, u64 readable, const Lanes& sources);
/// Those that name a readable one.
u32 suppliedLanes(u64 readable, const Lanes& sources);

} // namespace wavelift::interpreter
