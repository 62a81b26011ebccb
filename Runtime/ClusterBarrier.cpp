#include "Runtime/ClusterBarrier.hpp"

#include <bit>

namespace wavelift {

void ClusterBarrier::reset() {
    for (Member& member : members) member.wakeups = {};
    live = lowBits(members.size());
    signalled = 0;
}

std::optional<u32> ClusterBarrier::serve(u32 rank, u32 wave, BarrierOp op) {
    if (op == BarrierOp::State) return BarrierStatus::of(std::popcount(live), std::popcount(signalled));
    if (op == BarrierOp::Wait) members[rank].wakeups.wait(*members[rank].group, wave);
    if (op != BarrierOp::Signal) return std::nullopt;
    const bool isFirst = signalled == 0;
    signalled |= 1U << rank;
    completeIfDue();
    return isFirst ? 1 : 0;
}

void ClusterBarrier::retire(u32 rank) {
    live &= ~(1U << rank);
    completeIfDue();
}

void ClusterBarrier::completeIfDue() {
    if (signalled == 0 || (live & ~signalled) != 0) return;
    signalled = 0;
    for (auto& [group, wakeups] : members)
        for (u32 wave = 0; wave < group->waveCount; ++wave) wakeups.wake(*group, wave);
}

} // namespace wavelift
