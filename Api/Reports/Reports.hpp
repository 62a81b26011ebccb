// Profiles and findings, with as much of their kernel's code as it takes to show them, and their written forms.
#pragma once

#include "Analysis/Check/Findings.hpp"
#include "Analysis/Profile/WaveProfiler.hpp"
#include "Api/SourceLines.hpp"

namespace wavelift {
class Kernel;
}

namespace wavelift::reports {

struct CodePlace {
    std::string function;
    u64 offset = 0; // in it
    u32 size = 0;
    std::string text;
    std::vector<SourceLine> lines; // its own, then each call that it was inlined at

    /// As in "saxpy+0x48".
    std::string name() const;
};

/// A copy, so that a report outlives its module.
struct KernelCode {
    explicit KernelCode(const Kernel& kernel);
    explicit KernelCode(const wave::Program& program);
    void addPlace(const Kernel& kernel, u64 pc);

    std::string name;
    std::string_view target;
    u32 waveSize;
    std::map<u64, CodePlace> places; // by pc
};

struct KernelProfile : KernelCode {
    using KernelCode::KernelCode;
    std::optional<Fault> add(const Kernel& kernel, const analysis::Subject& subject);

    std::optional<Fault> add(const wave::Program& program,
                             const std::function<std::optional<Fault>(wave::Observer)>& run);

    analysis::Profile profile;
};

struct KernelFindings : KernelCode {
    using KernelCode::KernelCode;
    std::optional<Fault> add(const Kernel& kernel, const analysis::Subject& subject);

    analysis::Findings findings;
    u64 launches = 0;
};

/// Sums over a profile's instructions.
struct ProfileTotals : analysis::InstructionCounts {
    explicit ProfileTotals(const analysis::Profile& profile);

    std::array<u64, analysis::instructionClassNames.size()> byClass{};
    analysis::WaveCycles cycles{};
    u64 atomics = 0;
};

constexpr const char* estimateNote =
    "An estimate from a simple issue model of one compute unit. It is not cycle-accurate.";

std::string profileText(std::span<const KernelProfile> kernels);
std::string profileJson(std::span<const KernelProfile> kernels);
std::string profileHtml(std::span<const KernelProfile> kernels);
/// In the Trace Event Format, which Perfetto opens.
std::string profileTrace(std::span<const KernelProfile> kernels);

size_t findingCount(std::span<const KernelFindings> kernels);
std::string findingsText(std::span<const KernelFindings> kernels);
std::string findingsJson(std::span<const KernelFindings> kernels);

/// Without the control characters that a terminal would obey.
std::string printable(std::string_view text);
/// As in "1 wave" and "2 waves".
std::string counted(u64 count, std::string_view noun);

} // namespace wavelift::reports
