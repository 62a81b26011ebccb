// Streams and events. All streams share the device's one queue, so waiting for an event needs no work.
#include "Device.hpp"

#include <algorithm>

namespace wavelift::hip {
namespace {

constexpr int leastPriority = 1, greatestPriority = -1;

/// Not being ready is an answer, and so is not kept as the last error.
template <class IsReady>
Status query(IsReady isReady) {
    bool ready = false;
    const Status status = call([&] {
        ready = isReady();
        device().queue.requireHealthy();
    });
    return status == Status::Success && !ready ? Status::NotReady : status;
}

// A callback may take a lock that the caller holds, so it runs on the queue's thread.
Status addHostWork(Stream* stream, bool isValid, Queue::Work work) {
    return call([&] {
        device().stream(stream);
        require(isValid);
        device().queue.submit(std::move(work), true);
    });
}

} // namespace

extern "C" {

Status hipStreamCreateWithPriority(Stream** stream, unsigned flags, int priority) {
    return call([&] {
        constexpr unsigned nonBlocking = 1;
        require(stream != nullptr && flags <= nonBlocking);
        *stream = device().streams.create({flags, std::clamp(priority, greatestPriority, leastPriority)});
    });
}

Status hipStreamCreateWithFlags(Stream** stream, unsigned flags) {
    return hipStreamCreateWithPriority(stream, flags, 0);
}
Status hipStreamCreate(Stream** stream) { return hipStreamCreateWithFlags(stream, 0); }

Status hipStreamDestroy(Stream* stream) {
    return call([&] { device().streams.destroy(stream); });
}

Status hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
    if (least) *least = leastPriority;
    if (greatest) *greatest = greatestPriority;
    return Status::Success;
}

Status hipStreamGetFlags(Stream* stream, unsigned* flags) {
    return call([&] { at(flags) = device().stream(stream).flags; });
}

Status hipStreamGetPriority(Stream* stream, int* priority) {
    return call([&] { at(priority) = device().stream(stream).priority; });
}

Status hipStreamGetDevice(Stream* stream, int* ordinal) {
    return call([&] {
        device().stream(stream);
        at(ordinal) = 0;
    });
}

int hipGetStreamDeviceId(Stream* stream) {
    int ordinal = -1;
    hipStreamGetDevice(stream, &ordinal);
    return ordinal;
}

// Libraries ask before they synchronise. Capturing cannot be started, so the status is "none", which is 0 too.
Status hipStreamIsCapturing(Stream* stream, int* status) { return hipStreamGetDevice(stream, status); }
Status hipStreamGetCaptureInfo(Stream* stream, int* status) { return hipStreamIsCapturing(stream, status); }
Status hipStreamGetCaptureInfo_v2(Stream* stream, int* status) { return hipStreamIsCapturing(stream, status); }

Status hipStreamSynchronize(Stream* stream) {
    return call([&] {
        device().stream(stream);
        device().queue.synchronize();
    });
}

Status hipStreamQuery(Stream* stream) {
    return query([&] {
        device().stream(stream);
        return device().queue.isIdle();
    });
}

Status hipStreamWaitEvent(Stream* stream, Event* event, unsigned flags) {
    return call([&] {
        device().stream(stream);
        device().events.copyOf(event);
        require(flags == 0);
    });
}

Status hipStreamAddCallback(Stream* stream, void (*callback)(Stream*, Status, void*), void* user, unsigned flags) {
    return addHostWork(stream, callback && flags == 0, [=] { callback(stream, device().queue.error(), user); });
}

Status hipLaunchHostFunc(Stream* stream, void (*function)(void*), void* user) {
    return addHostWork(stream, function != nullptr, [=] { function(user); });
}

Status hipEventCreateWithFlags(Event** event, unsigned flags) {
    return call([&] {
        constexpr unsigned disableTiming = 2, known = 0xe000'0007;
        require(event != nullptr && (flags & ~known) == 0);
        *event = device().events.create({(flags & disableTiming) == 0});
    });
}

Status hipEventCreate(Event** event) { return hipEventCreateWithFlags(event, 0); }

Status hipEventDestroy(Event* event) {
    return call([&] { device().events.destroy(event); });
}

Status hipEventRecord(Event* event, Stream* stream) {
    return call([&] {
        device().stream(stream);
        device().record(event);
    });
}

Status hipEventSynchronize(Event* event) {
    return call([&] {
        if (const auto mark = device().events.copyOf(event).mark) mark->isReached.wait(false);
        device().queue.requireHealthy();
    });
}

Status hipEventQuery(Event* event) {
    return query([&] {
        const auto mark = device().events.copyOf(event).mark;
        return !mark || mark->isReached;
    });
}

Status hipEventElapsedTime(float* milliseconds, Event* startHandle, Event* stopHandle) {
    return query([&] {
        require(milliseconds != nullptr);
        const Event start = device().events.copyOf(startHandle), stop = device().events.copyOf(stopHandle);
        require(start.isTimed && stop.isTimed && start.mark && stop.mark, Status::InvalidHandle);
        if (!start.mark->isReached || !stop.mark->isReached) return false;
        *milliseconds = std::chrono::duration<float, std::milli>(stop.mark->time - start.mark->time).count();
        return true;
    });
}

} // extern "C"
} // namespace wavelift::hip
