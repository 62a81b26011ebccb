// How a caller sees inside interpreted waves. Traces, the differ, profiles, checks and the C API all use this.
#pragma once

#include "RdnaAbi/AccessListener.hpp"
#include "RdnaAbi/RdnaWaveState.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

namespace wavelift {

/// Any member may be empty. They are called on the thread that runs the wave, and what they throw ends the dispatch.
struct InstructionObserver {
    using Callback = std::function<void(const Workgroup& group, u32 wave, const RdnaInstruction& instruction,
                                        const RdnaWaveState& state)>;
    Callback before; // each instruction that decodes; `state.pc` is the instruction's
    Callback after;  // `state.pc` is where the wave goes next; not called if the instruction faults
    /// Between those two, for each access, before it is made.
    std::function<void(const Workgroup& group, u32 wave, const MemoryAccess& access)> onAccess;
    std::function<void(const Workgroup& group, u32 wave, WaveEvent event, const RdnaWaveState& state)> onWave;
    /// True makes the wave yield instead. It goes on from its state, which whoever has that from a hook may change.
    std::function<bool(const RdnaInstruction& instruction)> pausesBefore;

    bool isEmpty() const { return !before && !after && !onAccess && !onWave && !pausesBefore; }
};

} // namespace wavelift
