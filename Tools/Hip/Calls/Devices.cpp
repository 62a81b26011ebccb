// Calls that choose, set up and wait for the device. There is one, with one context.
#include "Device.hpp"

#include <bit>

namespace wavelift::hip {
namespace {

enum Limit : uint8_t { StackSize = 0, HeapSize = 2 };

Status acceptDevice(int ordinal) {
    return call([&] {
        device();
        checkDevice(ordinal);
    });
}

template <class T>
Status answerFor(int ordinal, T* place, const std::type_identity_t<T>& value) {
    const Status status = acceptDevice(ordinal);
    return status == Status::Success ? answer(place, value) : status;
}

Status giveContext(const Device** context, int ordinal) {
    return call([&] {
        checkDevice(ordinal);
        at(context) = &device();
    });
}

Status acceptContext(const Device* context) {
    return call([&] { require(context == &device(), Status::InvalidContext); });
}

} // namespace

extern "C" {

Status hipInit(unsigned flags) { return flags == 0 ? acceptDevice(0) : accept(false); }
Status hipRuntimeGetVersion(int* version) { return answer(version, release.version); }
Status hipDriverGetVersion(int* version) { return answer(version, release.version); }

Status hipGetDeviceCount(int* count) { return answerFor(0, count, 1); }
Status hipGetDevice(int* ordinal) { return answerFor(0, ordinal, 0); }
Status hipSetDevice(int ordinal) { return acceptDevice(ordinal); }
Status hipDeviceGet(int* handle, int ordinal) { return answerFor(ordinal, handle, 0); }
Status hipChooseDevice(int* ordinal, const void* wanted) { return wanted ? hipGetDevice(ordinal) : accept(false); }
Status hipChooseDeviceR0000(int* ordinal, const void* wanted) { return hipChooseDevice(ordinal, wanted); }
Status hipChooseDeviceR0600(int* ordinal, const void* wanted) { return hipChooseDevice(ordinal, wanted); }

// A device is not its own peer.
Status hipDeviceCanAccessPeer(int* can, int ordinal, int peer) { return answerFor(ordinal | peer, can, 0); }
Status hipDeviceEnablePeerAccess() { return accept(false, Status::InvalidDevice); }
Status hipDeviceDisablePeerAccess() { return accept(false, Status::InvalidDevice); }

Status hipDeviceSynchronize() {
    return call([] { device().scheduler.await(device().scheduler.endOf(nullptr)); });
}

Status hipDeviceReset() {
    return call([] { device().reset(); });
}

Status hipSetDeviceFlags(unsigned flags) {
    return call([&] {
        constexpr unsigned known = 0x1f, schedules = 7;
        require((flags & ~known) == 0 && std::popcount(flags & schedules) <= 1);
        device().flags = flags;
    });
}

Status hipGetDeviceFlags(unsigned* flags) {
    return call([&] { at(flags) = device().flags; });
}

Status hipDeviceGetLimit(size_t* value, unsigned limit) {
    return call([&] {
        require(limit == StackSize || limit == HeapSize, Status::UnsupportedLimit);
        at(value) = limit == StackSize ? device().launcher.stackBytes.load() : device().heapBytes.load();
    });
}

Status hipDeviceSetLimit(int limit, size_t value) {
    return call([&] {
        constexpr size_t maxStackBytes = (128 << 10) - 16;
        require(limit == StackSize || limit == HeapSize, Status::UnsupportedLimit);
        require(limit == HeapSize || (value != 0 && value <= maxStackBytes));
        if (limit == HeapSize)
            device().heapBytes = value;
        else
            device().launcher.stackBytes = value;
    });
}

// HIP documents these as hints that AMD's devices ignore.
Status hipDeviceSetCacheConfig() { return acceptDevice(0); }
Status hipDeviceSetSharedMemConfig() { return acceptDevice(0); }
Status hipDeviceGetCacheConfig(int* preference) { return answerFor(0, preference, 0); }
Status hipDeviceGetSharedMemConfig(int* fourByteBanks) { return answerFor(0, fourByteBanks, 1); }

Status hipCtxCreate(const Device** context, unsigned, int ordinal) { return giveContext(context, ordinal); }
Status hipDevicePrimaryCtxRetain(const Device** context, int ordinal) { return giveContext(context, ordinal); }
Status hipDevicePrimaryCtxRelease(int ordinal) { return acceptDevice(ordinal); }
Status hipCtxGetCurrent(const Device** context) { return giveContext(context, 0); }
Status hipCtxSetCurrent(const Device* context) { return context ? acceptContext(context) : acceptDevice(0); }
Status hipCtxPushCurrent(const Device* context) { return acceptContext(context); }
Status hipCtxPopCurrent(const Device** context) { return context ? giveContext(context, 0) : acceptDevice(0); }
Status hipCtxDestroy(const Device* context) { return acceptContext(context); }
Status hipCtxGetDevice(int* ordinal) { return hipGetDevice(ordinal); }
Status hipCtxSynchronize() { return hipDeviceSynchronize(); }

} // extern "C"
} // namespace wavelift::hip
