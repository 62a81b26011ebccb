// The packets of a copy engine, as ROCr's sdma_registers.h lays them out. Positions count bytes.
#pragma once

#include "RdnaAbi/Queues/PacketProcessor.hpp"
#include "RdnaDecoder/RdnaTarget.hpp"

namespace wavelift {

class SdmaProcessor final : public PacketProcessor {
public:
    SdmaProcessor(AddressSpace& space, const RingLayout& ring, RdnaGeneration generation)
        : PacketProcessor(space, ring, 1), generation(generation) {}

    /// The value is the write position.
    void ringDoorbell(u64 value) override { extendTo(value); }
    void runPacket() override;

private:
    void timestamp(const PacketMemory& memory, u32 subOpcode, u64 operand);

    RdnaGeneration generation;
    u64 lastTimestamp = 0;
    u64 localClockOffset = 0;
};

} // namespace wavelift
