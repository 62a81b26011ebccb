// RDNA programs for a campaign.
#pragma once

#include "Diff/Rdna/RdnaDiffGuest.hpp"
#include "Fuzz/Subject.hpp"

namespace wavelift::fuzz {

/// Programs take turns among the instruction sets of the targets. The JIT runs with the IR verifier on.
std::unique_ptr<Subject> rdnaSubject(std::span<const RdnaTarget> targets, u64 seed, JitFactory createJit);

} // namespace wavelift::fuzz
