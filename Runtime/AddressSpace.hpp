// The guest's 64-bit memory map.
#pragma once

#include "Runtime/HostBuffer.hpp"

#include <map>
#include <shared_mutex>
#include <vector>

namespace wavelift {

enum class Access { Read, Write };

struct Region {
    u64 base = 0;
    u64 size = 0;
    u8* host = nullptr;
    bool writable = false;

    bool contains(u64 address, u64 bytes) const { return address - base < size && bytes <= size - (address - base); }
    bool allows(Access access) const { return writable || access == Access::Read; }
    u8* at(u64 address) const { return host + (address - base); }
};

/// Thread-safe. Changing the map waits for running dispatches, so they never see a region vanish.
class AddressSpace {
public:
    /// Addresses from here up belong to the runtime (see Workgroup.hpp) and cannot be mapped.
    static constexpr u64 limit = 0xff00'0000'0000;
    static constexpr u64 maxAllocation = u64{1} << 38;

    /// Zeroed memory at a free, 4 KiB-aligned guest address, with unmapped space on both sides.
    /// The host may always write it; `writable` is about the guest.
    Region allocate(u64 size, bool writable = true);
    /// Borrows host memory until it is unmapped. Fails if the range overlaps a region.
    void map(const Region& region);
    /// Removes the region that starts at `base`, and frees it if it is ours.
    void unmap(u64 base);

    /// While this is held, the map stays as it is. The look-ups below need it if another thread may change the map.
    std::shared_lock<std::shared_mutex> hold() const { return std::shared_lock(mutex); }
    const Region* find(u64 address) const;
    /// The region that starts nearest at or below `address`, for explaining a fault.
    const Region* findBelow(u64 address) const;
    /// In ascending order.
    std::vector<Region> regions() const;

private:
    struct Mapping {
        Region region;
        HostBuffer owned;
    };

    const Region* lastOverlapping(u64 base, u64 size) const;

    std::map<u64, Mapping> mappings;
    u64 nextAllocation = u64{1} << 32;
    mutable std::shared_mutex mutex;
};

} // namespace wavelift
