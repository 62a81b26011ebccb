// What one dispatch at a time needs on the host, and a later one of the same shape can use again.
#pragma once

#include "Runtime/ClusterScheduler.hpp"

#include <chrono>

namespace wavelift {

/// Zeroed memory for `sharedWindow`, whose pages cost nothing until they are touched.
class SharedWindow {
public:
    SharedWindow();
    SharedWindow(const SharedWindow&) = delete;
    SharedWindow& operator=(const SharedWindow&) = delete;
    ~SharedWindow();

    u8* const pages;
};

class Workspace {
public:
    /// For one of the dispatch's threads.
    struct Seat {
        Scheduler::StopCheck shouldStop;
        std::optional<ClusterScheduler> scheduler;
    };

    /// One that `isKept` has its own copy of the constants, as runners remember where they are. Without `shared`,
    /// it uses the `spare` window or a new one.
    Workspace(const AddressSpace& space, Engine& engine, const Dispatch& first, u8* shared, bool isKept,
              std::unique_ptr<SharedWindow> spare = {});
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    bool suits(const Dispatch& next) const;
    /// Before each dispatch.
    void prepare(const Dispatch& next, u32 threads);
    /// The seat's scheduler, ready for a first workgroup. Each thread calls this once, with a number of its own.
    ClusterScheduler& sit(u32 number, Scheduler::StopCheck shouldStop);
    /// Roughly how much host memory it holds.
    u64 bytes() const;
    /// For another workspace, once this one has run its last dispatch.
    std::unique_ptr<SharedWindow> giveUpWindow();

    Dispatch dispatch;
    /// How long one thread took over a workgroup when that was last measured.
    std::optional<std::chrono::duration<double>> timePerGroup;

private:
    void clearWindow();

    const AddressSpace& space;
    Engine& engine;
    HostBuffer constants;
    std::unique_ptr<SharedWindow> ownShared;
    u8* shared;
    std::vector<std::unique_ptr<Seat>> seats;
};

} // namespace wavelift
