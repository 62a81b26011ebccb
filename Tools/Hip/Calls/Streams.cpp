// Streams and events.
#include "Device.hpp"

#include <algorithm>
#include <bit>

namespace wavelift::hip {
namespace {

constexpr int leastPriority = 1, greatestPriority = -1;

/// Not being ready is an answer, and so is not kept as the last error.
template <class IsReady>
Status query(IsReady isReady) {
    bool ready = false;
    const Status status = call([&] { ready = isReady(); });
    return status == Status::Success && !ready ? Status::NotReady : status;
}

std::vector<Point> endOf(const Stream* stream) { return device().scheduler.endOf(device().stream(stream).get()); }

/// An event that was never recorded is reached already.
std::vector<Point> endOf(const Event* event) {
    const auto mark = device().events.copyOf(event).mark;
    return mark ? std::vector{mark->point} : std::vector<Point>();
}

Status addHostWork(Stream* stream, bool isValid, Work work) {
    return call([&] {
        const auto queue = device().stream(stream);
        require(isValid);
        device().scheduler.submit(queue, std::move(work), WorkKind::OnHost);
    });
}

template <class T>
Status waitForValue(Stream* stream, const void* pointer, T wanted, unsigned condition, T mask) {
    return call([&] {
        enum : uint8_t { AtLeast, Equal, And, Nor };
        const auto queue = device().stream(stream);
        const auto allocation = device().memory.find(pointer);
        require(allocation && allocation->offsetOf(pointer) + sizeof(T) <= allocation->size &&
                reinterpret_cast<uintptr_t>(pointer) % sizeof(T) == 0 && condition <= Nor);
        const std::atomic_ref cell(*reinterpret_cast<T*>(allocation->host + allocation->offsetOf(pointer)));
        const auto holds = [=] {
            const T value = cell.load() & mask;
            const bool results[] = {value >= wanted, value == wanted, (value & wanted) != 0,
                                    (~(value | wanted) & mask) != 0};
            return results[condition];
        };
        const auto wait = [holds] {
            while (!holds() && device().scheduler.error() == Status::Success)
                std::this_thread::sleep_for(std::chrono::microseconds(50));
        };
        device().scheduler.submit(queue, wait, WorkKind::OnHost);
    });
}

} // namespace

extern "C" {

Status hipStreamCreateWithPriority(Stream** stream, unsigned flags, int priority) {
    return call([&] {
        require(stream != nullptr && flags <= Stream::nonBlocking);
        *stream =
            device().streams.add(device().makeStream(flags, std::clamp(priority, greatestPriority, leastPriority)));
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
    return call([&] { at(flags) = device().stream(stream)->flags; });
}

Status hipStreamGetPriority(Stream* stream, int* priority) {
    return call([&] { at(priority) = device().stream(stream)->priority; });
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
    return call([&] { device().scheduler.await(endOf(stream)); });
}

Status hipStreamQuery(Stream* stream) {
    return query([&] { return device().scheduler.hasReached(endOf(stream)); });
}

Status hipStreamWaitEvent(Stream* stream, Event* event, unsigned flags) {
    return call([&] {
        const auto queue = device().stream(stream);
        std::vector<Point> recorded = endOf(event);
        require(flags == 0);
        device().scheduler.submit(queue, [] {}, WorkKind::Prompt, std::move(recorded));
    });
}

Status hipStreamWaitValue32(Stream* stream, const void* pointer, uint32_t value, unsigned condition, uint32_t mask) {
    return waitForValue(stream, pointer, value, condition, mask);
}

Status hipStreamWaitValue64(Stream* stream, const void* pointer, uint64_t value, unsigned condition, uint64_t mask) {
    return waitForValue(stream, pointer, value, condition, mask);
}

Status hipStreamAddCallback(Stream* stream, void (*callback)(Stream*, Status, void*), void* user, unsigned flags) {
    return addHostWork(stream, callback && flags == 0, [=] { callback(stream, device().scheduler.error(), user); });
}

Status hipLaunchHostFunc(Stream* stream, void (*function)(void*), void* user) {
    return addHostWork(stream, function != nullptr, [=] { function(user); });
}

Status hipEventCreateWithFlags(Event** event, unsigned flags) {
    return call([&] {
        constexpr unsigned disableTiming = 2, interprocess = 4, releases = 0xe000'0000, known = releases | 7;
        require(event != nullptr && (flags & ~known) == 0 && std::popcount(flags & releases) <= 1 &&
                (flags & (interprocess | disableTiming)) != interprocess);
        *event = device().events.add(std::make_shared<Event>(Event{(flags & disableTiming) == 0}));
    });
}

Status hipEventCreate(Event** event) { return hipEventCreateWithFlags(event, 0); }

Status hipEventDestroy(Event* event) {
    return call([&] { device().events.destroy(event); });
}

Status hipEventRecord(Event* event, Stream* stream) {
    return call([&] { device().record(event, device().stream(stream)); });
}

Status hipEventSynchronize(Event* event) {
    return call([&] { device().scheduler.await(endOf(event)); });
}

Status hipEventQuery(Event* event) {
    return query([&] { return device().scheduler.hasReached(endOf(event)); });
}

Status hipEventElapsedTime(float* milliseconds, Event* startHandle, Event* stopHandle) {
    return query([&] {
        require(milliseconds != nullptr);
        const Event start = device().events.copyOf(startHandle), stop = device().events.copyOf(stopHandle);
        require(start.isTimed && stop.isTimed && start.mark && stop.mark, Status::InvalidHandle);
        if (!device().scheduler.hasReached({start.mark->point, stop.mark->point})) return false;
        *milliseconds = std::chrono::duration<float, std::milli>(stop.mark->time - start.mark->time).count();
        return true;
    });
}

} // extern "C"
} // namespace wavelift::hip
