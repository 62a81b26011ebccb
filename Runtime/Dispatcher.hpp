// Runs a dispatch's workgroups over threads.
#pragma once

#include "Runtime/Engine.hpp"
#include "Runtime/Threads.hpp"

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

    /// Runs only these workgroups, or clusters if there are any, numbered in x, then y, then z order.
    u64 firstGroup = 0;
    u64 endGroup = ~u64{0};
    /// What `sharedWindow` shows, if not zeroed memory of the dispatch's own.
    u8* shared = nullptr;
    const std::atomic<bool>* jobCancel = nullptr; // acts like `cancel`
    u64* groupsDone = nullptr;                    // raised atomically, after each chunk of workgroups
};

class SharedWindow;
class Workspace;

/// Keeps threads and runners from one dispatch to the next, so that a repeated one allocates nothing. Thread-safe.
class Dispatcher {
public:
    explicit Dispatcher(const AddressSpace& space);
    ~Dispatcher();

    /// Returns when every workgroup has ended, or with the fault of the earliest workgroup that had one.
    /// The caller's floating-point state is left as it was.
    /// Runners are kept only for an engine with an `owner`, who must call `forget` before destroying it.
    std::optional<Fault> run(Engine& engine, const Dispatch& dispatch, const DispatchOptions& options,
                             const void* owner = nullptr);
    void forget(const void* owner);
    /// Whether the dispatches that are running leave a core idle.
    bool hasSpareCore() { return busyThreads < coreCount(); }

private:
    struct Kept {
        const void* owner;
        const Engine* engine;
        u64 bytes;
        std::unique_ptr<Workspace> workspace;
        u64 lastUse = 0;
    };

    u32 coreCount();
    u32 threadsFor(const Dispatch& dispatch, const DispatchOptions& options);
    /// One that was kept, or else a new one.
    std::unique_ptr<Workspace> take(Engine& engine, const Dispatch& dispatch);
    void keep(Kept entry);

    const AddressSpace& space;
    WorkerPool helpers{DispatchOptions::maxThreads};
    std::atomic<u32> cores = 0; // counted on first use
    std::atomic<u32> busyThreads = 0;
    std::mutex mutex;       // guards the rest
    std::vector<Kept> kept; // the last to be used is last
    u64 keptBytes = 0;
    u64 uses = 0;
    std::unique_ptr<SharedWindow> spareWindow; // mapping one takes longer than a small dispatch
};

/// The same with nothing kept.
std::optional<Fault> runDispatch(const AddressSpace& space, Engine& engine, const Dispatch& dispatch,
                                 const DispatchOptions& options = {});

} // namespace wavelift
