// The order of waves within a workgroup, and its barriers.
//
// Waves run in rounds. In a round, each ready wave runs, in ascending order, until its turn ends (see WaveStatus).
// Barriers are resolved between rounds, in wave order.
#pragma once

#include "Runtime/ClusterBarrier.hpp"
#include "Runtime/Engine.hpp"
#include "Runtime/Scratch.hpp"

#include <functional>
#include <optional>

namespace wavelift {

class Scheduler {
public:
    /// Asked whenever a wave has yielded; an answer stops the workgroup with that kind of fault.
    using StopCheck = std::function<std::optional<FaultKind>()>;

    Scheduler(const AddressSpace& space, Engine& engine, const Dispatch& dispatch, u8* shared, StopCheck shouldStop);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;

    /// Runs a workgroup that is in no cluster to its end.
    std::optional<Fault> run(const Dim3& id);
    /// See WaveRunner::restart.
    bool restart() { return runner->restart(); }
    const Workgroup& workgroup() const { return group; }

    // For a ClusterScheduler.
    void joinCluster(ClusterBarrier& barrier, u32 rank);
    void startInCluster(const Dim3& clusterId);
    /// Runs rounds until no wave is ready, or one has yielded.
    std::optional<Fault> takeTurn();
    bool hasReadyWave() const { return countOf(WaveStatus::Ready) != 0; }
    bool hasEnded() const { return countOf(WaveStatus::Done) == group.waveCount; }
    /// For a workgroup that has not ended, and can never go on.
    Fault deadlock() const;

private:
    struct BarrierState {
        u32 arrivals = 0;
        std::array<bool, maxWavesPerWorkgroup> arrived{};  // since the barrier last completed
        std::array<bool, maxWavesPerWorkgroup> released{}; // it completed since the wave last waited
    };

    void reset(const Dim3& id);
    /// True if that settles the round.
    bool releasePlainBarrier(u32 statuses);
    u32 statusesSeen() const;
    u32 countOf(WaveStatus status) const;
    std::optional<Fault> resolveRound();
    void serveRequest(u32 wave);
    void arrive(u32 wave);
    /// False if the workgroup is to stop.
    bool deliverMessage(u32 wave);
    Fault faultAt(u32 wave, FaultKind kind) const;

    const Dispatch& dispatch;
    StopCheck shouldStop;
    HostBuffer lds;
    Scratch scratch;
    WorkgroupMemory memory;
    Workgroup group;
    std::optional<BarrierState> barrier; // absent while waves have only met plain barriers together
    std::optional<NamedBarriers> named;  // absent until one is used
    ClusterBarrier* cluster = nullptr;
    u64 messagesSent = 0;
    std::unique_ptr<StagePort> port;
    std::unique_ptr<WaveRunner> runner;
};

} // namespace wavelift
