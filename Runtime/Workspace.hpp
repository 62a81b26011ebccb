// What one dispatch at a time needs on the host, and a later one of the same shape can use again.
#pragma once

#include "Runtime/ClusterScheduler.hpp"

#include <chrono>

namespace wavelift {

class Workspace {
public:
    /// For one of the dispatch's threads.
    struct Seat {
        Scheduler::StopCheck shouldStop;
        std::optional<ClusterScheduler> scheduler;
    };

    /// One that `isKept` has its own copy of the constants, as runners remember where they are.
    Workspace(const AddressSpace& space, Engine& engine, const Dispatch& first, u8* shared, bool isKept);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    bool suits(const Dispatch& next) const;
    /// Before each dispatch.
    void prepare(const Dispatch& next, u32 threads);
    /// The seat's scheduler, ready for a first workgroup. Each thread calls this once, with a number of its own.
    ClusterScheduler& sit(u32 number, Scheduler::StopCheck shouldStop);
    /// Roughly how much host memory it holds.
    u64 bytes() const;

    Dispatch dispatch;
    /// How long one thread took over a workgroup when that was last measured.
    std::optional<std::chrono::duration<double>> timePerGroup;

private:
    struct Unmap {
        void operator()(u8* pages) const;
    };

    const AddressSpace& space;
    Engine& engine;
    HostBuffer constants;
    std::unique_ptr<u8, Unmap> ownShared;
    u8* shared;
    std::vector<std::unique_ptr<Seat>> seats;
};

} // namespace wavelift
