// What an access's addresses cost: cache lines, and cycles of the LDS's banks.
#pragma once

#include "Analysis/Profile/GpuModel.hpp"

namespace wavelift::analysis {

struct BankCycles {
    u32 ideal = 0;     // one for each pass
    u32 conflicts = 0; // on top of that
};

/// A pass serves as many lanes as could fill each bank once. Lanes that load or store the same dword share a cycle.
BankCycles bankCyclesOf(const MemoryAccess& access, u32 laneCount, u32 banks);

/// Counts the distinct cache lines of one instruction, which may make several accesses.
class LineCounter {
public:
    LineCounter(u32 lineBytes, u32 laneCount) : shift(std::countr_zero(lineBytes)), laneCount(laneCount) {}

    void add(const MemoryAccess& access);
    /// Starts afresh for the next instruction.
    u32 take();

private:
    static constexpr u32 capacity = 1024;

    void insert(u64 line);

    u32 shift;
    u32 laneCount;
    u32 count = 0;
    u64 generation = 1;
    /// An open hash set. Past half its capacity, every line counts as new.
    std::array<u64, capacity> lines{};
    std::array<u64, capacity> generations{};
};

} // namespace wavelift::analysis
