// The reference engine: it runs RDNA machine code one instruction at a time.
#pragma once

#include "Interpreter/Observer.hpp"

namespace wavelift {

/// The program is copied, but its code must outlive the engine. Nothing is decoded until it runs.
std::unique_ptr<Engine> createInterpreter(const RdnaProgram& program, RdnaWaveHooks hooks = {},
                                          InstructionObserver observer = {});

struct InstructionCounts {
    u32 scalar = 0;
    u32 vector = 0; // LDS accesses too
    u32 global = 0; // vector accesses to any other memory
};

/// What it takes to time the interpreter closely, and to move its waves to another engine.
class InterpreterRunner : public WaveRunner {
public:
    struct Rest {
        const RdnaWaveState* state = nullptr; // but for its pc
        u64 pc = 0;
    };

    /// One wave's part of a round. False if it faults.
    virtual bool runTurn(u32 wave) = 0;
    /// Between rounds, all that there is to know of an unfinished wave. Nothing in the middle of an instruction.
    virtual std::optional<Rest> restOf(u32 wave) const = 0;
    /// Different ones, in this dispatch and perhaps in earlier ones.
    virtual InstructionCounts instructionsSeen() const = 0;
};

/// `interpreter` must come from createInterpreter.
std::unique_ptr<InterpreterRunner> createInterpreterRunner(Engine& interpreter, const Dispatch& dispatch,
                                                           Workgroup& group);

/// Builds the opcode table, so that the first wave in the process need not.
void prepareInterpreter();

/// Whether the interpreter runs this opcode, given that the target has it.
bool interpreterImplements(const RdnaTarget& target, RdnaOpcode opcode);

} // namespace wavelift
