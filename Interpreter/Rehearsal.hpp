// Runs ALU instructions on registers of its own, to learn what they would give for other inputs.
#pragma once

#include "RdnaAbi/RdnaWaveState.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

namespace wavelift {

class Rehearsal {
public:
    /// Both must outlive it.
    Rehearsal(const RdnaProgram& program, const Dispatch& dispatch);
    ~Rehearsal();

    RdnaWaveState& state();
    /// Chooses an instruction of the program that neither branches nor accesses memory.
    void choose(const RdnaInstruction& inst, u32 mode);
    /// Runs it on `state()`. An instruction that faults changes nothing more.
    void run();

private:
    struct Stage;
    std::unique_ptr<Stage> stage;
};

} // namespace wavelift
