// wavelift diff, with a choice of the JIT under test.
#pragma once

#include "Diff/KernelGuest.hpp"
#include "Tools/Cli/Commands.hpp"

namespace wavelift::cli {

ExitStatus diffUsing(const Options& options, const JitFactories& jits);

} // namespace wavelift::cli
