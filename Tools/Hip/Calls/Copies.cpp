// Copies and fills. Each is a box: a 1D one has one row, and a 2D one has one slice.
#include "Device.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift::hip {
namespace {

/// The stream of an asynchronous call.
using When = std::optional<Stream*>;
constexpr When now = std::nullopt;

size_t multiplyAdd(size_t a, size_t b, size_t addend) {
    size_t result = 0;
    require(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, addend, &result));
    return result;
}

struct Position {
    size_t x, y, z;
};

/// One side of a copy, as the program names it.
struct Place {
    const void* pointer = nullptr;
    size_t pitch = 0;
    size_t rows = 0; // of a slice
    Position start{};
};

/// The same, checked, as the host reaches it.
class Box {
public:
    Box(const Place& place, const Extent& extent) : pitch(place.pitch), slicePitch(multiplyAdd(pitch, place.rows, 0)) {
        require(place.pointer != nullptr);
        require(extent.width <= pitch, Status::InvalidPitchValue);
        require(extent.depth == 1 || extent.height <= place.rows);
        const size_t skipped = offsetOf(place.start);
        const size_t end = multiplyAdd(offsetOf({extent.width, extent.height - 1, extent.depth - 1}), 1, skipped);
        host = static_cast<char*>(const_cast<void*>(place.pointer));
        if (const auto allocation = device().memory.find(place.pointer)) {
            const size_t offset = allocation->offsetOf(place.pointer);
            // The program's own memory may go on past the part that it registered.
            isKnown = end <= allocation->size - offset;
            require(isKnown || allocation->kind == Allocation::Kind::Registered);
            host = allocation->host + offset;
        }
        host += skipped;
    }

    char* row(size_t y, size_t z) const { return host + y * pitch + z * slicePitch; }

    bool isKnown = false; // otherwise it is pageable

private:
    size_t offsetOf(const Position& position) const {
        return multiplyAdd(position.z, slicePitch, multiplyAdd(position.y, pitch, position.x));
    }

    char* host = nullptr;
    size_t pitch;
    size_t slicePitch;
};

bool isEmpty(const Extent& extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

/// The program may reuse pageable memory as soon as a call returns, so such a call cannot be put off.
template <class Row>
void forEachRow(const Extent& extent, const std::shared_ptr<Stream>& stream, bool mayBePutOff, Row row) {
    Scheduler& scheduler = device().scheduler;
    const auto work = [&scheduler, extent, row] {
        scheduler.requireHealthy();
        for (size_t z = 0; z < extent.depth; ++z)
            for (size_t y = 0; y < extent.height; ++y) row(y, z);
    };
    if (!mayBePutOff) return scheduler.runAndWait(stream, work);
    scheduler.submit(stream, work, WorkKind::Prompt);
}

int deviceSidesOf(Direction direction) {
    switch (direction) {
    case Direction::HostToHost:
    case Direction::Default: return 0;
    case Direction::HostToDevice:
    case Direction::DeviceToHost: return 1;
    case Direction::DeviceToDevice:
    case Direction::WithoutComputeUnits: return 2;
    }
    fail(Status::InvalidMemcpyDirection);
}

// AMD's runtime goes by the pointers, whichever way the direction points. It serves here to catch a stale one.
void copyBox(const Place& to, const Place& from, const Extent& extent, Direction direction, When when) {
    const auto stream = device().stream(when.value_or(nullptr));
    const int deviceSides = deviceSidesOf(direction);
    if (isEmpty(extent)) return;
    const Box target(to, extent), source(from, extent);
    const int knownSides = (target.isKnown ? 1 : 0) + (source.isKnown ? 1 : 0);
    require(knownSides >= deviceSides);
    forEachRow(extent, stream, when && knownSides == 2,
               [=](size_t y, size_t z) { std::memmove(target.row(y, z), source.row(y, z), extent.width); });
}

Status copyRows(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                Direction direction, When when) {
    return call([&] { copyBox({to, toPitch}, {from, fromPitch}, {width, height, 1}, direction, when); });
}

Status copy(void* to, const void* from, size_t size, Direction direction, When when) {
    return copyRows(to, size, from, size, size, 1, direction, when);
}

Status copyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t size, When when) {
    if (toDevice != 0 || fromDevice != 0) return accept(false, Status::InvalidDevice);
    return copy(to, from, size, Direction::DeviceToDevice, when);
}

Status copySymbol(const void* symbol, const void* other, size_t size, size_t offset, Direction direction, When when,
                  bool isToSymbol) {
    return call([&] {
        const wavelift_variable variable = device().programs.variable(symbol);
        const Direction wrongWay = isToSymbol ? Direction::DeviceToHost : Direction::HostToDevice;
        require(direction != wrongWay && direction != Direction::HostToHost, Status::InvalidMemcpyDirection);
        const Place own{Allocation{.address = variable.address}.pointer(), size, 1, {offset, 0, 0}}, given{other, size};
        copyBox(isToSymbol ? own : given, isToSymbol ? given : own, {size, 1, 1}, direction, when);
    });
}

/// hipMemcpy3DParms.
struct Copy3D {
    struct Side {
        void* array;
        Position start;
        PitchedPointer memory;

        Place place() const {
            if (array) refuse("copying a hipArray");
            return {memory.pointer, memory.pitch, memory.height, start};
        }
    };

    Side from, to;
    Extent extent;
    Direction direction;
};

/// hip_Memcpy2D.
struct Copy2D {
    struct Side {
        size_t x, y;
        int memoryType;
        const void *host, *device, *array;
        size_t pitch;

        Place place() const {
            if (memoryType == release.arrayMemory) refuse("copying a hipArray");
            return {memoryType == release.hostMemory ? host : device, pitch, 0, {x, y, 0}};
        }
    };

    Side from, to;
    size_t width, height;
};

Status copyDescribed(const Copy3D* given, When when) {
    return call([&] {
        const auto& [from, to, extent, direction] = at(given);
        copyBox(to.place(), from.place(), extent, direction, when);
    });
}

Status copyDescribed(const Copy2D* given, When when) {
    return call([&] {
        const auto& [from, to, width, height] = at(given);
        copyBox(to.place(), from.place(), {width, height, 1}, Direction::Default, when);
    });
}

template <class T>
void fillBox(const Place& place, T value, const Extent& extent, When when) {
    const auto stream = device().stream(when.value_or(nullptr));
    if (isEmpty(extent)) return;
    const Box box(place, extent);
    require(box.isKnown && reinterpret_cast<uintptr_t>(place.pointer) % sizeof(T) == 0);
    forEachRow(extent, stream, when.has_value(), [=](size_t y, size_t z) {
        std::fill_n(reinterpret_cast<T*>(box.row(y, z)), extent.width / sizeof(T), value);
    });
}

template <class T>
Status fill(void* pointer, T value, size_t count, When when) {
    return call([&] {
        const size_t size = multiplyAdd(count, sizeof(T), 0);
        fillBox({pointer, size}, value, {size, 1, 1}, when);
    });
}

Status fillPitched(const PitchedPointer& memory, int value, const Extent& extent, When when) {
    return call([&] { fillBox<uint8_t>({memory.pointer, memory.pitch, memory.height}, value, extent, when); });
}

} // namespace

// Defines a call and its "Async" twin, which also takes a stream. The body sees `when`.
#define LIST(...) __VA_ARGS__
#define BOTH_FORMS(name, parameters, ...)                                                                              \
    Status name parameters {                                                                                           \
        const When when = now;                                                                                         \
        return __VA_ARGS__;                                                                                            \
    }                                                                                                                  \
    Status name##Async(LIST parameters, Stream* when) { return __VA_ARGS__; }

extern "C" {

Status hipStreamSynchronize(Stream* stream);

// clang-format off
BOTH_FORMS(hipMemcpy, (void* to, const void* from, size_t size, Direction direction),
           copy(to, from, size, direction, when))
BOTH_FORMS(hipMemcpyHtoD, (void* to, const void* from, size_t size),
           copy(to, from, size, Direction::HostToDevice, when))
BOTH_FORMS(hipMemcpyDtoH, (void* to, const void* from, size_t size),
           copy(to, from, size, Direction::DeviceToHost, when))
BOTH_FORMS(hipMemcpyDtoD, (void* to, const void* from, size_t size),
           copy(to, from, size, Direction::DeviceToDevice, when))
BOTH_FORMS(hipMemcpyPeer, (void* to, int toDevice, const void* from, int fromDevice, size_t size),
           copyPeer(to, toDevice, from, fromDevice, size, when))
BOTH_FORMS(hipMemcpyToSymbol, (const void* symbol, const void* from, size_t size, size_t offset, Direction direction),
           copySymbol(symbol, from, size, offset, direction, when, true))
BOTH_FORMS(hipMemcpyFromSymbol, (void* to, const void* symbol, size_t size, size_t offset, Direction direction),
           copySymbol(symbol, to, size, offset, direction, when, false))
BOTH_FORMS(hipMemcpy2D, (void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                         Direction direction),
           copyRows(to, toPitch, from, fromPitch, width, height, direction, when))
BOTH_FORMS(hipMemcpyParam2D, (const Copy2D* given), copyDescribed(given, when))
BOTH_FORMS(hipMemcpy3D, (const Copy3D* given), copyDescribed(given, when))

BOTH_FORMS(hipMemset, (void* pointer, int value, size_t size), fill<uint8_t>(pointer, value, size, when))
BOTH_FORMS(hipMemsetD8, (void* pointer, uint8_t value, size_t count), fill(pointer, value, count, when))
BOTH_FORMS(hipMemsetD16, (void* pointer, uint16_t value, size_t count), fill(pointer, value, count, when))
BOTH_FORMS(hipMemsetD32, (void* pointer, uint32_t value, size_t count), fill(pointer, value, count, when))
BOTH_FORMS(hipMemset2D, (void* pointer, size_t pitch, int value, size_t width, size_t height),
           fillPitched({pointer, pitch, width, height}, value, {width, height, 1}, when))
BOTH_FORMS(hipMemset3D, (PitchedPointer memory, int value, Extent extent), fillPitched(memory, value, extent, when))
// clang-format on

Status hipDrvMemcpy2DUnaligned(const Copy2D* given) { return hipMemcpyParam2D(given); }

Status hipMemcpyWithStream(void* to, const void* from, size_t size, Direction direction, Stream* stream) {
    const Status status = hipMemcpyAsync(to, from, size, direction, stream);
    return status == Status::Success ? hipStreamSynchronize(stream) : status;
}

Status hipStreamWriteValue32(Stream* stream, void* pointer, uint32_t value) { return fill(pointer, value, 1, stream); }
Status hipStreamWriteValue64(Stream* stream, void* pointer, uint64_t value) { return fill(pointer, value, 1, stream); }

} // extern "C"
} // namespace wavelift::hip
