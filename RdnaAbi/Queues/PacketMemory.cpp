#include "RdnaAbi/Queues/PacketMemory.hpp"

#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {
namespace {

u64 sizeOf(const PacketMemory::Pieces& pieces) {
    u64 size = 0;
    for (const std::span<u8> piece : pieces) size += piece.size();
    return size;
}

} // namespace

const Region* PacketMemory::regionAt(u64 address, Access access) const {
    if (recent == nullptr || !recent->contains(address, 1)) recent = space.reach(address, access);
    return recent != nullptr && recent->allows(access) ? recent : nullptr;
}

PacketMemory::Pieces PacketMemory::reachable(u64 address, u64 size, Access access) const {
    Pieces pieces;
    while (size != 0) {
        const Region* region = regionAt(address, access);
        if (region == nullptr) break;
        const u64 bytes = std::min(size, region->base + region->size - address);
        pieces.emplace_back(region->at(address), bytes);
        address += bytes;
        size -= bytes;
    }
    return pieces;
}

PacketMemory::Pieces PacketMemory::reach(u64 address, u64 size, Access access, std::string_view what) const {
    Pieces pieces = reachable(address, size, access);
    const u64 reached = sizeOf(pieces);
    if (reached == size) return pieces;
    throw QueueStall{QueueStall::Kind::Unmapped, address + reached,
                     fmt::format("{} is {} bytes at {:#x}, but {:#x} is not mapped{}", what, size, address,
                                 address + reached, access == Access::Write ? " for writing" : "")};
}

std::vector<u8> PacketMemory::read(u64 address, u64 needed, u64 wanted, std::string_view what) const {
    reach(address, needed, Access::Read, what);
    std::vector<u8> bytes;
    for (const std::span<u8> piece : reachable(address, wanted, Access::Read))
        bytes.insert(bytes.end(), piece.begin(), piece.end());
    return bytes;
}

u8* PacketMemory::locate(u64 address, u32 size, Access access, std::string_view what) const {
    const Region* region = regionAt(address, access);
    const bool isWhole = region != nullptr && region->contains(address, size);
    if (!isWhole) reach(address, size, access, what);
    if (address % size != 0)
        fail(ErrorCode::BadInput, "{} is at {:#x}, which is not a multiple of {}", what, address, size);
    if (!isWhole || reinterpret_cast<std::uintptr_t>(region->at(address)) % size != 0)
        fail(ErrorCode::BadInput, "{}, at {:#x}, is mapped to host memory that is misaligned or split", what, address);
    return region->at(address);
}

} // namespace wavelift
