#include "Runtime/AddressSpace.hpp"

#include "Runtime/FloatState.hpp"
#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {
namespace {

// Wide enough that a runaway index faults instead of landing in the next buffer.
constexpr u64 guardBytes = 16 << 20;

void checkRange(u64 base, u64 size) {
    if (base >= AddressSpace::limit || size > AddressSpace::limit - base)
        fail(ErrorCode::BadInput, "{} bytes at {:#x} pass the last guest address that can be mapped, {:#x}", size, base,
             AddressSpace::limit - 1);
}

} // namespace

void AddressSpace::setOwnAddresses(u64 start, u64 end) {
    if (start >= end) fail(ErrorCode::BadInput, "the addresses from {:#x} to {:#x} are an empty range", start, end);
    checkRange(start, end - start);
    nextAllocation = ownStart = alignUp(std::max(start, guardBytes), guardBytes);
    ownEnd = end;
}

u64 AddressSpace::takeFreeRange(u64 size) {
    // Addresses are handed out in rising order, so a stale pointer faults for as long as possible.
    for (u64 base : {nextAllocation, ownStart}) {
        while (base + size <= ownEnd) {
            const Region* taken = lastOverlapping(base - guardBytes, size + 2 * guardBytes);
            if (!taken) {
                nextAllocation = alignUp(base + std::max<u64>(size, 1) + guardBytes, guardBytes);
                return base;
            }
            base = alignUp(taken->base + std::max<u64>(taken->size, 1) + guardBytes, guardBytes);
        }
    }
    fail(ErrorCode::OverLimit, "no free range of guest addresses holds {} bytes", size);
}

Region AddressSpace::allocate(u64 size, bool writable) {
    if (size > maxAllocation)
        fail(ErrorCode::OverLimit, "a buffer of {} bytes is over the limit of {}", size, maxAllocation);
    const auto memory = std::make_shared<HostBuffer>(size);
    Region region{0, size, memory->data(), writable};
    region.base = place(size, {region}, memory);
    return region;
}

u64 AddressSpace::place(u64 size, std::vector<Region> pieces, const std::shared_ptr<void>& owner) {
    const std::unique_lock lock(mutex);
    const u64 base = takeFreeRange(size);
    for (Region& piece : pieces) {
        piece.base += base;
        mappings.emplace(piece.base, Mapping{piece, owner});
    }
    return base;
}

void AddressSpace::map(const Region& region, std::shared_ptr<void> owner) {
    if (region.size == 0 || !region.host) fail(ErrorCode::BadInput, "a mapping needs host memory and a size");
    checkRange(region.base, region.size);
    const std::unique_lock lock(mutex);
    if (const Region* taken = lastOverlapping(region.base, region.size))
        fail(ErrorCode::BadInput, "{} bytes at {:#x} overlap the {} bytes mapped at {:#x}", region.size, region.base,
             taken->size, taken->base);
    mappings.emplace(region.base, Mapping{region, std::move(owner)});
}

void AddressSpace::unmap(u64 base) {
    std::unique_lock lock(mutex);
    const auto found = mappings.find(base);
    if (found == mappings.end()) fail(ErrorCode::BadInput, "no region starts at {:#x}", base);
    const bool isBorrowed = !found->second.owner;
    if (isBorrowed) refuseInsideDispatch();
    const u64 goneAt = retire(found, std::next(found));
    lock.unlock();
    if (isBorrowed) awaitVisitors(goneAt);
}

void AddressSpace::unmapRange(u64 base, u64 size) {
    checkRange(base, size);
    refuseInsideDispatch();
    if (size == 0) return;
    std::unique_lock lock(mutex);
    const u64 end = base + size;
    const Region* straddling = find(base);
    const auto first = mappings.lower_bound(straddling ? straddling->base : base), last = mappings.lower_bound(end);
    Mappings rest;
    for (auto each = first; each != last; ++each) {
        const auto& [region, owner] = each->second;
        if (owner)
            fail(ErrorCode::BadInput, "{} bytes at {:#x} overlap the allocation or module at {:#x}", size, base,
                 region.base);
        if (region.base < base)
            rest[region.base].region = {region.base, base - region.base, region.host, region.writable};
        if (const u64 regionEnd = region.base + region.size; regionEnd > end)
            rest[end].region = {end, regionEnd - end, region.at(end), region.writable};
    }
    // With nothing to remove, another thread may just have removed it, and still be waiting.
    const u64 goneAt = first != last ? retire(first, last) : version();
    mappings.merge(rest);
    lock.unlock();
    awaitVisitors(goneAt);
}

void AddressSpace::refuseInsideDispatch() const {
    const std::lock_guard lock(visitorsMutex);
    if (std::ranges::count(visitors, std::this_thread::get_id(), &Visitor::thread) != 0)
        fail(ErrorCode::BadInput, "memory cannot be unmapped from a callback, whose wave may be using it");
}

u64 AddressSpace::retire(Mappings::iterator first, Mappings::iterator end) {
    const std::lock_guard lock(visitorsMutex);
    const u64 goneAt = version() + 1;
    while (first != end) {
        Removed& entry = removed.emplace_back(Removed{goneAt});
        entry.mapping = mappings.extract(first++);
    }
    removals.store(goneAt, std::memory_order_release);
    freeUnreachable();
    return goneAt;
}

void AddressSpace::awaitVisitors(u64 wanted) const {
    std::unique_lock lock(visitorsMutex);
    freed.wait(lock, [&] { return removed.empty() || removed.front().version > wanted; });
}

void AddressSpace::freeUnreachable() const {
    if (removed.empty()) return;
    u64 oldest = version();
    for (const Visitor* visitor : visitors) oldest = std::min(oldest, visitor->version);
    removed.erase(removed.begin(), std::ranges::upper_bound(removed, oldest, {}, &Removed::version));
    freed.notify_all();
}

const Region* AddressSpace::reach(u64 address, Access access) const {
    const auto lookUp = [&] {
        const auto held = hold();
        return find(address);
    };
    const Region* region = lookUp();
    if (region || !onUnmapped) return region;
    const std::lock_guard lock(callbackMutex);
    if (const Region* justMapped = lookUp()) return justMapped;
    const DefaultFloatState floatState;
    onUnmapped(address, access);
    return lookUp();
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

AddressSpace::Visitor::Visitor(const AddressSpace& space) : space(space), thread(std::this_thread::get_id()) {
    const std::lock_guard lock(space.visitorsMutex);
    version = space.version();
    space.visitors.push_back(this);
}

AddressSpace::Visitor::~Visitor() {
    const std::lock_guard lock(space.visitorsMutex);
    std::erase(space.visitors, this);
    space.freeUnreachable();
}

void AddressSpace::Visitor::acknowledge() {
    const std::lock_guard lock(space.visitorsMutex);
    version = space.version();
    space.freeUnreachable();
}

} // namespace wavelift
