// Calls that allocate, register, free and describe memory.
#include "Device.hpp"

namespace wavelift::hip {
namespace {

using Kind = Allocation::Kind;

constexpr int noDevice = -2;
enum Attachment : uint8_t { AttachGlobal = 1, AttachHost = 2, AttachSingle = 4 };

/// hipPointerAttribute_t.
struct PointerAttributes {
    int memoryType;
    int device;
    const void* devicePointer;
    const void* hostPointer;
    int isManaged;
    unsigned flags;
};

Status allocate(void** pointer, size_t size, Kind kind, unsigned flags = 0) {
    return call([&] {
        at(pointer) = nullptr;
        *pointer = device().memory.allocate(size, kind, flags);
    });
}

Allocation holderOf(const void* pointer, Status otherwise = Status::InvalidValue) {
    const auto allocation = device().memory.find(pointer);
    require(allocation.has_value(), otherwise);
    return *allocation;
}

Allocation onHost(const void* pointer) {
    const Allocation allocation = holderOf(pointer);
    require(allocation.isSharedWithHost());
    return allocation;
}

/// hipFree takes pinned memory too.
Allocation toFree(void* pointer, bool onlyPinned) {
    const Allocation allocation = holderOf(pointer);
    const bool isOnDevice = allocation.kind == Kind::Device || allocation.kind == Kind::Managed;
    require(allocation.pointer() == pointer && (allocation.kind == Kind::Pinned || (isOnDevice && !onlyPinned)));
    return allocation;
}

Status free(void* pointer, bool onlyPinned) {
    return call([&] {
        if (pointer) device().release(toFree(pointer, onlyPinned));
    });
}

/// Memory never moves, so advice on where to keep it needs only checking.
Status acceptAdvice(const void* pointer, size_t size, int ordinal, Stream* stream) {
    return call([&] {
        constexpr int host = -1;
        if (ordinal != host) checkDevice(ordinal);
        device().stream(stream);
        const Allocation allocation = holderOf(pointer);
        require(size <= allocation.size - allocation.offsetOf(pointer));
    });
}

PointerAttributes attributesOf(const void* pointer, const Allocation& allocation) {
    const bool isManaged = allocation.isManaged(), isOnHost = allocation.isOnHost();
    return {.memoryType = isOnHost    ? release.hostMemory
                          : isManaged ? release.managedMemory
                                      : release.deviceMemory,
            .devicePointer = pointer,
            .hostPointer = allocation.isSharedWithHost() ? pointer : nullptr,
            .isManaged = isManaged ? 1 : 0,
            .flags = allocation.flags};
}

/// False, with a default value, if the pointer has no such attribute. HIP's header gives no types for them, so these
/// are the ones that AMD's runtime writes.
bool readAttribute(void* out, int which, const void* pointer) {
    enum : uint8_t { Type = 2, DevicePointer, HostPointer, Id = 7, IsManaged, Ordinal, Start = 11, Size, IsMapped };
    const auto found = device().memory.find(pointer);
    const Allocation allocation = found.value_or(Allocation{});
    const auto give = [&](auto value, decltype(value) otherwise = {}) {
        at(static_cast<decltype(value)*>(out)) = found ? value : otherwise;
        return found.has_value();
    };
    switch (which) {
    case Type: return give(allocation.isSharedWithHost() ? release.hostMemory : release.deviceMemory);
    case DevicePointer: return give(pointer);
    case HostPointer: return give(allocation.isSharedWithHost() ? pointer : nullptr) && allocation.isSharedWithHost();
    case Id: return give(static_cast<uint32_t>(allocation.id));
    case IsManaged: return give(allocation.isManaged());
    case Ordinal: return give(0, noDevice);
    case Start: return give(allocation.pointer());
    case Size: return give(static_cast<uint32_t>(allocation.size));
    case IsMapped: return give(true);
    default: refuse("pointer attribute " + std::to_string(which));
    }
}

} // namespace

extern "C" {

Status hipMalloc(void** pointer, size_t size) { return allocate(pointer, size, Kind::Device); }

Status hipExtMallocWithFlags(void** pointer, size_t size, unsigned flags) {
    constexpr unsigned last = 4;
    return flags <= last ? allocate(pointer, size, Kind::Device, flags) : accept(false);
}

Status hipMallocAsync(void** pointer, size_t size, Stream* stream) {
    const Status status = call([&] { device().stream(stream); });
    return status == Status::Success ? hipMalloc(pointer, size) : status;
}

Status hipMallocManaged(void** pointer, size_t size, unsigned flags) {
    const bool isValid = size != 0 && (flags == AttachGlobal || flags == AttachHost);
    return isValid ? allocate(pointer, size, Kind::Managed, flags) : accept(false);
}

Status hipHostMalloc(void** pointer, size_t size, unsigned flags) {
    constexpr unsigned coherentAndNot = 0xc000'0000;
    return (flags & coherentAndNot) != coherentAndNot ? allocate(pointer, size, Kind::Pinned, flags) : accept(false);
}

Status hipHostAlloc(void** pointer, size_t size, unsigned flags) { return hipHostMalloc(pointer, size, flags); }
Status hipMallocHost(void** pointer, size_t size) { return hipHostMalloc(pointer, size, 0); }
Status hipMemAllocHost(void** pointer, size_t size) { return hipHostMalloc(pointer, size, 0); }

Status hipMalloc3D(PitchedPointer* result, Extent extent) {
    return call([&] {
        at(result) = {nullptr, (extent.width + pitchAlignment - 1) & -pitchAlignment, extent.width, extent.height};
        size_t size = 0;
        require(result->pitch >= extent.width && !__builtin_mul_overflow(result->pitch, extent.height, &size) &&
                    !__builtin_mul_overflow(size, extent.depth, &size),
                Status::OutOfMemory);
        result->pointer = device().memory.allocate(size, Kind::Device);
    });
}

Status hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
    if (!pointer || !pitch) return accept(false);
    PitchedPointer result{};
    const Status status = hipMalloc3D(&result, {width, height, 1});
    *pointer = result.pointer;
    *pitch = result.pitch;
    return status;
}

Status hipMemAllocPitch(void** pointer, size_t* pitch, size_t width, size_t height, unsigned elementBytes) {
    const bool isValid = width != 0 && height != 0 && (elementBytes == 4 || elementBytes == 8 || elementBytes == 16);
    return isValid ? hipMallocPitch(pointer, pitch, width, height) : accept(false);
}

Status hipFree(void* pointer) { return free(pointer, false); }
Status hipHostFree(void* pointer) { return free(pointer, true); }
Status hipFreeHost(void* pointer) { return free(pointer, true); }

Status hipFreeAsync(void* pointer, Stream* stream) {
    return call([&] {
        const auto queue = device().stream(stream);
        if (!pointer) return;
        const uintptr_t start = toFree(pointer, false).address;
        device().scheduler.submit(queue, [start] { device().memory.remove(start); }, WorkKind::Prompt);
    });
}

Status hipHostRegister(void* pointer, size_t size, unsigned flags) {
    return call([&] {
        constexpr unsigned known = 0xf;
        require(pointer != nullptr && size != 0 && (flags & ~known) == 0);
        device().memory.addHostMemory(pointer, size, flags);
    });
}

Status hipHostUnregister(void* pointer) {
    return call([&] {
        require(pointer != nullptr);
        const Allocation allocation = holderOf(pointer, Status::HostMemoryNotRegistered);
        require(allocation.kind == Kind::Registered && allocation.pointer() == pointer,
                Status::HostMemoryNotRegistered);
        device().release(allocation);
    });
}

Status hipHostGetDevicePointer(void** result, void* pointer, unsigned flags) {
    return call([&] {
        onHost(pointer);
        require(flags == 0);
        at(result) = pointer;
    });
}

Status hipHostGetFlags(unsigned* flags, void* pointer) {
    return call([&] { at(flags) = onHost(pointer).flags; });
}

Status hipMemPrefetchAsync(const void* pointer, size_t size, int ordinal, Stream* stream) {
    return size != 0 ? acceptAdvice(pointer, size, ordinal, stream) : accept(false);
}

Status hipMemAdvise(const void* pointer, size_t size, int advice, int ordinal) {
    constexpr int setReadMostly = 1, unsetReadMostly = 2; // these name no device
    const bool namesDevice = advice != setReadMostly && advice != unsetReadMostly;
    constexpr int unsetAccessedBy = 6, setCoarseGrain = 100, unsetCoarseGrain = 101;
    const bool isKnown = (advice >= setReadMostly && advice <= unsetAccessedBy) || advice == setCoarseGrain ||
                         advice == unsetCoarseGrain;
    return size != 0 && isKnown ? acceptAdvice(pointer, size, namesDevice ? ordinal : 0, nullptr) : accept(false);
}

Status hipStreamAttachMemAsync(Stream* stream, const void* pointer, size_t size, unsigned flags) {
    const bool isValid = flags == AttachGlobal || flags == AttachHost || flags == AttachSingle;
    return isValid ? acceptAdvice(pointer, size, 0, stream) : accept(false);
}

Status hipMemGetInfo(size_t* available, size_t* total) {
    return call([&] {
        if (available) *available = device().memory.available();
        if (total) *total = Memory::capacity();
    });
}

Status hipMemGetAddressRange(void** start, size_t* size, const void* pointer) {
    return call([&] {
        const Allocation allocation = holderOf(pointer, Status::NotFound);
        if (start) *start = allocation.pointer();
        if (size) *size = allocation.size;
    });
}

Status hipMemPtrGetInfo(const void* pointer, size_t* size) {
    return call([&] { at(size) = holderOf(pointer).size; });
}

Status hipPointerGetAttributes(PointerAttributes* attributes, const void* pointer) {
    return call([&] {
        const auto allocation = device().memory.find(pointer);
        require(allocation || (pointer && release.describesPageableMemory));
        at(attributes) = allocation ? attributesOf(pointer, *allocation) : PointerAttributes{.device = noDevice};
    });
}

Status hipPointerGetAttribute(void* out, int which, const void* pointer) {
    return call([&] { require(readAttribute(out, which, pointer)); });
}

Status hipDrvPointerGetAttributes(unsigned count, const int* which, void** outs, const void* pointer) {
    return call([&] {
        require(count != 0 && which && outs && pointer);
        for (unsigned index = 0; index < count; ++index) readAttribute(outs[index], which[index], pointer);
    });
}

} // extern "C"
} // namespace wavelift::hip
