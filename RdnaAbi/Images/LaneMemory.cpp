#include "RdnaAbi/Images/LaneMemory.hpp"

#include <algorithm>

namespace wavelift::images {
namespace {

template <class T>
T* pointerAt(u64 host) {
    return reinterpret_cast<T*>(host); // NOLINT(performance-no-int-to-ptr): vectors hold no pointers
}

Element readAll(const Addresses& hosts, u32 bytes) {
    const auto at = [&](u32 offset) {
        return [&, offset](u32 lane) { return pointerAt<const u8>(hosts[lane]) + offset; };
    };
    if (bytes == 1) return {readEach<u8>(at(0))};
    if (bytes == 2) return {readEach<u16>(at(0))};
    Element element{};
    for (u32 dword = 0; 4 * dword < bytes; ++dword) element[dword] = readEach<u32>(at(4 * dword));
    return element;
}

template <u32 bytes>
void writeAll(const Addresses& hosts, const Element& element) {
    for (u32 lane = 0; lane < vectorLanes; ++lane) {
        u8* host = pointerAt<u8>(hosts[lane]);
        for (u32 dword = 0; 4 * dword < bytes; ++dword) {
            const u32 value = element[dword][lane];
            std::memcpy(host + 4 * dword, &value, std::min(bytes, 4U));
        }
    }
}

void writeAll(const Addresses& hosts, const Element& element, u32 bytes) {
    switch (bytes) {
    case 1: return writeAll<1>(hosts, element);
    case 2: return writeAll<2>(hosts, element);
    case 4: return writeAll<4>(hosts, element);
    case 8: return writeAll<8>(hosts, element);
    case 12: return writeAll<12>(hosts, element);
    default: return writeAll<16>(hosts, element);
    }
}

} // namespace

u8* LaneMemory::locate(u64 address, u32 bytes, Access access) {
    if (!region || !region->contains(address, bytes)) region = memory.find(address, access);
    return region && region->contains(address, bytes) && region->allows(access) ? region->at(address) : nullptr;
}

bool LaneMemory::locateAll(Mask lanes, const Addresses& addresses, u32 bytes, Access access, u8* spare,
                           Addresses& hosts) {
    if (listener || !any(lanes)) return false;
    u32 leader = 0;
    while (lanes[leader] == 0) ++leader;
    if (!locate(addresses[leader], bytes, access)) return false;
    const u64 base = region->base, last = region->size - bytes;
    const auto start = reinterpret_cast<u64>(region->host), unused = reinterpret_cast<u64>(spare);
    u64 strays = 0;
    for (u32 lane = 0; lane < vectorLanes; ++lane) {
        const auto taken = static_cast<u64>(i64{lanes[lane]});
        const u64 offset = addresses[lane] - base;
        strays |= (offset | (last - offset)) & taken; // no region has 2^63 bytes
        hosts[lane] = ((start + offset) & taken) | (unused & ~taken);
    }
    return strays >> 63 == 0;
}

Element LaneMemory::read(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes) {
    std::array<u8, 16> zeros{};
    if (Addresses hosts; locateAll(lanes, addresses, bytes, Access::Read, zeros.data(), hosts)) {
        ++reads;
        return readAll(opaque(hosts), bytes);
    }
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
    ++reads;
    Element element{};
    for (u32 dword = 0; 4 * dword < bytes; ++dword)
        element[dword] = eachLane<Bits>([&](u32 lane) { return loaded[lane][dword]; });
    return element;
}

void LaneMemory::write(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes, const Element& element) {
    std::array<u8, 16> discarded;
    if (Addresses hosts; !fault && locateAll(lanes, addresses, bytes, Access::Write, discarded.data(), hosts))
        return writeAll(opaque(hosts), element, bytes);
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
