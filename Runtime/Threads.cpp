#include "Runtime/Threads.hpp"

#include "Runtime/FloatState.hpp"

#include <pthread.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <system_error>
#include <tuple>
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

} // namespace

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

struct WorkerPool::Crew {
    const pid_t process = getpid();
    std::vector<std::thread> threads;
    std::condition_variable posted;
    std::condition_variable left;
    Task* first = nullptr; // the queue of tasks that want threads
    Task** end = &first;
    u32 wanted = 0; // by all of them
    u32 idle = 0;
    bool isEnding = false;
};

WorkerPool::WorkerPool(u32 maxThreads) : maxThreads(maxThreads) {}

WorkerPool::~WorkerPool() {
    std::unique_lock lock(mutex);
    abandonAfterFork();
    if (!crew) return;
    crew->isEnding = true;
    lock.unlock();
    crew->posted.notify_all();
    for (std::thread& thread : crew->threads) thread.join();
}

// A child process has none of the threads, so it can neither join them nor destroy what they wait on.
void WorkerPool::abandonAfterFork() {
    if (crew && crew->process != getpid()) std::ignore = crew.release();
}

bool WorkerPool::post(Task& task, u32 count) {
    std::unique_lock lock(mutex);
    abandonAfterFork();
    if (!crew) crew = std::make_unique<Crew>();
    Crew& own = *crew;
    own.threads.reserve(maxThreads);
    try {
        for (; own.idle < own.wanted + count && own.threads.size() < maxThreads; ++own.idle)
            own.threads.push_back(startThread([this, &own] { work(own); }));
    } catch (const std::system_error&) {
        if (own.threads.empty()) return false;
    }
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

void WorkerPool::work(Crew& own) {
    std::unique_lock lock(mutex);
    while (true) {
        own.posted.wait(lock, [&] { return own.first || own.isEnding; });
        if (!own.first) return;
        Task& task = *own.first;
        if (task.wanted == 1) {
            unlink(task);
        } else {
            --task.wanted;
            --own.wanted;
        }
        ++task.running;
        --own.idle;
        lock.unlock();
        task.run();
        lock.lock();
        ++own.idle;
        if (--task.running == 0) own.left.notify_all();
    }
}

bool WorkerPool::unlink(Task& task) {
    if (task.wanted == 0) return false;
    Task** link = &crew->first;
    while (*link != &task) link = &(*link)->next;
    *link = task.next;
    if (!task.next) crew->end = link;
    crew->wanted -= std::exchange(task.wanted, 0);
    return true;
}

bool WorkerPool::withdraw(Task& task) {
    const std::lock_guard lock(mutex);
    return unlink(task);
}

void WorkerPool::finish(Task& task) {
    std::unique_lock lock(mutex);
    unlink(task);
    while (task.running != 0) crew->left.wait(lock);
}

} // namespace wavelift
