// The timing estimate: recorded waves compete for the pipes of one compute unit.
#pragma once

#include "Analysis/BarrierUse.hpp"
#include "Analysis/Profile/Profile.hpp"

namespace wavelift::analysis {

/// An instruction, and what the model has charged to it.
struct TimedInstruction {
    explicit TimedInstruction(const RdnaInstruction& inst) : facts(inst), barrier(inst) {}

    InstructionFacts facts;
    BarrierUse barrier;
    u64 modelled = 0; // executions
    std::array<u64, activityNames.size()> cycles{};
};

/// One execution.
struct TimedStep {
    u32 instruction;
    u16 cycles; // for which it holds the pipe; without one, the wave
    Pipe pipe;
};

struct RecordedGroup {
    Dim3 id;
    std::vector<std::vector<TimedStep>> waves;
};

struct Schedule {
    u64 cycles = 0;
    std::array<double, pipeNames.size()> busyCycles{};
    std::vector<Slice> slices;
    std::vector<WaveLife> lives;
};

/// Runs the workgroups in order, `resident` at a time, and adds to each instruction's cycles.
Schedule schedule(const GpuModel& model, u32 resident, std::span<const RecordedGroup> groups,
                  std::span<TimedInstruction* const> instructions, size_t maxSlices);

} // namespace wavelift::analysis
