// A profile as JSON, as the page that shows that JSON, and as a trace.
#include "Api/Reports/JsonWriter.hpp"
#include "Support/Error.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace wavelift::reports {
namespace {

using namespace analysis;

constexpr std::string_view page =
#include "ProfilePage.inc"
    ;

void writeCycles(JsonWriter& json, const WaveCycles& cycles) {
    json.attributeObject("wave_cycles", [&] {
        for (size_t activity = 0; activity < cycles.size(); ++activity)
            json.attribute(activityNames[activity], std::llround(cycles[activity]));
    });
}

void writeCounts(JsonWriter& json, const InstructionCounts& counts) {
    json.attribute("taken_branches", counts.taken);
    json.attribute("divergent_branches", counts.divergent);
    json.attribute("bytes", counts.bytes);
    json.attribute("cache_lines", counts.cacheLines);
    json.attribute("bank_conflicts", counts.bankConflicts);
}

void writeTraffic(JsonWriter& json, const Profile& profile) {
    for (size_t route = 0; route < routeNames.size(); ++route) {
        json.attributeObject(routeNames[route], [&] {
            for (size_t kind = 0; kind < accessKindNames.size(); ++kind) {
                const Traffic& traffic = profile.traffic[route][kind];
                json.attribute(accessKindNames[kind], llvm::json::Object{{"instructions", traffic.instructions},
                                                                         {"lanes", traffic.lanes},
                                                                         {"bytes", traffic.bytes}});
            }
        });
    }
}

void writeHistograms(JsonWriter& json, const Profile& profile) {
    for (const auto& [name, title, field] : histogramKinds) {
        json.attributeObject(name, [&, &counts = (profile.*field).counts] {
            for (size_t value = 0; value < counts.size(); ++value)
                if (counts[value] != 0) json.attribute(std::to_string(value), counts[value]);
        });
    }
}

void writeOccupancy(JsonWriter& json, const Occupancy& occupancy) {
    json.attribute("waves_per_simd", occupancy.wavesPerSimd);
    json.attribute("max_waves_per_simd", occupancy.maxWavesPerSimd);
    json.attribute("limited_by", occupancy.limit);
    json.attribute("vgprs", occupancy.vgprs);
    json.attribute("lds_bytes", occupancy.ldsBytes);
    json.attribute("waves_per_workgroup", occupancy.wavesPerGroup);
}

void writeTiming(JsonWriter& json, const Profile& profile, const ProfileTotals& totals) {
    json.attribute("note", estimateNote);
    json.attribute("cycles", std::llround(profile.cycles));
    json.attribute("modelled_instructions", profile.modelledInstructions);
    writeCycles(json, totals.cycles);
    json.attributeObject("busy_cycles", [&] {
        for (size_t pipe = 0; pipe < pipeNames.size(); ++pipe)
            json.attribute(pipeNames[pipe], std::llround(profile.busyCycles[pipe]));
    });
    json.attributeObject("model", [&] {
        for (const ModelParameter& parameter : modelParameters())
            json.attribute(parameter.name, profile.model.*parameter.field);
    });
}

void writeInstruction(JsonWriter& json, u64 pc, const CodePlace& place, const InstructionProfile& instruction) {
    json.place(pc, place);
    json.attribute("size", place.size);
    json.attribute("class", instructionClassNames[static_cast<size_t>(instruction.kind)]);
    json.attribute("count", instruction.count);
    if (instruction.hasLanes) json.attribute("active_lanes", instruction.activeLanes);
    writeCounts(json, instruction);
}

void writeKernel(JsonWriter& json, const KernelProfile& kernel) {
    const Profile& profile = kernel.profile;
    const ProfileTotals totals(profile);
    json.text("kernel", kernel.name);
    json.text("target", kernel.target);
    json.attribute("wave_size", kernel.waveSize);
    json.attribute("launches", profile.launches);
    json.attribute("workgroups", profile.workgroups);
    json.attribute("waves", profile.waves);
    json.attribute("wave_instructions", totals.count);
    json.attribute("barriers", profile.barriers);
    json.attribute("atomics", totals.atomics);
    writeCounts(json, totals);
    json.attributeObject("classes", [&] {
        for (size_t kind = 0; kind < totals.byClass.size(); ++kind)
            json.attribute(instructionClassNames[kind], totals.byClass[kind]);
    });
    json.attributeObject("memory", [&] { writeTraffic(json, profile); });
    json.attributeObject("histograms", [&] { writeHistograms(json, profile); });
    if (profile.isTimed) {
        json.attributeObject("occupancy", [&] { writeOccupancy(json, profile.occupancy); });
        json.attributeObject("timing_estimate", [&] { writeTiming(json, profile, totals); });
    }
    json.attributeArray("instructions", [&] {
        for (const auto& entry : profile.instructions)
            json.object([&] {
                writeInstruction(json, entry.first, kernel.places.at(entry.first), entry.second);
                if (profile.isTimed) writeCycles(json, entry.second.cycles);
            });
    });
}

/// A kernel is a process, and each wave's place on the compute unit a thread.
class TraceWriter {
public:
    TraceWriter(JsonWriter& json, const KernelProfile& kernel, u32 process)
        : json(json), kernel(kernel), profile(kernel.profile), process(process) {}

    void write() {
        name("process_name", 0, fmt::format("{} (estimate; 1 us stands for 1 cycle)", kernel.name));
        std::set<u32> slots;
        for (const WaveLife& life : profile.lives) {
            const u32 simds = profile.model.simds;
            if (slots.insert(life.slot).second)
                name("thread_name", threadOf(life.slot),
                     fmt::format("SIMD {}, slot {:02}", life.slot % simds, life.slot / simds));
            const auto [x, y, z] = life.workgroup;
            const std::string title = fmt::format("workgroup ({},{},{}), wave {}", x, y, z, life.wave);
            json.object([&] { span(title, "wave", life.slot, life.start, life.end - life.start); });
        }
        for (const Slice& slice : profile.slices) json.object([&] { writeSlice(slice); });
    }

private:
    u32 threadOf(u32 slot) const {
        const u32 simds = profile.model.simds;
        return 1000 * process + 100 * (slot % simds) + slot / simds;
    }

    void name(const char* what, u32 thread, const std::string& text) {
        json.object([&] {
            start(what, "M", thread);
            json.attributeObject("args", [&] { json.text("name", text); });
        });
    }

    void start(std::string_view title, const char* phase, u32 thread) {
        json.text("name", title);
        json.attribute("ph", phase);
        json.attribute("pid", process);
        json.attribute("tid", thread);
    }

    void span(std::string_view title, const char* category, u32 slot, u64 begin, u64 cycles) {
        start(title, "X", threadOf(slot));
        json.attribute("cat", category);
        json.attribute("ts", begin);
        json.attribute("dur", cycles);
    }

    void writeSlice(const Slice& slice) {
        const CodePlace& place = kernel.places.at(slice.pc);
        const char* activity = activityNames[static_cast<size_t>(slice.activity)];
        const std::string title = slice.activity == Activity::Issue ? place.text.substr(0, place.text.find(' '))
                                                                    : fmt::format("stall: {}", activity);
        span(title, activity, slice.slot, slice.start, slice.cycles);
        json.attributeObject("args", [&] {
            json.attribute("pc", slice.pc);
            json.attribute("instruction", place.text);
        });
    }

    JsonWriter& json;
    const KernelProfile& kernel;
    const Profile& profile;
    u32 process;
};

} // namespace

std::string profileJson(std::span<const KernelProfile> kernels) {
    u64 waves = 0, instructions = 0;
    for (const KernelProfile& kernel : kernels) {
        waves += kernel.profile.waves;
        instructions += ProfileTotals(kernel.profile).count;
    }
    return JsonWriter::document([&](JsonWriter& json) {
        json.attribute("waves", waves);
        json.attribute("wave_instructions", instructions);
        json.attributeArray("kernels", [&] {
            for (const KernelProfile& kernel : kernels) json.object([&] { writeKernel(json, kernel); });
        });
    });
}

std::string profileHtml(std::span<const KernelProfile> kernels) {
    constexpr std::string_view marker = "PROFILE_JSON";
    const size_t at = page.find(marker);
    std::string html(page.substr(0, at));
    // Only a `<` can end a script element or change how it is parsed, and in JSON it occurs only in strings.
    for (const char each : profileJson(kernels)) html += each == '<' ? "\\u003c" : std::string_view(&each, 1);
    return html.append(page.substr(at + marker.size()));
}

std::string profileTrace(std::span<const KernelProfile> kernels) {
    for (const KernelProfile& kernel : kernels)
        if (!kernel.profile.isTimed)
            fail(ErrorCode::Unsupported, "a trace shows the timing estimate, which WAVE kernel '{}' does not have",
                 kernel.name);
    return JsonWriter::document([&](JsonWriter& json) {
        json.attributeArray("traceEvents", [&] {
            for (u32 index = 0; index < kernels.size(); ++index) TraceWriter(json, kernels[index], index + 1).write();
        });
        json.attribute("otherData", llvm::json::Object{{"note", estimateNote}});
    });
}

} // namespace wavelift::reports
