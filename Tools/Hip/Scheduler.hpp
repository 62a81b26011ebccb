// When each stream's work runs, and on which thread. A stream that waits holds up only those that HIP orders after it.
#pragma once

#include "Abi.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <vector>

namespace wavelift::hip {

using Work = std::function<void()>;

enum class WorkKind : uint8_t {
    Prompt,  // ends by itself, so it runs in the call that submits it if its turn has come
    MayWait, // for the host or another stream, so that call must return first
    OnHost,  // likewise, and it is the program's own code, which gets a thread that holds none of the program's locks
};

struct Stream;

/// Reached when a stream has finished this much of its work.
struct Point {
    std::shared_ptr<Stream> stream;
    uint64_t count = 0;
};

struct Stream {
    static constexpr unsigned nonBlocking = 1;

    const unsigned flags = 0;
    const int priority = 0;

    // The rest is the scheduler's, under its lock.
    struct Task {
        Work work;
        WorkKind kind;
        std::vector<Point> after;
    };
    std::deque<Task> waiting;
    uint64_t submitted = 0;
    uint64_t finished = 0;
    bool isRunning = false;
    bool hasThread = false;
};

/// Work that is put off runs on the first thread to wait for it, which saves waking another, or else within a
/// millisecond on the stream's own. It must never be destroyed, since those threads outlive `main`.
class Scheduler {
public:
    /// If it is serial, the device does one thing at a time.
    explicit Scheduler(bool isSerial) : isSerial(isSerial) {}

    /// Gives the point after the work. If that runs before this returns, its failure is the caller's. Otherwise the
    /// failure becomes the device's error.
    Point submit(const std::shared_ptr<Stream>& stream, Work work, WorkKind kind, std::vector<Point> after = {});
    /// These three fail with the device's error.
    void runAndWait(const std::shared_ptr<Stream>& stream, Work work);
    void await(const std::vector<Point>& points);
    bool hasReached(const std::vector<Point>& points);
    /// Waits for all that came before on any stream, and runs it while the device does nothing else.
    void runAlone(const Work& work);

    /// The end of the work that waiting for this stream covers, or for the whole device if it is null.
    std::vector<Point> endOf(const Stream* stream);
    bool isIdle();

    /// The first is kept until the device is reset.
    void setError(Status status);
    void clearError() { deviceError = Status::Success; }
    Status error() const { return deviceError; }
    void requireHealthy() const;

    /// It waits for the streams that are not non-blocking, and they for it.
    const std::shared_ptr<Stream> nullStream = std::make_shared<Stream>();

private:
    using Lock = std::unique_lock<std::mutex>;

    bool areOrdered(const Stream& one, const Stream& other) const;
    void waitFor(Lock& lock, const std::vector<Point>& points);
    Status run(Lock& lock, Stream& stream, Work work, WorkKind kind);
    void runNext(Lock& lock, Stream& stream);
    void serve(Stream& stream);

    const bool isSerial;
    std::atomic<Status> deviceError = Status::Success;
    std::shared_mutex usingDevice;

    std::mutex mutex; // guards the streams, and the rest
    std::condition_variable progressed;
    std::condition_variable hurry;             // ends the naps of the streams' threads
    std::vector<std::shared_ptr<Stream>> busy; // with unfinished work
};

} // namespace wavelift::hip
