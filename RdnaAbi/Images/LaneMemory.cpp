#include "RdnaAbi/Images/LaneMemory.hpp"

namespace wavelift::images {
namespace {

/// With a constant size, a copy is a move or two rather than a call.
void copyElement(void* to, const void* from, u32 bytes) {
    switch (bytes) {
    case 4: std::memcpy(to, from, 4); break;
    case 8: std::memcpy(to, from, 8); break;
    case 12: std::memcpy(to, from, 12); break;
    case 16: std::memcpy(to, from, 16); break;
    default: std::memcpy(to, from, bytes);
    }
}

} // namespace

u8* LaneMemory::locate(u64 address, u32 bytes, Access access) {
    if (!region || !region->contains(address, bytes)) region = memory.find(address, access);
    return region && region->contains(address, bytes) && region->allows(access) ? region->at(address) : nullptr;
}

Element LaneMemory::read(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes) {
    std::array<std::array<u32, 4>, vectorLanes> loaded{};
    for (u32 lane = 0; lane < vectorLanes; ++lane) {
        if (lanes[lane] == 0) continue;
        const u64 address = addresses[lane];
        if (listener) listener->hear(MemorySpace::Global, AccessKind::Load, address, bytes, part.first + lane);
        if (const u8* host = locate(address, bytes, Access::Read))
            copyElement(loaded[lane].data(), host, bytes);
        else if (!memory.read(address, loaded[lane].data(), bytes))
            report({.kind = FaultKind::Load, .lane = part.first + lane, .address = address, .size = bytes});
    }
    ++reads;
    Element element{};
    for (u32 dword = 0; 4 * dword < bytes; ++dword)
        element[dword] = eachLane<Bits>([&](u32 lane) { return loaded[lane][dword]; });
    return element;
}

void LaneMemory::write(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes, const Element& element) {
    for (u32 lane = 0; lane < vectorLanes && !fault; ++lane) {
        if (lanes[lane] == 0) continue;
        const u64 address = addresses[lane];
        const std::array<u32, 4> stored{element[0][lane], element[1][lane], element[2][lane], element[3][lane]};
        if (listener) listener->hear(MemorySpace::Global, AccessKind::Store, address, bytes, part.first + lane);
        if (u8* host = locate(address, bytes, Access::Write))
            copyElement(host, stored.data(), bytes);
        else if (!memory.write(address, stored.data(), bytes))
            report({.kind = FaultKind::Store, .lane = part.first + lane, .address = address, .size = bytes});
    }
}

} // namespace wavelift::images
