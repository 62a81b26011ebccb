// What runs the packets of a ring in guest memory, one at a time.
#pragma once

#include "RdnaAbi/Queues/PacketMemory.hpp"

#include <optional>

namespace wavelift {

struct RingLayout {
    u64 address = 0;
    u64 bytes = 0;       // a power of two
    u64 readPointer = 0; // the guest address of a 64-bit copy of the read position, or 0
};

class PacketProcessor {
public:
    PacketProcessor(AddressSpace& space, const RingLayout& ring, u32 unitBytes)
        : space(space), ring(ring), unitBytes(unitBytes) {}
    virtual ~PacketProcessor() = default;

    /// Positions count units from the queue's creation, and do not wrap with the ring.
    u64 readPosition() const { return position; }
    u64 writePosition() const { return end; }
    /// Fails if that puts more packets in flight than the ring holds. An earlier position than the last is ignored.
    virtual void ringDoorbell(u64 value) = 0;
    /// Goes on from another packet.
    void seek(u64 to);

    /// Runs the packet at the read position, and passes it. A QueueStall or an Error leaves the position as it was.
    virtual void runPacket() = 0;

protected:
    void extendTo(u64 writePosition);
    u64 addressOf(u64 at) const { return ring.address + at * unitBytes % ring.bytes; }
    /// Absent if the queue has none.
    std::optional<std::atomic_ref<u64>> readPointer(const PacketMemory& memory) const;
    virtual void forgetPacket() {}

    AddressSpace& space;
    const RingLayout ring;
    const u32 unitBytes;
    u64 position = 0;
    u64 end = 0;
};

} // namespace wavelift
