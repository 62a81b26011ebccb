#include "RdnaAbi/Images/LaneMemory.hpp"

#include <algorithm>

namespace wavelift::images {

u8* LaneMemory::locate(u64 address, u32 bytes, Access access) {
    if (!region || !region->contains(address, bytes)) region = memory.find(address, access);
    return region && region->contains(address, bytes) && region->allows(access) ? region->at(address) : nullptr;
}

bool LaneMemory::moveWindow(Mask lanes, const Addresses& addresses, u32 bytes, Access access) {
    constexpr u64 reach = u64{1} << 31;
    if (listener || !any(lanes)) return false;
    u32 leader = 0;
    while (lanes[leader] == 0) ++leader;
    if (!locate(addresses[leader], bytes, access)) return false;
    const u64 skipped = std::max(addresses[leader] - region->base, reach) - reach;
    window = {region->base + skipped, std::min(region->size - skipped, 2 * reach), region->host + skipped,
              region->writable};
    return true;
}

Element LaneMemory::readByLanes(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes) {
    std::array<std::array<u32, 4>, vectorLanes> loaded{};
    for (u32 lane = 0; lane < vectorLanes; ++lane) {
        if (lanes[lane] == 0) continue;
        const u64 address = addresses[lane];
        if (listener) listener->hear(MemorySpace::Global, AccessKind::Load, address, bytes, part.first + lane);
        if (const u8* host = locate(address, bytes, Access::Read))
            std::memcpy(loaded[lane].data(), host, bytes);
        else if (!memory.read(address, loaded[lane].data(), bytes))
            report({.kind = FaultKind::Load, .lane = part.first + lane, .address = address, .size = bytes});
    }
    Element element{};
    for (u32 dword = 0; 4 * dword < bytes; ++dword)
        element[dword] = eachLane<Bits>([&](u32 lane) { return loaded[lane][dword]; });
    return element;
}

void LaneMemory::writeByLanes(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes,
                              const Element& element) {
    for (u32 lane = 0; lane < vectorLanes && !fault; ++lane) {
        if (lanes[lane] == 0) continue;
        const u64 address = addresses[lane];
        const std::array<u32, 4> stored{element[0][lane], element[1][lane], element[2][lane], element[3][lane]};
        if (listener) listener->hear(MemorySpace::Global, AccessKind::Store, address, bytes, part.first + lane);
        if (u8* host = locate(address, bytes, Access::Write))
            std::memcpy(host, stored.data(), bytes);
        else if (!memory.write(address, stored.data(), bytes))
            report({.kind = FaultKind::Store, .lane = part.first + lane, .address = address, .size = bytes});
    }
}

} // namespace wavelift::images
