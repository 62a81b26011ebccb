// What it takes to time an interpreter closely, and to move its waves to another engine.
#pragma once

#include "Runtime/Engine.hpp"

namespace wavelift {

struct InstructionMix {
    u32 scalar = 0;
    u32 vector = 0; // LDS accesses too
    u32 global = 0; // vector accesses to any other memory
};

/// Where a wave goes on, with all of its state that compiled code is specialised on.
struct Place {
    u64 pc = 0;
    u32 mode = 0; // the guest's own

    auto operator<=>(const Place&) const = default;
};

/// Between rounds, all that there is to know of an unfinished wave.
struct RestingWave {
    const void* state = nullptr; // the guest's state block, but for its pc
    Place place;
};

class InterpreterRunner : public WaveRunner {
public:
    /// One wave's part of a round. False if it faults.
    virtual bool runTurn(u32 wave) = 0;
    /// Nothing if the wave cannot be moved now, as in the middle of an instruction.
    virtual std::optional<RestingWave> restOf(u32 wave) const = 0;
    /// Different ones, in this dispatch and perhaps in earlier ones.
    virtual InstructionMix instructionsSeen() const = 0;
};

class InterpretingEngine : public Engine {
public:
    virtual std::unique_ptr<InterpreterRunner> createInterpreterRunner(const Dispatch& dispatch, Workgroup& group) = 0;
    std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) final {
        return createInterpreterRunner(dispatch, group);
    }
};

} // namespace wavelift
