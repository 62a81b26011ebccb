// The reference engine: it runs RDNA machine code one instruction at a time.
#pragma once

#include "Interpreter/Observer.hpp"

namespace wavelift {

/// The program is copied, but its code must outlive the engine. Nothing is decoded until it runs.
std::unique_ptr<Engine> createInterpreter(const RdnaProgram& program, RdnaWaveHooks hooks = {},
                                          InstructionObserver observer = {});

/// Whether the interpreter runs this opcode, given that the target has it.
bool interpreterImplements(const RdnaTarget& target, RdnaOpcode opcode);

} // namespace wavelift
