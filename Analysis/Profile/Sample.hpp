// The part of a launch that the timing model sees. Its size is bounded, however long the launch runs.
#pragma once

#include "Analysis/Profile/IssueModel.hpp"

#include <deque>

namespace wavelift::analysis {

/// Records one wave. Once it has run an instruction `maxRepeats` times, recording stops until it reaches one that it
/// has never run. So each loop is cut short, and what follows the loop is kept.
class WaveRecorder {
public:
    WaveRecorder(u32 maxRepeats, size_t maxSteps) : maxRepeats(maxRepeats), maxSteps(maxSteps) {}

    void add(const TimedStep& step) {
        if (step.instruction >= repeats.size()) repeats.resize(step.instruction + 1);
        u32& count = repeats[step.instruction];
        isCut = count != 0 && (isCut || count == maxRepeats);
        if (isCut || steps.size() == maxSteps) return;
        ++count;
        steps.push_back(step);
    }

    std::vector<TimedStep> steps;

private:
    u32 maxRepeats;
    size_t maxSteps;
    bool isCut = false;
    std::vector<u32> repeats; // by instruction
};

/// Workgroups spread evenly over the grid, enough to fill the compute unit a few times.
class Sample {
public:
    Sample(const Subject& subject, u32 residentGroups);

    /// Call it for each workgroup as it starts. The result has a recorder for each wave, or is empty.
    std::span<WaveRecorder> admit(const Workgroup& group);
    std::vector<RecordedGroup> take();

private:
    struct Group {
        Dim3 id;
        std::vector<WaveRecorder> waves;
    };

    u32 wavesPerGroup;
    u64 total;
    u64 wanted;
    u64 started = 0;
    u32 maxRepeats;
    size_t maxSteps;
    std::deque<Group> groups;
};

} // namespace wavelift::analysis
