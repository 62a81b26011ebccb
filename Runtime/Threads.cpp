#include "Runtime/Threads.hpp"

#include "Runtime/FloatState.hpp"

#include <pthread.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <functional>
#include <system_error>
#include <utility>
#include <vector>

namespace wavelift {
namespace {

/// Leaves open the signals that a thread brings on itself: emulators track guest memory with their SIGSEGV handlers.
class BlockedSignals {
public:
    BlockedSignals() {
        sigset_t blocked;
        sigfillset(&blocked);
        for (const int own : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT, SIGPROF})
            sigdelset(&blocked, own);
        pthread_sigmask(SIG_SETMASK, &blocked, &saved);
    }
    BlockedSignals(const BlockedSignals&) = delete;
    BlockedSignals& operator=(const BlockedSignals&) = delete;
    ~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &saved, nullptr); }

private:
    sigset_t saved{};
};

/// It starts in the default floating-point state, and takes none of the signals that are sent to the process.
/// Throws std::system_error if the host is out of threads.
std::thread startThread(std::function<void()> body) {
    const BlockedSignals inherited;
    return std::thread([body = std::move(body)] {
#ifdef __linux__
        pthread_setname_np(pthread_self(), "wavelift");
#endif
        const DefaultFloatState floatState;
        body();
    });
}

} // namespace

struct WorkerPool::Crew {
    /// A forked child has none of the threads, and may find the mutex locked. It leaves its parent's crew alone.
    static bool isHere(const Crew* crew) { return crew && crew->process == getpid(); }

    void work() {
        std::unique_lock lock(mutex);
        while (true) {
            posted.wait(lock, [this] { return first || isEnding; });
            if (!first) return;
            Task& task = *first;
            if (task.wanted == 1) {
                unlink(task);
            } else {
                --task.wanted;
                --wanted;
            }
            ++task.running;
            --idle;
            lock.unlock();
            task.run();
            lock.lock();
            ++idle;
            if (--task.running == 0) left.notify_all();
        }
    }

    bool unlink(Task& task) {
        if (task.wanted == 0) return false;
        Task** link = &first;
        while (*link != &task) link = &(*link)->next;
        *link = task.next;
        if (!task.next) end = link;
        wanted -= std::exchange(task.wanted, 0);
        return true;
    }

    const pid_t process = getpid();
    std::mutex mutex; // guards the rest, and the tasks
    std::vector<std::thread> threads;
    std::condition_variable posted;
    std::condition_variable left;
    Task* first = nullptr; // the queue of tasks that want threads
    Task** end = &first;
    u32 wanted = 0; // by all of them
    u32 idle = 0;
    bool isEnding = false;
};

WorkerPool::~WorkerPool() {
    if (!Crew::isHere(crew)) return;
    const std::unique_ptr<Crew> own(crew);
    {
        const std::lock_guard lock(own->mutex);
        own->isEnding = true;
    }
    own->posted.notify_all();
    for (std::thread& thread : own->threads) thread.join();
}

WorkerPool::Crew& WorkerPool::ownCrew() {
    Crew* known = crew;
    if (Crew::isHere(known)) return *known;
    auto fresh = std::make_unique<Crew>();
    fresh->threads.reserve(maxThreads);
    return crew.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
}

bool WorkerPool::post(Task& task, u32 count) {
    Crew& own = ownCrew();
    std::unique_lock lock(own.mutex);
    try {
        for (; own.idle < own.wanted + count && own.threads.size() < maxThreads; ++own.idle)
            own.threads.push_back(startThread([&own] { own.work(); }));
    } catch (const std::system_error&) {
        if (own.threads.empty()) return false;
    }
    if (std::exchange(task.crew, &own) != &own) task.running = 0;
    task.wanted = count;
    task.next = nullptr;
    *std::exchange(own.end, &task.next) = &task;
    own.wanted += count;
    const bool wantsAll = own.wanted >= own.idle;
    lock.unlock();
    if (wantsAll) own.posted.notify_all();
    for (u32 woken = 0; !wantsAll && woken < count; ++woken) own.posted.notify_one();
    return true;
}

bool WorkerPool::withdraw(Task& task) {
    if (!Crew::isHere(task.crew)) return false;
    const std::lock_guard lock(task.crew->mutex);
    return task.crew->unlink(task);
}

void WorkerPool::finish(Task& task) {
    if (!Crew::isHere(task.crew)) return;
    std::unique_lock lock(task.crew->mutex);
    task.crew->unlink(task);
    task.crew->left.wait(lock, [&] { return task.running == 0; });
}

} // namespace wavelift
