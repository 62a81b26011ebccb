// The thread on which a context compiles while its dispatches go on.
#pragma once

#include "Runtime/Threads.hpp"

#include <deque>
#include <functional>

namespace wavelift {

class HostCompiler;

/// Thread-safe. Destroying it, or ending the process, drops the jobs that have not started and waits for the other.
class Background final : WorkerPool::Task {
public:
    Background() = default;
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background();

    /// Jobs run in order, and one that throws has merely failed. They use LLVM through `compiler`.
    void post(HostCompiler& compiler, std::function<void()> job);
    /// Whether the calling thread is running a job for which `exit` waits. The job should then give up.
    static bool holdsUpExit();

private:
    void run() noexcept override;

    WorkerPool thread{1};
    std::mutex mutex; // guards the rest
    std::deque<std::function<void()>> jobs;
    bool isPosted = false;
};

} // namespace wavelift
