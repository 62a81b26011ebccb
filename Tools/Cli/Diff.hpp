// wavelift diff, with a choice of the JIT under test.
#pragma once

#include "Diff/Rdna/RdnaDiffGuest.hpp"
#include "Tools/Cli/Commands.hpp"

namespace wavelift::cli {

/// An empty factory means the JIT that `run` uses.
ExitStatus diffUsing(const Options& options, const JitFactory& createJit);

} // namespace wavelift::cli
