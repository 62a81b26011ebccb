// On gfx10, compilers reach private memory through a buffer descriptor whose base is the wave's own scratch. Such an
// access stays in its lane when it is unaligned, and faults when it is past the end.
#pragma once

#include "RdnaDecoder/RdnaTarget.hpp"

namespace wavelift {

inline bool mayReachScratchAsBuffer(const RdnaTarget& target, u32 scratchBytesPerLane) {
    return target.features().hasScratchBuffer && scratchBytesPerLane != 0;
}

/// An access past the end is moved this far, which is past the scratch of every wave.
constexpr u64 scratchOverflowShift = u64{1} << 31;

} // namespace wavelift
