// The guest's 64-bit memory map.
#pragma once

#include "Runtime/HostBuffer.hpp"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <thread>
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

/// Thread-safe, also while dispatches run. Their threads are Visitors, which keep pointers to regions without a lock.
/// So a region that is removed stays alive until every visitor has caught up with the removal.
class AddressSpace {
public:
    /// Addresses from here up belong to the runtime (see Workgroup.hpp) and cannot be mapped.
    static constexpr u64 limit = 0xff00'0000'0000;
    static constexpr u64 maxAllocation = u64{1} << 38;
    /// Allocations stay below where hosts put heaps and mappings, which embedders map at the same address.
    static constexpr u64 usualOwnStart = u64{1} << 32, usualOwnEnd = u64{1} << 46;

    class Visitor;

    /// Where `allocate` finds its addresses. Set this and `onUnmapped` before any other use.
    void setOwnAddresses(u64 start, u64 end);
    /// May map the address that a guest has reached. It is called by one thread at a time, in the default
    /// floating-point state, and must not throw.
    std::function<void(u64 address, Access access)> onUnmapped;

    /// Zeroed memory at a free, 4 KiB-aligned guest address, with unmapped space on both sides.
    /// The host may always write it; `writable` is about the guest.
    Region allocate(u64 size, bool writable = true);
    /// Like `allocate`, for adjacent regions of `owner`'s memory whose bases are given as offsets. Returns the address
    /// of offset 0.
    u64 place(u64 size, std::vector<Region> pieces, const std::shared_ptr<void>& owner);
    /// Without an `owner`, which keeps the memory alive, it is only borrowed. Fails if the range overlaps a region.
    void map(const Region& region, std::shared_ptr<void> owner = {});
    /// Removes the region that starts at `base`. For borrowed memory, waits until no visitor can touch it.
    void unmap(u64 base);
    /// Likewise for all borrowed memory in a range.
    void unmapRange(u64 base, u64 size);

    /// While this is held, the map stays as it is. The look-ups below need it if another thread may change the map.
    std::shared_lock<std::shared_mutex> hold() const { return std::shared_lock(mutex); }
    const Region* find(u64 address) const;
    /// The region that starts nearest at or below `address`, for explaining a fault.
    const Region* findBelow(u64 address) const;
    /// In ascending order.
    std::vector<Region> regions() const;

    /// A visitor's look-up, which asks `onUnmapped` if it must.
    const Region* reach(u64 address, Access access) const;
    /// Rises with each removal. What was reached at one version must be forgotten at the next.
    u64 version() const { return removals.load(std::memory_order_acquire); }

private:
    struct Mapping {
        Region region;
        std::shared_ptr<void> owner;
    };
    using Mappings = std::map<u64, Mapping>;
    struct Removed {
        u64 version;
        Mappings::node_type mapping;
    };

    const Region* lastOverlapping(u64 base, u64 size) const;
    u64 takeFreeRange(u64 size);
    void refuseInsideDispatch() const;
    /// Returns the version at which they are gone.
    u64 retire(Mappings::iterator first, Mappings::iterator end);
    void awaitVisitors(u64 wanted) const;
    /// With `visitorsMutex` held.
    void freeUnreachable() const;

    mutable std::shared_mutex mutex;
    Mappings mappings;
    u64 ownStart = usualOwnStart;
    u64 ownEnd = usualOwnEnd;
    u64 nextAllocation = usualOwnStart;
    mutable std::recursive_mutex callbackMutex;

    alignas(64) std::atomic<u64> removals = 0;
    alignas(64) mutable std::mutex visitorsMutex; // guards the rest
    mutable std::vector<const Visitor*> visitors;
    mutable std::vector<Removed> removed; // by version
    mutable std::condition_variable freed;
};

/// A thread that runs guest code.
class AddressSpace::Visitor {
public:
    explicit Visitor(const AddressSpace& space);
    Visitor(const Visitor&) = delete;
    Visitor& operator=(const Visitor&) = delete;
    ~Visitor();

    /// Promises that the thread will compare the space's version before it next uses a region that it remembers.
    void catchUp() {
        if (space.version() != version) [[unlikely]]
            acknowledge();
    }

private:
    friend AddressSpace;
    void acknowledge();

    const AddressSpace& space;
    const std::thread::id thread;
    u64 version = 0;
};

} // namespace wavelift
