// Makes a failing case as small as it can be while it still fails.
#pragma once

#include "Diff/Rdna/RdnaDiffGuest.hpp"
#include "Fuzz/Rdna/States.hpp"

namespace wavelift::fuzz {

struct FailingCase {
    Program program;
    CaseState initial;
};

/// Stops after about 20 seconds of processor time. The interpreter must be able to run the case.
FailingCase shrink(FailingCase failing, const JitFactory& createJit, const StateMaker& states);

} // namespace wavelift::fuzz
