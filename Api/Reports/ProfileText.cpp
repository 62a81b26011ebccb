// A profile for a terminal: a summary, then the instructions that ran.
#include "Api/Reports/Reports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace wavelift::reports {
namespace {

using namespace analysis;

double sumOf(const WaveCycles& cycles) { return std::accumulate(cycles.begin(), cycles.end(), 0.0); }
double percent(double part, double whole) { return whole != 0 ? 100 * part / whole : 0; }

std::string spaced(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

class Summary {
public:
    explicit Summary(const KernelProfile& kernel) : kernel(kernel), profile(kernel.profile), totals(profile) {}

    std::string make() {
        add("{} on {}, wave{}\n", printable(kernel.name), kernel.target, kernel.waveSize);
        add("  {}, {}, {}, {}\n", counted(profile.launches, "launch"), counted(profile.workgroups, "workgroup"),
            counted(profile.waves, "wave"), counted(totals.count, "wave-instruction"));
        if (profile.isTimed) addOccupancy();
        addClasses();
        addMemory();
        addHistograms();
        if (profile.isTimed) addTiming();
        addListing();
        return std::move(text);
    }

private:
    template <class... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        text += fmt::format(format, std::forward<Args>(args)...);
    }

    void addOccupancy() {
        const Occupancy& occupancy = profile.occupancy;
        const bool isFull = occupancy.wavesPerSimd == occupancy.maxWavesPerSimd;
        add("  occupancy: {:g} of {} waves per SIMD{} ({} VGPRs, {} bytes of LDS, {} in a workgroup)\n",
            occupancy.wavesPerSimd, occupancy.maxWavesPerSimd,
            isFull ? "" : fmt::format(", limited by {}", occupancy.limit), occupancy.vgprs, occupancy.ldsBytes,
            counted(occupancy.wavesPerGroup, "wave"));
    }

    void addClasses() {
        add("\nInstructions\n");
        for (size_t kind = 0; kind < totals.byClass.size(); ++kind)
            if (const u64 count = totals.byClass[kind]; count != 0)
                add("  {:<18}{:>14}{:>7.1f}%\n", spaced(instructionClassNames[kind]), count,
                    percent(count, totals.count));
        add("  {}, {}, {}, {}\n", counted(totals.taken, "taken branch"), counted(totals.divergent, "divergent branch"),
            counted(profile.barriers, "barrier arrival"), counted(totals.atomics, "atomic"));
    }

    void addMemory() {
        if (totals.bytes == 0) return;
        add("\n{:<20}{:>14}{:>16}\n", "Memory", "instructions", "bytes");
        for (size_t route = 0; route < routeNames.size(); ++route)
            for (size_t kind = 0; kind < accessKindNames.size(); ++kind)
                if (const Traffic& traffic = profile.traffic[route][kind]; traffic.instructions != 0)
                    add("  {:<18}{:>14}{:>16}\n", fmt::format("{} {}", routeNames[route], accessKindNames[kind]),
                        traffic.instructions, traffic.bytes);
        add("  {} touched, {} lost to LDS bank conflicts\n", counted(totals.cacheLines, "cache line"),
            counted(totals.bankConflicts, "cycle"));
    }

    void addHistograms() {
        add("\n{:<46}{:>7}{:>7}{:>7}\n", "Distributions", "mean", "least", "most");
        for (const auto& [name, title, field] : histogramKinds) {
            const auto& counts = (profile.*field).counts;
            u64 total = 0, sum = 0, least = counts.size(), most = 0;
            for (u64 value = 0; value < counts.size(); ++value) {
                if (counts[value] == 0) continue;
                total += counts[value];
                sum += value * counts[value];
                least = std::min(least, value);
                most = value;
            }
            if (total != 0) add("  {:<44}{:>7.1f}{:>7}{:>7}\n", title, 1.0 * sum / total, least, most);
        }
    }

    void addTiming() {
        add("\nTiming. {}\n  about {:.0f} cycles\n  waves' time:", estimateNote, profile.cycles);
        for (size_t activity = 0; activity < activityNames.size(); ++activity)
            add("{} {} {:.0f}%", activity == 0 ? "" : ",", spaced(activityNames[activity]),
                percent(totals.cycles[activity], sumOf(totals.cycles)));
        add("\n  pipes busy: ");
        for (size_t pipe = 0; pipe < pipeNames.size(); ++pipe)
            add("{} {} {:.0f}%", pipe == 0 ? "" : ",", pipeNames[pipe],
                percent(profile.busyCycles[pipe], profile.cycles));
        add("\n");
    }

    std::string notesOn(const InstructionProfile& instruction) const {
        std::string notes;
        const auto note = [&](const std::string& more) { notes += (notes.empty() ? "; " : ", ") + more; };
        const auto share = [&](u64 times, const char* what) {
            if (times != 0) note(fmt::format("{:.3g}% {}", percent(times, instruction.count), what));
        };
        const auto average = [&](u64 sum, const char* noun) {
            if (sum != 0)
                note(fmt::format("{:.3g} {}{}", 1.0 * sum / instruction.count, noun,
                                 sum == instruction.count ? "" : "s"));
        };
        share(instruction.taken, "taken");
        share(instruction.divergent, "divergent");
        average(instruction.cacheLines, "line");
        average(instruction.bankConflicts, "conflict cycle");
        const auto worst = std::max_element(instruction.cycles.begin() + 1, instruction.cycles.end());
        if (percent(*worst, sumOf(totals.cycles)) >= 1)
            note("stalls on " + spaced(activityNames[worst - instruction.cycles.begin()]));
        return notes;
    }

    void addListing() {
        add("\n{:>7}{:>13}{:>7}  {:<8}{}\n", profile.isTimed ? "time" : "share", "count", "lanes", "offset",
            "instruction");
        const CodePlace* last = nullptr;
        std::string source;
        for (const auto& [pc, instruction] : profile.instructions) {
            const CodePlace& place = kernel.places.at(pc);
            if (last == nullptr || last->function != place.function)
                add("{:29}{}:\n", "", printable(place.function));
            else if (last->offset + last->size != place.offset)
                add("{:37}...\n", "");
            last = &place;
            if (!place.lines.empty()) {
                const std::string line = fmt::format("{}:{}", place.lines[0].file, place.lines[0].line);
                if (std::exchange(source, line) != line) add("{:37}; {}\n", "", printable(line));
            }
            const std::string notes = notesOn(instruction);
            add("{:>6.1f}%{:>13}{:>7}  {:#06x}  {:<{}}{}\n", percent(sumOf(instruction.cycles), sumOf(totals.cycles)),
                instruction.count,
                instruction.hasLanes ? fmt::format("{:.1f}", 1.0 * instruction.activeLanes / instruction.count) : "",
                place.offset, place.text + (notes.empty() ? "" : " "), notes.empty() ? 0 : 48, notes);
        }
    }

    const KernelProfile& kernel;
    const Profile& profile;
    const ProfileTotals totals;
    std::string text;
};

} // namespace

std::string profileText(std::span<const KernelProfile> kernels) {
    std::string text = kernels.empty() ? "No kernel ran.\n" : "";
    for (const KernelProfile& kernel : kernels) text += (text.empty() ? "" : "\n") + Summary(kernel).make();
    return text;
}

} // namespace wavelift::reports
