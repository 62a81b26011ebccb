// Makes a failing case smaller.
#pragma once

#include "Fuzz/Wave/Comparison.hpp"

namespace wavelift::wave::fuzzing {

struct FailingCase {
    RandomProgram program;
    Input input;
};

/// The interpreter must end on the case. The JIT runs only in child processes.
FailingCase shrink(FailingCase failing, const WaveJitFactory& createJit, const fuzz::ValuePool& pool);

} // namespace wavelift::wave::fuzzing
