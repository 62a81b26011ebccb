#include "RdnaAbi/Queues/AqlProcessor.hpp"

#include "Support/Error.hpp"

#include <cstring>

namespace wavelift {
namespace {

enum PacketType : u8 { VendorSpecific, Invalid, KernelDispatch, BarrierAnd, AgentDispatch, BarrierOr };
constexpr u8 barrierValueFormat = 2, clusterDispatchFormat = 3;

/// A signal's handle is the address of an amd_signal_t.
std::atomic_ref<u64> valueOf(const PacketMemory& memory, u64 signal, Access access, std::string_view what) {
    constexpr u64 valueOffset = 8;
    return memory.cell<u64>(signal + valueOffset, access, what);
}

/// hsa_amd_barrier_value_packet_t, whose null signal is not waited for.
void awaitValue(const PacketMemory& memory, u64 signal, i64 reference, i64 mask, u32 condition) {
    constexpr std::string_view names[] = {"equal to", "other than", "below", "at least"};
    if (condition >= std::size(names)) fail(ErrorCode::BadInput, "{} is not a signal's condition", condition);
    if (signal == 0) return;
    const i64 value = static_cast<i64>(valueOf(memory, signal, Access::Read, "the barrier's value").load()) & mask;
    const bool holds[] = {value == reference, value != reference, (value < reference), value >= reference};
    if (!holds[condition])
        throw QueueStall{QueueStall::Kind::Waiting, signal,
                         fmt::format("the signal at {:#x}, masked with {:#x}, is {}, and must be {} {}", signal,
                                     static_cast<u64>(mask), value, names[condition], reference)};
}

} // namespace

struct AqlProcessor::Packet {
    template <class T>
    T at(u32 offset) const {
        T value{};
        std::memcpy(&value, &bytes[offset], sizeof value);
        return value;
    }
    template <class T>
    Dim3 sizesAt(u32 offset) const {
        return {at<T>(offset), at<T>(offset + sizeof(T)), at<T>(offset + 2 * sizeof(T))};
    }

    AqlDispatch dispatch() const {
        return {.globalSize = sizesAt<u32>(12),
                .groupSize = sizesAt<u16>(4),
                .dimensions = at<u16>(2) & 3U,
                .scratchBytesPerLane = at<u32>(24),
                .ldsBytes = at<u32>(28),
                .kernelObject = at<u64>(32),
                .arguments = at<u64>(40)};
    }

    AqlDispatch clusterDispatch() const {
        AqlDispatch result = dispatch();
        result.dimensions = at<u8>(3) & 3U;
        result.clusterSize = sizesAt<u8>(20);
        if (result.clusterSize == Dim3{}) fail(ErrorCode::BadInput, "a cluster of 0x0x0 workgroups is empty");
        const Dim3 clusters{at<u32>(12), at<u16>(16), at<u16>(18)};
        for (unsigned axis = 0; axis < 3; ++axis) {
            const u64 items = u64{clusters[axis]} * result.clusterSize[axis] * result.groupSize[axis];
            if (items > UINT32_MAX)
                fail(ErrorCode::OverLimit, "a grid of {} work-items along one axis is over the limit of {}", items,
                     UINT32_MAX);
            result.globalSize[axis] = items;
        }
        return result;
    }

    std::vector<u8> bytes;
};

void AqlProcessor::awaitDependencies(const PacketMemory& memory, std::span<const u64> signals, bool needsAll) {
    std::optional<QueueStall> stall;
    for (u32 index = 0; index < signals.size(); ++index) {
        if (signals[index] == 0 || bitField(satisfied, index, 1) != 0) continue;
        const auto value =
            static_cast<i64>(valueOf(memory, signals[index], Access::Read, "a dependency's value").load());
        if (value == 0)
            satisfied |= 1U << index;
        else if (!stall)
            stall = {QueueStall::Kind::Waiting, signals[index],
                     fmt::format("the signal at {:#x} is {}, and {} must be 0", signals[index], value,
                                 needsAll ? "it" : "it or another dependency")};
    }
    if (needsAll ? !stall : satisfied != 0) return;
    throw stall.value_or(QueueStall{QueueStall::Kind::Waiting, 0, "a barrier-or without dependencies never completes"});
}

std::optional<AqlDispatch> AqlProcessor::prepare(const PacketMemory& memory, const Packet& packet) {
    const auto type = packet.at<u8>(0);
    switch (type) {
    case KernelDispatch: return packet.dispatch();
    case BarrierAnd:
    case BarrierOr: awaitDependencies(memory, packet.at<std::array<u64, 5>>(8), type == BarrierAnd); return {};
    case VendorSpecific:
        if (packet.at<u8>(2) == barrierValueFormat) {
            awaitValue(memory, packet.at<u64>(8), packet.at<i64>(16), packet.at<i64>(24), packet.at<u32>(32));
            return {};
        }
        if (packet.at<u8>(2) != clusterDispatchFormat)
            fail(ErrorCode::Unsupported, "vendor-specific AQL format {} is not supported", packet.at<u8>(2));
        awaitDependencies(memory, packet.at<std::array<u64, 1>>(48), true);
        return packet.clusterDispatch();
    default: fail(ErrorCode::Unsupported, "AQL packet type {} is not supported", type);
    }
}

void AqlProcessor::runPacket() {
    // A kernel runs with no memory held, so its packet is looked up a second time to complete it.
    while (true) {
        std::optional<AqlDispatch> dispatch;
        {
            const PacketMemory memory(space);
            const u64 address = addressOf(position);
            const auto header = memory.cell<u16>(address, Access::Write, "the packet's header");
            if (static_cast<u8>(header.load()) == Invalid)
                throw QueueStall{QueueStall::Kind::Waiting, address, "the packet's header is still invalid"};
            const Packet packet{memory.read(address, packetBytes, packetBytes, "the packet")};
            const auto pointer = readPointer(memory);
            std::optional<std::atomic_ref<u64>> completion;
            if (const auto signal = packet.at<u64>(56); signal != 0)
                completion.emplace(valueOf(memory, signal, Access::Write, "the completion signal's value"));

            if (!hasRun) dispatch = prepare(memory, packet);
            if (!dispatch) {
                header.store(Invalid);
                ++position;
                if (pointer) pointer->store(position);
                if (completion) completion->fetch_sub(1);
                return forgetPacket();
            }
        }
        launch(*dispatch);
        hasRun = true;
    }
}

} // namespace wavelift
