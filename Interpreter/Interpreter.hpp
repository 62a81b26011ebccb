// The reference engine: it runs RDNA machine code one instruction at a time.
#pragma once

#include "Interpreter/Observer.hpp"
#include "Runtime/InterpretingEngine.hpp"

namespace wavelift {

/// The program is copied, but its code must outlive the engine. Nothing is decoded until it runs.
std::unique_ptr<InterpretingEngine> createInterpreter(const RdnaProgram& program, RdnaWaveHooks hooks = {},
                                                      InstructionObserver observer = {});

/// Builds the opcode table, so that the first wave in the process need not.
void prepareInterpreter();

/// Whether the interpreter runs this opcode, given that the target has it.
bool interpreterImplements(const RdnaTarget& target, RdnaOpcode opcode);

} // namespace wavelift
