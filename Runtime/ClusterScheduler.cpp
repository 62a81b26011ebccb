#include "Runtime/ClusterScheduler.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace wavelift {

ClusterScheduler::ClusterScheduler(const AddressSpace& space, Engine& engine, const Dispatch& dispatch, u8* shared,
                                   const Scheduler::StopCheck& shouldStop)
    : first(space, engine, dispatch, shared, shouldStop) {
    if (dispatch.cooperativeCounter) {
        const auto [x, y, z] = *(grid = dispatch.groupCount());
        const u32 rest = x * y * z - 1;
        std::memcpy(shared + *dispatch.cooperativeCounter, &rest, sizeof rest);
        while (others.size() < rest)
            others.push_back(std::make_unique<Scheduler>(space, engine, dispatch, shared, shouldStop));
        return;
    }
    const u32 count = dispatch.groupsPerCluster();
    if (count == 1) return;
    for (u32 rank = 0; rank < count; ++rank) {
        if (rank != 0) others.push_back(std::make_unique<Scheduler>(space, engine, dispatch, shared, shouldStop));
        member(rank).joinCluster(barrier, rank);
    }
}

std::optional<Fault> ClusterScheduler::runWholeGrid() {
    const auto [x, y, z] = *grid;
    for (u32 rank = 0; rank < x * y * z; ++rank) member(rank).startInCluster({rank % x, rank / x % y, rank / x / y});
    for (bool isRunning = true; std::exchange(isRunning, false);) {
        for (u32 rank = 0; rank < x * y * z; ++rank) {
            Scheduler& scheduler = member(rank);
            if (scheduler.hasEnded()) continue;
            if (!scheduler.hasReadyWave()) return scheduler.deadlock();
            if (auto fault = scheduler.takeTurn()) return fault;
            isRunning = true;
        }
    }
    return std::nullopt;
}

std::optional<Fault> ClusterScheduler::runTogether(const Dim3& id) {
    if (grid) return runWholeGrid();
    const u32 count = others.size() + 1;
    barrier.reset();
    for (u32 rank = 0; rank < count; ++rank) member(rank).startInCluster(id);
    while (barrier.liveRanks() != 0) {
        bool progress = false;
        for (u32 rank = 0; rank < count; ++rank) {
            Scheduler& scheduler = member(rank);
            if (!scheduler.hasReadyWave()) continue;
            progress = true;
            if (auto fault = scheduler.takeTurn()) return fault;
            if (scheduler.hasEnded()) barrier.retire(rank);
        }
        if (progress) continue;
        // A workgroup that only waits for the cluster is less to blame than one that it waits for.
        const u32 absent = barrier.liveRanks() & ~barrier.signalledRanks();
        return member(std::countr_zero(absent)).deadlock();
    }
    return std::nullopt;
}

} // namespace wavelift
