// From a launch as HIP gives it to a dispatch, and from a fault to the device's error.
#pragma once

#include "HostCalls.hpp"
#include "Inspection.hpp"
#include "Queue.hpp"
#include "Settings.hpp"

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
    Launcher(const Settings& settings, Memory& memory, Queue& queue)
        : inspection(settings), settings(settings), memory(memory), queue(queue) {}

    void launch(wavelift_kernel* kernel, const LaunchRequest& request);
    /// Call it, from the queue, when the device's memory goes.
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

    bool reachesHostMemory(const std::vector<char>& arguments) const;
    void addHiddenArguments(Dispatch& dispatch);
    void run(Dispatch& dispatch);
    void conclude(wavelift_error* error);

    const Settings& settings;
    Memory& memory;
    Queue& queue;

    // Only the queue's work uses these.
    DeviceHeap heap{memory};
    std::unique_ptr<HostCalls> hostCalls;
    void* gridBarrier = nullptr;
};

} // namespace wavelift::hip
