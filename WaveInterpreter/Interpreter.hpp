// The reference engine for WAVE: it runs a program one instruction at a time.
#pragma once

#include "Runtime/InterpretingEngine.hpp"
#include "Runtime/Observation.hpp"
#include "WaveAbi/State.hpp"

namespace wavelift::wave {

/// Any member may be empty. They are called on the thread that runs the wave, and what they throw ends the dispatch.
struct Observer {
    using Callback =
        std::function<void(const Workgroup& group, u32 wave, const Instruction& instruction, const State& state)>;
    /// `state.pc` is the instruction's, and `state.active` is not yet narrowed by its guard. Code with no active lane
    /// is skipped, so that is 0 only at an `else`, `endif` or `endloop`.
    Callback before;
    /// `state.active` is as the instruction left it, and `state.pc` is still its own. Not called if it faults.
    Callback after;
    /// Between those two, for each access, before it is made. A matrix load or store makes one for each element.
    std::function<void(const Workgroup& group, u32 wave, const MemoryAccess& access)> onAccess;
    std::function<void(const Workgroup& group, u32 wave, WaveEvent event, const State& state)> onWave;

    bool isEmpty() const { return !before && !after && !onAccess && !onWave; }
};

/// The program must outlive the engine. A RestingWave's state is a wave::State.
std::unique_ptr<InterpretingEngine> createInterpreter(const Program& program, Hooks hooks = {}, Observer observer = {});

} // namespace wavelift::wave
