// The barrier of a cluster. It completes when each workgroup has signalled or ended, and tells every wave.
#pragma once

#include "Runtime/NamedBarriers.hpp"

#include <vector>

namespace wavelift {

class ClusterBarrier {
public:
    /// In the order of their ranks.
    void add(Workgroup& group) { members.push_back({&group}); }
    void reset();

    /// Absent if the request did nothing. The wave is Ready, and a Wait may block it.
    std::optional<u32> serve(u32 rank, u32 wave, BarrierOp op);
    void retire(u32 rank);
    /// A bit for each rank that has not ended.
    u32 liveRanks() const { return live; }
    u32 signalledRanks() const { return signalled; }

private:
    struct Member {
        Workgroup* group;
        Wakeups wakeups{};
    };

    void completeIfDue();

    std::vector<Member> members;
    u32 live = 0;
    u32 signalled = 0;
};

} // namespace wavelift
