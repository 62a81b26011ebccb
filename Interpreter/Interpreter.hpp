// The reference engine: it runs RDNA machine code one instruction at a time.
#pragma once

#include "RdnaAbi/RdnaWaveState.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

namespace wavelift {

/// Sees every instruction that decodes, on the thread that runs the wave. Either member may be empty.
struct InstructionObserver {
    using Callback = std::function<void(const Workgroup& group, u32 wave, const RdnaInstruction& instruction,
                                        const RdnaWaveState& state)>;
    Callback before; // `state.pc` is the instruction's
    Callback after;  // `state.pc` is where the wave goes next; not called if the instruction faults
};

/// The program is copied, but its code must outlive the engine. Nothing is decoded until it runs.
std::unique_ptr<Engine> createInterpreter(const RdnaProgram& program, RdnaWaveHooks hooks = {},
                                          InstructionObserver observer = {});

/// Whether the interpreter runs this opcode, given that the target has it.
bool interpreterImplements(const RdnaTarget& target, RdnaOpcode opcode);

} // namespace wavelift
