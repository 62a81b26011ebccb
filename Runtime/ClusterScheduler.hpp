// The order of workgroups within a cluster, all of which one thread holds at once.
//
// They take turns in the order of their ranks. A workgroup's turn lasts until it ends, until none of its waves is
// ready, or through a round in which a wave yielded. Without clusters, each workgroup is a cluster of one.
// The workgroups of a cooperative grid take turns in the same way, but share no barrier.
#pragma once

#include "Runtime/Scheduler.hpp"

#include <vector>

namespace wavelift {

class ClusterScheduler {
public:
    ClusterScheduler(const AddressSpace& space, Engine& engine, const Dispatch& dispatch, u8* shared,
                     const Scheduler::StopCheck& shouldStop);

    /// Runs the cluster at this position in the grid.
    std::optional<Fault> run(const Dim3& id) { return others.empty() ? first.run(id) : runTogether(id); }
    /// See WaveRunner::restart.
    bool restart() { return others.empty() && first.restart(); }

    /// For a caller that gives a lone workgroup its turns.
    Scheduler& only() { return first; }

    template <class Visit>
    void forEachWorkgroup(const Visit& visit) const {
        visit(first.workgroup());
        for (const auto& other : others) visit(other->workgroup());
    }

private:
    std::optional<Fault> runTogether(const Dim3& id);
    std::optional<Fault> runWholeGrid();
    Scheduler& member(u32 rank) { return rank == 0 ? first : *others[rank - 1]; }

    Scheduler first;
    std::vector<std::unique_ptr<Scheduler>> others;
    ClusterBarrier barrier;
    std::optional<Dim3> grid; // of a cooperative dispatch
};

} // namespace wavelift
