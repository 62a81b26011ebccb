// The device does one thing at a time, in the order asked, whatever the stream. That is an order that HIP allows.
#pragma once

#include "Abi.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace wavelift::hip {

/// Work runs on the caller's thread, which is quickest, unless it or something before it may wait for the host.
/// It must never be destroyed, since its thread outlives `main`.
class Queue {
public:
    using Work = std::function<void()>;

    /// If it runs before this returns, its failure is the caller's. Otherwise that becomes the device's error.
    void submit(Work work, bool mayWaitForHost = false);
    /// Waits for all that came before, and runs it.
    void runNow(const Work& work);
    /// Waits for all that came before, and fails with the device's error.
    void synchronize();
    bool isIdle();

    /// The first is kept until the device is reset.
    void setError(Status status);
    void clearError() { deviceError = Status::Success; }
    Status error() const { return deviceError; }
    void requireHealthy() const;

private:
    void serve();

    std::atomic<Status> deviceError = Status::Success;
    std::mutex running;

    std::mutex mutex; // guards the rest
    std::condition_variable changed;
    std::deque<Work> waiting;
    uint64_t submitted = 0;
    uint64_t finished = 0;
};

} // namespace wavelift::hip
