#include "RdnaAbi/LdsBarrier.hpp"

#include "RdnaAbi/RdnaConstants.hpp"

#include <cstring>

namespace wavelift {

u32 ldsBarrierWidthOf(std::span<const u8> constants) { return constants[RdnaConstants::ldsBarrierWidth]; }

u64 arriveAtLdsBarrier(const Workgroup& group, u32 address, u32 arrivals, u32 width) {
    u64 cell = 0;
    address -= address % sizeof cell;
    if (address + sizeof cell > group.ldsBytes) return 0;
    std::memcpy(&cell, group.lds + address, sizeof cell);
    const u64 changed = arriveAtCell(cell, arrivals, width);
    std::memcpy(group.lds + address, &changed, sizeof changed);
    return cell;
}

} // namespace wavelift
