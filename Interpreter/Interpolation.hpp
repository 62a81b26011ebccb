// What gfx10's vector instructions read when a source is LDS_DIRECT.
#pragma once

#include "Interpreter/Step.hpp"

namespace wavelift::interpreter {

/// The value that M0 names. Faults if it gives a reserved type.
u32 readLdsDirect(const Wave& wave);

/// The step, made to fault on such a type even if no lane reads the source.
Step withLdsDirectCheck(Step step);

} // namespace wavelift::interpreter
