// What a kernel's waves did, summed over launches, and an estimate of how long a compute unit would take.
#pragma once

#include "Analysis/InstructionFacts.hpp"
#include "Analysis/Profile/GpuModel.hpp"

#include <map>

namespace wavelift::analysis {

/// Where a wave's time goes. All but the first are stalls.
enum class Activity : u8 { Issue, Dependence, Counter, Barrier, BusyPipe };
inline constexpr std::array activityNames{"issue", "dependence", "wait_counter", "barrier", "busy_pipe"};

enum class Pipe : u8 { Scalar, Vector, Lds, Memory, None };
inline constexpr std::array pipeNames{"scalar", "vector", "lds", "memory"};

/// The memory spaces, with scalar accesses to global memory apart.
enum class Route : u8 { Global, Lds, Scratch, Gds, Scalar };
inline constexpr std::array routeNames{"global", "lds", "scratch", "gds", "scalar"};
inline constexpr std::array accessKindNames{"load", "store", "atomic"};

using WaveCycles = std::array<double, activityNames.size()>;

/// How often each value from 0 to 64 occurred. Larger ones count as 64.
struct Histogram {
    void add(u64 value, u64 times = 1) { counts[std::min<u64>(value, counts.size() - 1)] += times; }

    std::array<u64, 65> counts{};
};

struct InstructionCounts {
    u64 count = 0;
    u64 activeLanes = 0; // summed, if it has lanes
    u64 taken = 0;       // of a branch
    u64 divergent = 0;   // it turned off some active lanes, but not all
    u64 bytes = 0;
    u64 cacheLines = 0;
    u64 bankConflicts = 0; // in cycles

    void operator+=(const InstructionCounts& other) {
        using Counts = InstructionCounts;
        for (const auto field : {&Counts::count, &Counts::activeLanes, &Counts::taken, &Counts::divergent,
                                 &Counts::bytes, &Counts::cacheLines, &Counts::bankConflicts})
            this->*field += other.*field;
    }
};

struct InstructionProfile : InstructionCounts {
    InstructionClass kind = InstructionClass::Other;
    bool hasLanes = false;
    WaveCycles cycles{};
};

struct Traffic {
    u64 instructions = 0;
    u64 lanes = 0;
    u64 bytes = 0;
};

/// A stretch of a wave's time in the model.
struct Slice {
    u64 start;
    u64 pc;
    u32 cycles;
    u16 slot; // the wave's place on the compute unit, whose SIMD is this modulo their number
    Activity activity;
};

struct WaveLife {
    u64 start;
    u64 end;
    Dim3 workgroup;
    u16 wave;
    u16 slot;
};

struct Profile {
    static constexpr size_t maxSlices = 100'000;

    u64 launches = 0;
    u64 workgroups = 0;
    u64 waves = 0;
    u64 barriers = 0;                               // arrivals of waves
    std::map<u64, InstructionProfile> instructions; // by pc
    std::array<std::array<Traffic, accessKindNames.size()>, routeNames.size()> traffic{};

    Histogram vectorLanes, globalLanes, ldsLanes; // per vector ALU instruction, and per access
    Histogram cacheLines;                         // per global access
    Histogram bankConflicts;                      // per LDS access
    Histogram sourceOperands, destinationOperands;

    /// Otherwise nothing from here on is set, and each execution of an instruction counts as a cycle of issue.
    bool isTimed = true;
    double cycles = 0;                                 // for one compute unit to run everything
    std::array<double, pipeNames.size()> busyCycles{}; // of one pipe of each kind
    u64 modelledInstructions = 0;

    // Of the first launch.
    GpuModel model{};
    Occupancy occupancy;
    std::vector<Slice> slices; // the first ones
    std::vector<WaveLife> lives;
};

struct HistogramKind {
    const char* name;
    const char* title;
    Histogram Profile::* field;
};

inline constexpr HistogramKind histogramKinds[] = {
    {"vector_lanes", "active lanes per vector ALU instruction", &Profile::vectorLanes},
    {"global_lanes", "active lanes per global access", &Profile::globalLanes},
    {"lds_lanes", "active lanes per LDS access", &Profile::ldsLanes},
    {"cache_lines", "cache lines per global access", &Profile::cacheLines},
    {"bank_conflicts", "bank conflict cycles per LDS access", &Profile::bankConflicts},
    {"source_operands", "source operands", &Profile::sourceOperands},
    {"destination_operands", "destination operands", &Profile::destinationOperands},
};

/// Runs the launch and adds it to the profile, as far as it got.
std::optional<Fault> runProfiled(const Subject& subject, Profile& profile);

} // namespace wavelift::analysis
