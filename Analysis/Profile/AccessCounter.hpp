// Gathers the accesses of one instruction at a time, and adds them to a profile.
#pragma once

#include "Analysis/Profile/AccessCosts.hpp"
#include "Analysis/Profile/Profile.hpp"

namespace wavelift::analysis {

class AccessCounter {
public:
    struct Cost {
        u32 lines = 0;
        BankCycles banks;
    };

    AccessCounter(Profile& profile, const GpuModel& model, u32 laneCount)
        : profile(profile), laneCount(laneCount), ldsBanks(model.ldsBanks), lines(model.cacheLineBytes, laneCount) {}

    void note(const MemoryAccess& access);
    bool isEmpty() const { return present == 0; }
    /// Adds what has been noted to the profile and to `counts`, and starts afresh.
    Cost finish(InstructionCounts& counts, bool isScalar);

private:
    struct Part {
        u64 lanes = 0;
        u64 bytes = 0;
    };

    Profile& profile;
    const u32 laneCount;
    const u32 ldsBanks;
    u32 present = 0;                                    // a bit for each part
    std::array<Part, 4 * accessKindNames.size()> parts; // by space, then kind
    BankCycles banks;
    LineCounter lines;
};

} // namespace wavelift::analysis
