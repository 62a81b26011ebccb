// The host's side of the "hostcall" protocol of ROCm's device libraries, which printf, assert and malloc use.
//
// A wave takes a packet from a free stack, fills in a slot for each lane, pushes it on a ready stack, and rings a
// doorbell, which sends a message. It then waits for the host to clear the packet's flag.
#pragma once

#include "DeviceHeap.hpp"
#include "Owned.hpp"

#include <span>
#include <vector>

namespace wavelift::hip {

class HostCalls {
public:
    /// With packets for this many workgroups at once. The memory stays until the device is reset.
    HostCalls(Memory& memory, DeviceHeap& heap, uint32_t workgroups);

    const void* bufferAddress() const { return buffer; }
    wavelift_listener* listener() const { return ownedListener.get(); }

    const uint32_t workgroups;
    /// Why the kernel was stopped, or is about to trap.
    Status verdict = Status::Success;

private:
    struct Buffer;
    struct Header;
    using Slot = uint64_t[8];

    static bool handle(void* user, wavelift_message* message);
    void serveReadyPackets(wavelift_message* message);
    void serve(uint32_t service, Slot& slot);
    void receivePrintf(Slot& slot);
    int print(std::span<const uint64_t> words);

    DeviceHeap& heap;
    const uint64_t packetCount;
    Buffer* buffer;
    Header* headers;
    Slot* slots;
    Owned<wavelift_listener, wavelift_listener_destroy> ownedListener;

    std::mutex mutex;
    std::map<uint64_t, std::vector<uint64_t>> unfinished; // by the number that a printf gets at its first piece
    uint64_t lastNumber = 0;
};

} // namespace wavelift::hip
