// A wave's architectural state in memory. The interpreter runs on it; compiled code reads and writes it by offset, and
// only when someone asks for it or control passes between compiled functions.
#pragma once

#include "RdnaAbi/RdnaProgram.hpp"
#include "RdnaAbi/RdnaVectorFile.hpp"
#include "Runtime/WaveHooks.hpp"

namespace wavelift {

struct RdnaWaveState {
    static constexpr u32 scalarCount = 128;
    static constexpr u32 vectorCount = 256; // at least; see vectors.size()
    static constexpr u32 maxLanes = RdnaVectorFile::maxLanes;
    /// Clocks are virtual: each read of any of them first adds this to `clock`.
    static constexpr u64 clockStep = 100;

    RdnaVectorFile vectors;                 // first, where compiled code looks for it
    std::array<u32, scalarCount> scalars{}; // in the decoder's numbering, with VCC, TTMPs, M0 and EXEC
    u32 scc = 0;
    u32 mode = 0;
    u32 backEdgesLeft = yieldInterval; // until the next yield
    u64 pc = 0;
    u64 clock = 0;
    /// The FLAT_SCRATCH register. Guests may read and set it, but scratch accesses always reach the wave's own scratch.
    u64 flatScratch = 0;
};

/// Sets everything but the VGPRs that have no entry term, which the caller has zeroed. Adds those that the target has
/// beyond 256.
void initialiseWave(RdnaWaveState& state, const RdnaProgram& program, const Dispatch& dispatch, const Workgroup& group,
                    u32 wave);

using RdnaWaveHooks = WaveHooks<RdnaWaveState>;

} // namespace wavelift
