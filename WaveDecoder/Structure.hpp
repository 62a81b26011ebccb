// Checks a kernel's control flow, in time linear in its length.
#pragma once

#include "WaveDecoder/Program.hpp"

namespace wavelift::wave {

/// Sets each instruction's `depth` and `partner`, or fails.
void linkControlFlow(Program& program);

} // namespace wavelift::wave
