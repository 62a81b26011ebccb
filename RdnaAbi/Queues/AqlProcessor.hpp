// The packets of an HSA queue (HSA Platform System Architecture, 2.9), and AMD's barrier-value packet and cluster
// dispatch. Positions count packets.
#pragma once

#include "RdnaAbi/Queues/PacketProcessor.hpp"
#include "Runtime/Fault.hpp"

#include <functional>

namespace wavelift {

struct AqlDispatch {
    Dim3 globalSize{}; // in work-items
    Dim3 groupSize{};
    Dim3 clusterSize{1, 1, 1};
    u32 dimensions = 0;
    u32 scratchBytesPerLane = 0; // these two include the kernel's own
    u32 ldsBytes = 0;
    u64 kernelObject = 0;
    u64 arguments = 0;
};

class AqlProcessor final : public PacketProcessor {
public:
    static constexpr u32 packetBytes = 64;
    /// Runs the kernel to its end, or throws. It is called with no memory held.
    using Launcher = std::function<void(const AqlDispatch&)>;

    AqlProcessor(AddressSpace& space, const RingLayout& ring, Launcher launch)
        : PacketProcessor(space, ring, packetBytes), launch(std::move(launch)) {}

    /// The value is the position of the last packet written.
    void ringDoorbell(u64 value) override { extendTo(value + 1); }
    void runPacket() override;

private:
    struct Packet;

    /// Stalls until the packet may run. Gives its kernel, if it has one.
    std::optional<AqlDispatch> prepare(const PacketMemory& memory, const Packet& packet);
    void awaitDependencies(const PacketMemory& memory, std::span<const u64> signals, bool needsAll);
    void forgetPacket() override { satisfied = 0, hasRun = false; }

    Launcher launch;
    u32 satisfied = 0;   // a bit for each dependency that has been seen at 0
    bool hasRun = false; // all but the packet's completion is done
};

} // namespace wavelift
