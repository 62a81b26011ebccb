#include "Analysis/Profile/GpuModel.hpp"

#include <algorithm>

namespace wavelift::analysis {
namespace {

// RDNA1, RDNA2, RDNA3, RDNA4, gfx1250
constexpr ModelParameter parameters[] = {
    {"simds", &GpuModel::simds, {2, 2, 2, 2, 4}},
    {"waves_per_simd", &GpuModel::wavesPerSimd, {20, 16, 16, 16, 16}},
    {"vgprs_per_simd", &GpuModel::vgprsPerSimd, {1024, 1024, 1536, 1536, 1024}},
    {"vgpr_granule", &GpuModel::vgprGranule, {8, 16, 24, 24, 16}},
    {"lds_kib", &GpuModel::ldsKib, {64, 64, 64, 64, 320}},
    {"lds_banks", &GpuModel::ldsBanks, {32, 32, 32, 32, 64}},
    {"cache_line_bytes", &GpuModel::cacheLineBytes, {128, 128, 128, 128, 128}},
    {"transcendental_cycles", &GpuModel::transcendentalCycles, {4, 4, 4, 4, 2}},
    {"double_cycles", &GpuModel::doubleCycles, {16, 16, 32, 32, 32}},
    {"matrix_cycles", &GpuModel::matrixCycles, {0, 0, 32, 16, 8}},
    {"taken_branch_cycles", &GpuModel::takenBranchCycles, {16, 16, 16, 16, 16}},
    {"scalar_latency", &GpuModel::scalarLatency, {1, 1, 1, 1, 1}},
    {"vector_latency", &GpuModel::vectorLatency, {4, 4, 4, 4, 4}},
    {"lds_latency", &GpuModel::ldsLatency, {20, 20, 20, 20, 20}},
    {"scalar_memory_latency", &GpuModel::scalarMemoryLatency, {20, 20, 20, 20, 20}},
    {"memory_latency", &GpuModel::memoryLatency, {320, 320, 320, 320, 320}},
};
static_assert(std::ranges::all_of(parameters, [](const ModelParameter& row) { return row.values.back() != 0; }),
              "each generation needs a column");

bool hasSmallRegisterFile(const RdnaTarget& target) {
    constexpr std::array<std::string_view, 3> large{"gfx1100", "gfx1101", "gfx1151"};
    return target.generation == RdnaGeneration::Rdna3 && std::ranges::count(large, target.name) == 0;
}

} // namespace

std::span<const ModelParameter> modelParameters() { return parameters; }

GpuModel modelOf(const RdnaTarget& target) {
    GpuModel model{};
    for (const ModelParameter& parameter : parameters)
        model.*parameter.field = parameter.values[static_cast<size_t>(target.generation)];
    if (hasSmallRegisterFile(target)) {
        model.vgprsPerSimd = 1024;
        model.vgprGranule = 16;
    }
    return model;
}

Occupancy occupancyOf(const Subject& subject, const GpuModel& model) {
    constexpr u32 barriersPerUnit = 16;
    const u32 halves = subject.dispatch.laneCount / 32;
    const u32 units = subject.isInWgpMode() ? 2 : 1;
    const u32 simds = units * model.simds;
    const u32 waves = subject.dispatch.wavesPerGroup();
    Occupancy result{.vgprs = static_cast<u32>(alignUp(subject.kernel.vgprCount(), model.vgprGranule / halves)),
                     .ldsBytes = subject.dispatch.ldsBytes,
                     .wavesPerGroup = waves,
                     .maxWavesPerSimd = model.wavesPerSimd};

    u32 groups = ~0U;
    const auto limit = [&](const char* name, u32 allowed) {
        if (allowed >= groups) return;
        groups = allowed;
        result.limit = name;
    };
    limit("waves", simds * model.wavesPerSimd / waves);
    limit("vgprs", simds * (model.vgprsPerSimd / halves / result.vgprs) / waves);
    if (result.ldsBytes != 0) limit("lds", units * (model.ldsKib << 10) / result.ldsBytes);
    if (waves > 1) limit("barriers", units * barriersPerUnit);

    // A workgroup too large for the hardware still runs here.
    groups = std::max(groups, 1U);
    result.groupsPerUnit = divideRoundingUp(groups, units);
    result.wavesPerSimd = static_cast<double>(groups * waves) / simds;
    return result;
}

} // namespace wavelift::analysis
