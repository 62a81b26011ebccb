// Watching what chosen instructions write in compiled code, which otherwise keeps no registers in memory.
#pragma once

#include "WaveAbi/State.hpp"

#include <map>
#include <set>

namespace wavelift::wave {

struct RegisterSet {
    std::set<u16> rows; // below Program::rowCount()
    u8 predicates = 0;  // a bit for each
};

struct Watch {
    std::map<u64, RegisterSet> points; // by pc
    /// Rows read as 0 in lanes that were inactive before the instruction, so that the passes may still ignore those.
    bool activeLanesOnly = true;
    /// Called after each execution of a point that began with an active lane. `state` has the point's rows and
    /// predicates, and `active`; the rest means nothing. It runs inside generated code, and must not throw.
    std::function<void(const Workgroup& group, u32 wave, u64 pc, const State& state)> onPoint;
};

} // namespace wavelift::wave
