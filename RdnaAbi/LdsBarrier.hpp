// A barrier that is a 64-bit cell of LDS (CDNA5 manual, 11.2.2): the pending count in the low `width` bits, the phase
// in the rest of that dword, and the count to reload in bits 47:32.
#pragma once

#include "Runtime/Engine.hpp"

namespace wavelift {

/// The launch's, from RdnaConstants::ldsBarrierWidth.
u32 ldsBarrierWidthOf(std::span<const u8> constants);

/// The cell after one subtraction and at most one reload. The borrow moves the phase.
constexpr u64 arriveAtCell(u64 cell, u32 arrivals, u32 width) {
    const u32 pending = lowBits(width);
    u32 state = static_cast<u32>(cell) - arrivals;
    if (bitField(state, width - 1, 1) != 0) state = (state & ~pending) | (bitField(cell, 32, 16) & pending);
    return (cell & ~lowBits(32)) | state;
}

/// Gives the cell as it was. The address is rounded down to a cell; one outside the LDS gives 0 and changes nothing.
u64 arriveAtLdsBarrier(const Workgroup& group, u32 address, u32 arrivals, u32 width);

} // namespace wavelift
