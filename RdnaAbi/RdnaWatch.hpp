// Watching what chosen instructions write in compiled code, which otherwise keeps no registers in memory.
#pragma once

#include "RdnaAbi/RdnaWaveState.hpp"

#include <map>
#include <set>

namespace wavelift {

struct RdnaRegisterSet {
    std::set<u16> scalars; // in the decoder's numbering
    std::set<u16> vectors;
    bool scc = false;
    bool mode = false;
    bool pc = false; // the low half of where the wave goes next
};

struct RdnaWatch {
    std::map<u64, RdnaRegisterSet> points; // by pc
    /// VGPRs read as 0 in lanes that were inactive before the instruction, so that the passes may still ignore those.
    bool activeLanesOnly = true;
    /// Called once after each execution of a point, with the point's registers in `state`; the others mean nothing.
    /// It runs inside generated code, in the guest's floating-point mode, and must not throw.
    std::function<void(const Workgroup& group, u32 wave, u64 pc, const RdnaWaveState& state)> onPoint;
};

} // namespace wavelift
