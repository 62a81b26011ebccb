// run --trace and --dump-state: a launch on one thread, with the registers of the chosen waves in view.
#pragma once

#include "Tools/Cli/Launch.hpp"

namespace wavelift::cli {

/// One VGPR: a line if its lanes are equal, or else several.
void printLanes(const std::string& name, std::span<const u32> lanes);

/// Runs a prepared launch once on that engine. Prints what was asked for, but with --json returns the waves' states.
json::Array runInView(const Launch& launch, const Options& options, wavelift_engine engine);

} // namespace wavelift::cli
