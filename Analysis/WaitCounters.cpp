#include "Analysis/WaitCounters.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"

#include <algorithm>

namespace wavelift::analysis {
namespace {

/// By stream: before gfx12, and from it on.
constexpr std::array<std::array<std::string_view, 2>, streamCount> counterNames{{
    {"vmcnt", "loadcnt"},
    {"vmcnt", "samplecnt"},
    {"vmcnt", "bvhcnt"},
    {"vscnt", "storecnt"},
    {"lgkmcnt", "dscnt"},
    {"lgkmcnt", "dscnt"},
    {"lgkmcnt", "kmcnt"},
    {"lgkmcnt", "kmcnt"},
    {"expcnt", "expcnt"},
    {"expcnt", "expcnt"},
    {"asynccnt", "asynccnt"},
    {"tensorcnt", "tensorcnt"},
}};

} // namespace

std::string_view counterName(Stream stream, RdnaGeneration generation) {
    return counterNames[static_cast<size_t>(stream)][generation >= RdnaGeneration::Rdna4 ? 1 : 0];
}

std::vector<Wait> waitsOf(const RdnaInstruction& inst) {
    std::vector<Wait> waits;
    // Operations of the counter's other streams may be the ones that have completed, so each is judged alone.
    const auto add = [&](std::string_view counter, u64 count, u64 noWait = maxInFlight) {
        for (size_t index = 0; index < streamCount && count < noWait; ++index) {
            const auto stream = static_cast<Stream>(index);
            const bool isNamed = counter.empty() || counter == counterName(stream, inst.generation);
            if (isNamed && (count == 0 || stream != Stream::Scalar)) waits.push_back({stream, static_cast<u8>(count)});
        }
    };
    constexpr u64 noExportWait = 7;
    const std::string_view name = opcodeName(inst.opcode);
    const u64 value = inst.src[0].value & 0xffff;

    if (inst.opcode == RdnaOpcode::S_WAITCNT) {
        const RdnaWaitCounts counts(inst.generation, value);
        // gfx12 keeps the opcode, and waits for everything.
        if (inst.generation >= RdnaGeneration::Rdna4) add("", 0);
        add("vmcnt", counts.vectorMemory);
        add("lgkmcnt", counts.others);
        add("expcnt", counts.exports, noExportWait);
    } else if (inst.opcode == RdnaOpcode::S_WAIT_IDLE || name.starts_with("s_endpgm")) {
        add("", 0);
    } else if (inst.encoding == RdnaEncoding::Vinterp) {
        add("expcnt", inst.graphics.waitExport, noExportWait);
    } else if (name.starts_with("s_wait") && name.ends_with("cnt_dscnt")) {
        add(inst.opcode == RdnaOpcode::S_WAIT_LOADCNT_DSCNT ? "loadcnt" : "storecnt", bitField(value, 8, 6));
        add("dscnt", bitField(value, 0, 6));
    } else if (name.starts_with("s_wait")) {
        add(name.substr(name.rfind('_') + 1), inst.encoding == RdnaEncoding::Sopk ? inst.src[1].value & 0x3f : value);
    }
    return waits;
}

} // namespace wavelift::analysis
