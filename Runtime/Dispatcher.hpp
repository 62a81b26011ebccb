// Runs a dispatch's workgroups over threads.
#pragma once

#include "Runtime/Engine.hpp"

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>

namespace wavelift {

struct DispatchOptions {
    static constexpr u32 maxThreads = 1024;

    u32 threads = 1; // the caller's is one of them; 0 means one per core
    const std::atomic<bool>* cancel = nullptr;
    std::optional<std::chrono::duration<double>> timeout;
    /// Called, on the thread that ran it, when a workgroup has ended without a fault.
    std::function<void(const Workgroup&)> onWorkgroupEnd;

    /// Runs only these workgroups, numbered in x, then y, then z order. With clusters, these count clusters.
    u64 firstGroup = 0;
    u64 endGroup = ~u64{0};
    /// What `sharedWindow` shows, if not zeroed memory of the dispatch's own.
    u8* shared = nullptr;
};

/// Returns when every workgroup has ended, or with the fault of the earliest workgroup that had one.
/// The caller's floating-point state is left as it was.
std::optional<Fault> runDispatch(const AddressSpace& space, Engine& engine, const Dispatch& dispatch,
                                 const DispatchOptions& options = {});

} // namespace wavelift
