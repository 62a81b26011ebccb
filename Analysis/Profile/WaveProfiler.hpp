// Counts what a WAVE kernel's waves do. WAVE names no machine, so there is no occupancy and no timing estimate.
#pragma once

#include "Analysis/Profile/Profile.hpp"
#include "WaveInterpreter/Interpreter.hpp"

namespace wavelift::analysis {

/// `run` interprets the launch on the caller's thread. It is added to the profile, as far as it got.
std::optional<Fault> runProfiled(const wave::Program& program,
                                 const std::function<std::optional<Fault>(wave::Observer)>& run, Profile& profile);

} // namespace wavelift::analysis
