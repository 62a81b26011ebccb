#include "RdnaAbi/Queues/PacketProcessor.hpp"

#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {
namespace {

void checkAlignment(u64 position, u32 unitBytes) {
    if (position * unitBytes % sizeof(u32) != 0)
        fail(ErrorCode::BadInput, "position {} is not at a whole dword of the ring", position);
}

} // namespace

void PacketProcessor::extendTo(u64 writePosition) {
    checkAlignment(writePosition, unitBytes);
    if (writePosition <= end) return;
    if (writePosition - position > ring.bytes / unitBytes)
        fail(ErrorCode::BadInput, "the write position {} is more than the ring's size, {}, past the read position {}",
             writePosition, ring.bytes / unitBytes, position);
    end = writePosition;
}

void PacketProcessor::seek(u64 to) {
    checkAlignment(to, unitBytes);
    if (to < position) fail(ErrorCode::BadInput, "a queue cannot go back from position {} to {}", position, to);
    const PacketMemory memory(space);
    if (const auto pointer = readPointer(memory)) pointer->store(to);
    position = to;
    end = std::max(end, to);
    forgetPacket();
}

std::optional<std::atomic_ref<u64>> PacketProcessor::readPointer(const PacketMemory& memory) const {
    if (ring.readPointer == 0) return std::nullopt;
    return memory.cell<u64>(ring.readPointer, Access::Write, "the read pointer");
}

} // namespace wavelift
