#include "Runtime/Workgroup.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace wavelift {

const Region* WorkgroupMemory::find(u64 address, Access access) const {
    if (address < AddressSpace::limit) {
        if (const u64 now = version(); std::exchange(recentVersion, now) != now) recent = {};
        constexpr u64 golden = 0x9e37'79b9'7f4a'7c15;
        const Region*& region = recent[(address >> 16) * golden >> 58];
        if (!region || !region->contains(address, 1)) region = space->reach(address, access);
        return region;
    }
    reachedShared |= address - sharedWindow < sharedWindowBytes;
    for (const Region& window : windows)
        if (window.contains(address, 1)) return &window;
    return nullptr;
}

u8* WorkgroupMemory::pointer(u64 address, u64 size, Access access) const {
    const Region* region = find(address, access);
    return region && region->allows(access) && region->contains(address, size) ? region->at(address) : nullptr;
}

// Returns how many leading bytes were in reach.
template <class Copy>
u32 WorkgroupMemory::forEachPiece(u64 address, u32 size, Access access, Copy copy) const {
    u32 done = 0;
    while (done < size) {
        const Region* region = find(address + done, access);
        if (!region || !region->allows(access)) break;
        const auto piece = static_cast<u32>(std::min<u64>(size - done, region->base + region->size - address - done));
        copy(region->at(address + done), done, piece);
        done += piece;
    }
    return done;
}

bool WorkgroupMemory::read(u64 address, void* out, u32 size) const {
    return size == forEachPiece(address, size, Access::Read, [out](const u8* host, u32 offset, u32 piece) {
               std::memcpy(static_cast<u8*>(out) + offset, host, piece);
           });
}

bool WorkgroupMemory::write(u64 address, const void* in, u32 size) const {
    return size == forEachPiece(address, size, Access::Write, [in](u8* host, u32 offset, u32 piece) {
               std::memcpy(host, static_cast<const u8*>(in) + offset, piece);
           });
}

bool WorkgroupMemory::readPadded(u64 address, void* out, u32 size) const {
    std::memset(out, 0, size);
    if (read(address, out, size)) return true;
    const u32 reached = forEachPiece(address, size, Access::Read, [](const u8*, u32, u32) {});
    return reached > 0 && address + size <= alignUp(address + reached, std::bit_ceil(size));
}

} // namespace wavelift
