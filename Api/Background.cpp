#include "Api/Background.hpp"

#include "Api/JitEngine.hpp"

#include <atomic>
#include <cstdlib>
#include <unistd.h>

namespace wavelift {
namespace {

/// Programs often exit without destroying their contexts, and LLVM's static objects must not go while a job uses
/// them. They are destroyed in the reverse order of their making, so this is set up after them.
class ExitGate {
public:
    static void install(HostCompiler& compiler) {
        [[maybe_unused]] static const int once = [&] {
            warmUp(compiler);
            process = getpid();
            return std::atexit(close);
        }();
    }

    static void pass(const std::function<void()>& job) noexcept {
        isGateThread = true;
        ++inside;
        try {
            if (!isClosed) job();
        } catch (...) { // NOLINT(bugprone-empty-catch): the kernel stays in the interpreter
        }
        --inside;
        inside.notify_all();
    }

    static bool awaitsThisThread() { return isGateThread && isClosed; }

private:
    static void close() {
        isClosed = true;
        // A forked child has the count, but not the threads.
        for (u32 count = inside; count != 0 && process == getpid(); count = inside) inside.wait(count);
    }

    static inline std::atomic<u32> inside = 0;
    static inline std::atomic<bool> isClosed = false;
    static inline thread_local bool isGateThread = false;
    static inline pid_t process = 0;
};

} // namespace

Background::~Background() {
    std::unique_lock lock(mutex);
    jobs.clear();
    lock.unlock();
    thread.finish(*this);
}

void Background::post(HostCompiler& compiler, std::function<void()> job) {
    ExitGate::install(compiler);
    const std::lock_guard lock(mutex);
    jobs.push_back(std::move(job));
    if (!isPosted) isPosted = thread.post(*this, 1);
}

bool Background::holdsUpExit() { return ExitGate::awaitsThisThread(); }

void Background::run() noexcept {
    while (true) {
        std::unique_lock lock(mutex);
        isPosted = !jobs.empty();
        if (!isPosted) return;
        const std::function<void()> job = std::move(jobs.front());
        jobs.pop_front();
        lock.unlock();
        ExitGate::pass(job);
    }
}

} // namespace wavelift
