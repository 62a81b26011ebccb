#include "Runtime/AddressSpace.hpp"

#include "Support/Error.hpp"

#include <algorithm>
#include <mutex>

namespace wavelift {
namespace {

// Wide enough that a runaway index faults instead of landing in the next buffer.
constexpr u64 guardBytes = 16 << 20;
constexpr u64 firstAllocation = u64{1} << 32;
// Allocations stay below where hosts put heaps and mappings, which embedders map at the same address.
constexpr u64 allocationLimit = u64{1} << 46;

} // namespace

Region AddressSpace::allocate(u64 size, bool writable) {
    if (size > maxAllocation)
        fail(ErrorCode::OverLimit, "a buffer of {} bytes is over the limit of {}", size, maxAllocation);
    HostBuffer memory(size);
    const std::unique_lock lock(mutex);
    // Addresses are handed out in rising order, so a stale pointer faults for as long as possible.
    for (u64 base : {nextAllocation, firstAllocation}) {
        while (base + size < allocationLimit) {
            const Region* taken = lastOverlapping(base - guardBytes, size + 2 * guardBytes);
            if (!taken) {
                const Region region{base, size, memory.data(), writable};
                mappings.emplace(base, Mapping{region, std::move(memory)});
                nextAllocation = alignUp(base + size + guardBytes, guardBytes);
                return region;
            }
            base = alignUp(taken->base + std::max<u64>(taken->size, 1) + guardBytes, guardBytes);
        }
    }
    fail(ErrorCode::OverLimit, "no free range of guest addresses holds {} bytes", size);
}

void AddressSpace::map(const Region& region) {
    if (region.size == 0 || !region.host) fail(ErrorCode::BadInput, "a mapping needs host memory and a size");
    if (region.base >= limit || region.size > limit - region.base)
        fail(ErrorCode::BadInput, "{} bytes at {:#x} pass the last guest address that can be mapped, {:#x}",
             region.size, region.base, limit - 1);
    const std::unique_lock lock(mutex);
    if (const Region* taken = lastOverlapping(region.base, region.size))
        fail(ErrorCode::BadInput, "{} bytes at {:#x} overlap the {} bytes mapped at {:#x}", region.size, region.base,
             taken->size, taken->base);
    mappings.emplace(region.base, Mapping{region, {}});
}

void AddressSpace::unmap(u64 base) {
    const std::unique_lock lock(mutex);
    if (mappings.erase(base) == 0) fail(ErrorCode::BadInput, "no region starts at {:#x}", base);
}

const Region* AddressSpace::findBelow(u64 address) const {
    const auto above = mappings.upper_bound(address);
    return above == mappings.begin() ? nullptr : &std::prev(above)->second.region;
}

const Region* AddressSpace::find(u64 address) const {
    const Region* region = findBelow(address);
    return region && region->contains(address, 1) ? region : nullptr;
}

std::vector<Region> AddressSpace::regions() const {
    std::vector<Region> all;
    all.reserve(mappings.size());
    for (const auto& [base, mapping] : mappings) all.push_back(mapping.region);
    return all;
}

// An empty allocation still owns its base address.
const Region* AddressSpace::lastOverlapping(u64 base, u64 size) const {
    const Region* region = findBelow(base + size - 1);
    return region && region->base + std::max<u64>(region->size, 1) > base ? region : nullptr;
}

} // namespace wavelift
