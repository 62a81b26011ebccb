#include "Interpreter/Interpreter.hpp"

#include "Support/Error.hpp"

namespace wavelift {

std::unique_ptr<Engine> createInterpreter(const RdnaProgram&, RdnaWaveHooks, InstructionObserver) {
    fail(ErrorCode::Unsupported, "this build has no interpreter");
}

bool interpreterImplements(const RdnaTarget&, RdnaOpcode) { return false; }

} // namespace wavelift
