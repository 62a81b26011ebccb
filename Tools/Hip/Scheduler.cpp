#include "Scheduler.hpp"

#include "Failure.hpp"

#include <algorithm>
#include <thread>

namespace wavelift::hip {
namespace {

/// A stream's thread runs the program's code only in callbacks. One that calls HIP, or exits, must not wait for itself.
thread_local const Stream* servedStream = nullptr;

bool isReached(const Point& point) { return point.stream->finished >= point.count; }

bool canStart(const Stream& stream) {
    return !stream.isRunning && !stream.waiting.empty() && std::ranges::all_of(stream.waiting.front().after, isReached);
}

} // namespace

bool Scheduler::areOrdered(const Stream& one, const Stream& other) const {
    return (&one == nullStream.get()) != (&other == nullStream.get()) &&
           ((one.flags | other.flags) & Stream::nonBlocking) == 0;
}

Point Scheduler::submit(const std::shared_ptr<Stream>& stream, Work work, WorkKind kind, std::vector<Point> after) {
    constexpr uint64_t maxWaiting = 1 << 16;
    Lock lock(mutex);
    if (stream->waiting.size() >= maxWaiting) waitFor(lock, {{stream, stream->finished + maxWaiting / 2}});
    std::erase_if(after, isReached);
    for (const auto& other : busy)
        if (areOrdered(*stream, *other)) after.push_back({other, other->submitted});
    const bool wasIdle = stream->finished == stream->submitted;
    const bool runsNow = kind == WorkKind::Prompt && wasIdle && after.empty();
    if (!runsNow && !stream->hasThread) {
        std::thread([this, stream] { serve(*stream); }).detach();
        stream->hasThread = true;
    }
    if (wasIdle) busy.push_back(stream);
    Point end{stream, ++stream->submitted};
    if (runsNow) {
        const Status status = run(lock, *stream, std::move(work), kind);
        require(status == Status::Success, status);
    } else {
        stream->waiting.push_back({std::move(work), kind, std::move(after)});
        if (kind == WorkKind::OnHost) hurry.notify_all();
    }
    return end;
}

Status Scheduler::run(Lock& lock, Stream& stream, Work work, WorkKind kind) {
    stream.isRunning = true;
    lock.unlock();
    const Status status = attempt([&] {
        std::unique_lock alone(usingDevice, std::defer_lock);
        std::shared_lock beside(usingDevice, std::defer_lock);
        if (kind != WorkKind::OnHost) isSerial ? alone.lock() : beside.lock();
        work();
    });
    work = nullptr;
    lock.lock();
    stream.isRunning = false;
    if (++stream.finished == stream.submitted)
        std::erase_if(busy, [&](const auto& each) { return each.get() == &stream; });
    if (std::ranges::any_of(busy, [&](const auto& each) { return each.get() != &stream && canStart(*each); }))
        hurry.notify_all();
    progressed.notify_all();
    return status;
}

void Scheduler::runNext(Lock& lock, Stream& stream) {
    Stream::Task task = std::move(stream.waiting.front());
    stream.waiting.pop_front();
    setError(run(lock, stream, std::move(task.work), task.kind));
}

void Scheduler::serve(Stream& stream) {
    constexpr unsigned napsBeforeEnding = 100;
    servedStream = &stream;
    Lock lock(mutex);
    for (unsigned naps = 0; naps < napsBeforeEnding;) {
        while (canStart(stream)) runNext(lock, stream);
        const uint64_t finished = stream.finished;
        hurry.wait_for(lock, std::chrono::milliseconds(1));
        naps = stream.submitted == finished ? naps + 1 : 0;
    }
    stream.hasThread = false;
}

void Scheduler::waitFor(Lock& lock, const std::vector<Point>& points) {
    const auto goesOn = [](const auto& each) {
        return each.get() != servedStream && (each->isRunning || canStart(*each));
    };
    for (const Point& point : points) {
        Stream& stream = *point.stream;
        while (!isReached(point) && (!servedStream || std::ranges::any_of(busy, goesOn))) {
            if (canStart(stream) && stream.waiting.front().kind != WorkKind::OnHost) {
                runNext(lock, stream);
            } else {
                hurry.notify_all();
                progressed.wait(lock);
            }
        }
    }
}

void Scheduler::await(const std::vector<Point>& points) {
    Lock lock(mutex);
    waitFor(lock, points);
    requireHealthy();
}

bool Scheduler::hasReached(const std::vector<Point>& points) {
    const Lock lock(mutex);
    requireHealthy();
    if (std::ranges::all_of(points, isReached)) return true;
    hurry.notify_all();
    return false;
}

void Scheduler::runAndWait(const std::shared_ptr<Stream>& stream, Work work) {
    if (servedStream) return work();
    await({submit(stream, std::move(work), WorkKind::Prompt)});
}

void Scheduler::runAlone(const Work& work) {
    const std::vector<Point> points = endOf(nullptr);
    Lock lock(mutex);
    waitFor(lock, points);
    lock.unlock();
    const std::lock_guard alone(usingDevice);
    work();
}

std::vector<Point> Scheduler::endOf(const Stream* stream) {
    const Lock lock(mutex);
    std::vector<Point> points;
    for (const auto& each : busy)
        if (!stream || each.get() == stream || (stream == nullStream.get() && areOrdered(*stream, *each)))
            points.push_back({each, each->submitted});
    return points;
}

bool Scheduler::isIdle() {
    const Lock lock(mutex);
    return busy.empty();
}

void Scheduler::setError(Status status) {
    Status none = Status::Success;
    deviceError.compare_exchange_strong(none, status);
}

void Scheduler::requireHealthy() const {
    const Status status = deviceError;
    require(status == Status::Success, status);
}

} // namespace wavelift::hip
