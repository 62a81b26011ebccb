#include "Analysis/Profile/Sample.hpp"

#include <algorithm>

namespace wavelift::analysis {
namespace {

constexpr u32 fillings = 3;
constexpr u64 usualSteps = 1 << 18;
constexpr u64 stepLimit = 1 << 22;
constexpr u64 leastRepeats = 32;

} // namespace

Sample::Sample(const Subject& subject, u32 residentGroups) : wavesPerGroup(subject.dispatch.wavesPerGroup()) {
    const auto [x, y, z] = subject.dispatch.groupCount();
    total = u64{x} * y * z;
    wanted = std::clamp<u64>(total, 1, fillings * residentGroups);
    const u64 waves = wanted * wavesPerGroup;
    const u64 instructions = subject.codeBytes / 6 + 1;
    maxRepeats = std::max(leastRepeats, usualSteps / waves / instructions);
    maxSteps = stepLimit / waves;
}

std::span<WaveRecorder> Sample::admit(const Workgroup& group) {
    // Each comes from a stretch of its own, at a place that varies so that they do not line up in a column of the grid.
    constexpr u64 golden = 0x9e3779b97f4a7c15;
    const u64 index = groups.size(), stretch = total / wanted;
    const u64 next = index * stretch + index * (total % wanted) / wanted + (index * golden >> 32) % stretch;
    if (started++ != next || index == wanted) return {};
    groups.push_back({group.id, std::vector(wavesPerGroup, WaveRecorder(maxRepeats, maxSteps))});
    return groups.back().waves;
}

std::vector<RecordedGroup> Sample::take() {
    std::vector<RecordedGroup> recorded;
    for (Group& group : groups) {
        recorded.push_back({group.id, {}});
        for (WaveRecorder& wave : group.waves) recorded.back().waves.push_back(std::move(wave.steps));
    }
    return recorded;
}

} // namespace wavelift::analysis
