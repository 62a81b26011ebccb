// Guest memory as a queue's packet reaches it. A packet finds all that it needs before it changes anything.
#pragma once

#include "Runtime/AddressSpace.hpp"

#include <atomic>
#include <span>
#include <string>

namespace wavelift {

/// Thrown by a packet that cannot run yet. It has had no effect.
struct QueueStall {
    enum class Kind : u8 { Waiting, Unmapped };

    Kind kind = Kind::Waiting;
    u64 address = 0; // that must change, or be mapped
    std::string reason;
};

/// What it hands out stays valid while it lives. `what` names a range in messages.
class PacketMemory {
public:
    using Pieces = std::vector<std::span<u8>>;

    explicit PacketMemory(const AddressSpace& space) : space(space), visitor(space) {}

    /// As much of the range's start as allows the access.
    Pieces reachable(u64 address, u64 size, Access access) const;
    /// All of it, or a stall.
    Pieces reach(u64 address, u64 size, Access access, std::string_view what) const;
    /// Stalls without the first `needed` bytes, and gives up to `wanted`.
    std::vector<u8> read(u64 address, u64 needed, u64 wanted, std::string_view what) const;

    /// A value that other threads may be reading or writing. Fails if it is misaligned.
    template <class T>
    std::atomic_ref<T> cell(u64 address, Access access, std::string_view what) const {
        return std::atomic_ref<T>(*reinterpret_cast<T*>(locate(address, sizeof(T), access, what)));
    }

private:
    /// Null unless a region there allows the access.
    const Region* regionAt(u64 address, Access access) const;
    u8* locate(u64 address, u32 size, Access access, std::string_view what) const;

    const AddressSpace& space;
    AddressSpace::Visitor visitor;
    mutable const Region* recent = nullptr;
};

} // namespace wavelift
