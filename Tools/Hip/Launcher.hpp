// From a launch as HIP gives it to a dispatch, and from a fault to the device's error.
#pragma once

#include "HostCalls.hpp"
#include "Inspection.hpp"
#include "Scheduler.hpp"
#include "Settings.hpp"

#include <list>
#include <memory>

namespace wavelift::hip {

struct LaunchRequest {
    Dim3 grid{};
    Dim3 block{};
    size_t sharedBytes = 0;
    /// A pointer to each argument, or else all of them laid out.
    void** parameters = nullptr;
    std::span<const char> packed;
    bool gridCountsThreads = false;
    bool isCooperative = false;
};

/// How many such workgroups one multiprocessor holds at once.
uint32_t occupancyOf(const wavelift_kernel_info& kernel, uint64_t blockSize, size_t sharedBytes);

class Launcher {
public:
    Launcher(const Settings& settings, Memory& memory, Scheduler& scheduler);

    /// `mayWait` is whether the kernel could be waiting for the host or for another stream.
    void launch(wavelift_kernel* kernel, const LaunchRequest& request, const std::shared_ptr<Stream>& stream,
                bool mayWait);
    /// Runs the module's constructors or destructors now, outside any stream.
    void runKernelsFor(wavelift_kernel_role role, wavelift_module* module);
    /// Call it, while nothing runs, when the device's memory goes.
    void reset();

    static constexpr uint32_t defaultStackBytes = 16 << 10;
    /// Of each thread of a kernel that recurses or calls through pointers.
    std::atomic<uint32_t> stackBytes = defaultStackBytes;
    std::atomic<uint64_t> launches = 0;
    std::atomic<uint64_t> mismatches = 0;
    Inspection inspection;

private:
    struct Dispatch {
        wavelift_kernel* kernel;
        wavelift_launch launch;
        std::vector<char> arguments;
    };

    /// What hidden arguments point to. Kernels that run at once each have their own.
    struct Services {
        std::unique_ptr<HostCalls> hostCalls;
        void* gridBarrier = nullptr;
    };

    Dispatch describe(wavelift_kernel* kernel, const LaunchRequest& request) const;
    void addHiddenArguments(Dispatch& dispatch, Services& services);
    void run(Dispatch& dispatch);
    wavelift_error* start(const Dispatch& dispatch);
    void conclude(wavelift_error* error, Status verdict);

    const Settings& settings;
    Memory& memory;
    Scheduler& scheduler;
    DeviceHeap heap{memory};
    Owned<wavelift_cancel, wavelift_cancel_destroy> afterFault; // stops the kernels of other streams

    std::mutex sparesMutex;
    std::list<Services> spares;
};

} // namespace wavelift::hip
