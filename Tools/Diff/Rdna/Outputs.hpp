// Comparing what two runs of a workgroup have exported, and sent to the pipeline.
#pragma once

#include "Diff/DiffReport.hpp"
#include "RdnaAbi/Stages/StagePort.hpp"

namespace wavelift::differ {

u64 digestOfOutputs(std::span<const RdnaOutput> outputs);

/// The first thing that differs, if any does.
std::optional<DiffValue> compareOutputs(std::span<const RdnaOutput> interpreted, std::span<const RdnaOutput> compiled);

} // namespace wavelift::differ
