// The library's own threads.
#pragma once

#include "Support/Bits.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>

namespace wavelift {

/// Threads that start when there is work which no idle one can take, and last as long as the pool. Thread-safe.
class WorkerPool {
    struct Crew;

public:
    class Task {
    public:
        virtual void run() noexcept = 0;

    protected:
        ~Task() = default;

    private:
        friend WorkerPool;
        Crew* crew = nullptr; // that it was last posted to
        Task* next = nullptr;
        u32 wanted = 0;  // more threads
        u32 running = 0; // threads
    };

    explicit WorkerPool(u32 maxThreads) : maxThreads(maxThreads) {}
    /// Every task must have been finished.
    ~WorkerPool();

    /// Asks `count` threads to run the task, after those that were posted earlier. False if the pool has no thread.
    bool post(Task& task, u32 count);
    /// No more threads will start on it. False if all that were asked for have started.
    static bool withdraw(Task& task);
    /// Withdraws it, and waits for the threads that have started on it.
    static void finish(Task& task);

private:
    Crew& ownCrew();

    const u32 maxThreads;
    std::atomic<Crew*> crew = nullptr; // made on first use in each process
};

} // namespace wavelift
