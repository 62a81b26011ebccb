// Finds the code of a kernel that the guest has loaded itself, of which only the entry is known.
#pragma once

#include "RdnaAbi/Queues/PacketMemory.hpp"
#include "RdnaDecoder/RdnaTarget.hpp"

namespace wavelift {

struct GuestCode {
    /// How far from the entry the code may reach, each way.
    static constexpr u64 maxReach = 16 << 20;

    /// What branches reach from the entry. If the code also jumps through registers, then everything around it, as
    /// far as a gap of zeros or unmapped memory. Stalls if the entry is not mapped.
    static GuestCode find(const PacketMemory& memory, const RdnaTarget& target, u32 waveSize, u64 entry);
    /// Whether guest memory still holds it.
    bool isCurrent(const PacketMemory& memory) const;

    u64 address = 0;
    std::vector<u8> bytes;
    bool isCutShort = false; // by unmapped memory, so there may be more of it next time
};

} // namespace wavelift
