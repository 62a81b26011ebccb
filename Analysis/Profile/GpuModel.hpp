// The figures behind occupancy and the timing estimate. docs/profile.md has the table and its sources.
#pragma once

#include "Analysis/Subject.hpp"

namespace wavelift::analysis {

/// One compute unit. Times are in cycles, for 32 lanes.
struct GpuModel {
    u32 simds, wavesPerSimd, vgprsPerSimd, vgprGranule, ldsKib, ldsBanks, cacheLineBytes;
    /// How long an instruction holds its pipe.
    u32 transcendentalCycles, doubleCycles, matrixCycles, takenBranchCycles;
    /// How long after that its result can be used.
    u32 scalarLatency, vectorLatency, ldsLatency, scalarMemoryLatency, memoryLatency;
};

struct ModelParameter {
    const char* name;
    u32 GpuModel::* field;
    std::array<u32, rdnaGenerationCount> values; // by generation
};

std::span<const ModelParameter> modelParameters();
GpuModel modelOf(const RdnaTarget& target);

struct Occupancy {
    u32 vgprs = 0; // as allocated
    u32 ldsBytes = 0;
    u32 wavesPerGroup = 0;
    u32 groupsPerUnit = 0; // resident on a compute unit, rounded up
    u32 maxWavesPerSimd = 0;
    double wavesPerSimd = 0;
    const char* limit = ""; // "waves", "vgprs", "lds" or "barriers"
};

Occupancy occupancyOf(const Subject& subject, const GpuModel& model);

} // namespace wavelift::analysis
