#include "Queue.hpp"

#include "Failure.hpp"

#include <thread>

namespace wavelift::hip {
namespace {

thread_local bool isServing = false;

} // namespace

void Queue::submit(Work work, bool mayWaitForHost) {
    std::unique_lock lock(mutex);
    if (mayWaitForHost || finished != submitted) {
        if (submitted == 0) std::thread([this] { serve(); }).detach();
        waiting.push_back(std::move(work));
        ++submitted;
        lock.unlock();
        changed.notify_all();
        return;
    }
    lock.unlock();
    const std::lock_guard alone(running);
    work();
}

void Queue::runNow(const Work& work) {
    // A callback that calls HIP, or exits, would wait for itself.
    if (isServing) return work();
    {
        std::unique_lock lock(mutex);
        changed.wait(lock, [this, before = submitted] { return finished >= before; });
    }
    const std::lock_guard alone(running);
    work();
}

void Queue::synchronize() {
    runNow([this] { requireHealthy(); });
}

bool Queue::isIdle() {
    const std::lock_guard lock(mutex);
    return finished == submitted;
}

void Queue::setError(Status status) {
    Status none = Status::Success;
    deviceError.compare_exchange_strong(none, status);
}

void Queue::requireHealthy() const {
    if (const Status status = deviceError; status != Status::Success) fail(status);
}

void Queue::serve() {
    isServing = true;
    std::unique_lock lock(mutex);
    while (true) {
        changed.wait(lock, [this] { return !waiting.empty(); });
        const Work work = std::move(waiting.front());
        waiting.pop_front();
        lock.unlock();
        {
            const std::lock_guard alone(running);
            setError(attempt(std::cref(work)));
        }
        lock.lock();
        ++finished;
        changed.notify_all();
    }
}

} // namespace wavelift::hip
