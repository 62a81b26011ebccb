#include "Analysis/Profile/AccessCounter.hpp"

#include <utility>

namespace wavelift::analysis {

void AccessCounter::note(const MemoryAccess& access) {
    const size_t index = static_cast<size_t>(access.space) * accessKindNames.size() + static_cast<size_t>(access.kind);
    present |= 1U << index;
    parts[index].lanes |= access.lanes;
    parts[index].bytes += u64{access.bytes} * std::popcount(access.lanes);
    if (access.space == MemorySpace::Global || access.space == MemorySpace::Scratch) lines.add(access);
    if (access.space != MemorySpace::Lds) return;
    const BankCycles cycles = bankCyclesOf(access, laneCount, ldsBanks);
    banks.ideal += cycles.ideal;
    banks.conflicts += cycles.conflicts;
}

AccessCounter::Cost AccessCounter::finish(InstructionCounts& counts, bool isScalar) {
    const u32 lineCount = lines.take();
    const BankCycles cycles = std::exchange(banks, {});
    forEachBit(std::exchange(present, 0), [&](u32 index) {
        const Part part = std::exchange(parts[index], {});
        const auto route = isScalar ? Route::Scalar : static_cast<Route>(index / accessKindNames.size());
        const u32 lanes = std::popcount(part.lanes);
        Traffic& traffic = profile.traffic[static_cast<size_t>(route)][index % accessKindNames.size()];
        ++traffic.instructions;
        traffic.lanes += lanes;
        traffic.bytes += part.bytes;
        counts.bytes += part.bytes;
        if (route == Route::Global) {
            profile.globalLanes.add(lanes);
            profile.cacheLines.add(lineCount);
        } else if (route == Route::Lds) {
            profile.ldsLanes.add(lanes);
            profile.bankConflicts.add(cycles.conflicts);
        }
    });
    if (isScalar) return {};
    counts.cacheLines += lineCount;
    counts.bankConflicts += cycles.conflicts;
    return {lineCount, cycles};
}

} // namespace wavelift::analysis
