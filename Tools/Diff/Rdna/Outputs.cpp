#include "Diff/Rdna/Outputs.hpp"

#include "Diff/Snapshot.hpp"

#include <fmt/core.h>

namespace wavelift::differ {
namespace {

constexpr std::array<std::string_view, 6> fieldNames{"wave", "target", "channels", "flags", "M0", "EXEC"};

std::array<u64, fieldNames.size()> fieldsOf(const RdnaOutput& output) {
    return {output.wave, output.header.target, output.header.channels, output.header.flags, output.m0, output.exec};
}

std::optional<DiffValue> compareOutput(size_t index, const RdnaOutput& interpreted, const RdnaOutput& compiled) {
    const auto expected = fieldsOf(interpreted), actual = fieldsOf(compiled);
    for (size_t field = 0; field < expected.size(); ++field)
        if (expected[field] != actual[field])
            return DiffValue{fmt::format("output {}, {}", index, fieldNames[field]),
                             {DiffType::Kind::Bits, 64},
                             expected[field],
                             actual[field]};
    for (u32 channel = 0; channel < interpreted.values.size(); ++channel)
        for (u32 lane = 0; lane < RdnaWaveState::maxLanes; ++lane)
            if (interpreted.values[channel][lane] != compiled.values[channel][lane])
                return DiffValue{
                    fmt::format("output {} (target {}), channel {}", index, interpreted.header.target, channel),
                    {DiffType::Kind::Float},
                    interpreted.values[channel][lane],
                    compiled.values[channel][lane],
                    lane};
    return std::nullopt;
}

} // namespace

u64 digestOfOutputs(std::span<const RdnaOutput> outputs) {
    u64 digest = 0;
    for (const RdnaOutput& output : outputs) digest = digestOf(output.values, digestOf(fieldsOf(output), digest));
    return digest;
}

std::optional<DiffValue> compareOutputs(std::span<const RdnaOutput> interpreted, std::span<const RdnaOutput> compiled) {
    for (size_t index = 0; index < std::min(interpreted.size(), compiled.size()); ++index)
        if (auto difference = compareOutput(index, interpreted[index], compiled[index])) return difference;
    if (interpreted.size() == compiled.size()) return std::nullopt;
    return DiffValue{"the number of outputs", {DiffType::Kind::Unsigned}, interpreted.size(), compiled.size()};
}

} // namespace wavelift::differ
