#include "Runtime/Workspace.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift {

Workspace::Workspace(const AddressSpace& space, Engine& engine, const Dispatch& first, u8* shared, bool isKept)
    : dispatch(first), space(space), engine(engine),
      constants(isKept ? HostBuffer(first.constants.size()) : HostBuffer()),
      ownShared(shared ? HostBuffer() : HostBuffer(sharedWindowBytes)), shared(shared ? shared : ownShared.data()) {}

bool Workspace::suits(const Dispatch& next) const {
    const auto shapeOf = [](const Dispatch& of) {
        return std::tie(of.groupSize, of.laneCount, of.entryPc, of.ldsBytes, of.scratchBytesPerLane,
                        of.constantsAddress, of.clusterSize, of.namedBarriers);
    };
    return shapeOf(next) == shapeOf(dispatch) && next.constants.size() == dispatch.constants.size();
}

void Workspace::prepare(const Dispatch& next, u32 threads) {
    dispatch = next;
    if (constants.data()) {
        std::ranges::copy(next.constants, constants.data());
        dispatch.constants = {constants.data(), constants.size()};
    }
    bool isSharedUsed = false;
    for (const auto& seat : seats)
        if (seat->scheduler)
            seat->scheduler->forEachWorkgroup(
                [&](const Workgroup& group) { isSharedUsed |= group.memory->hasReachedShared(); });
    if (isSharedUsed) std::memset(shared, 0, sharedWindowBytes);
    while (seats.size() < threads) seats.push_back(std::make_unique<Seat>());
}

ClusterScheduler& Workspace::sit(u32 number, Scheduler::StopCheck shouldStop) {
    Seat& seat = *seats[number];
    seat.shouldStop = std::move(shouldStop);
    if (!seat.scheduler || !seat.scheduler->restart())
        seat.scheduler.emplace(space, engine, dispatch, shared, [&seat] { return seat.shouldStop(); });
    return *seat.scheduler;
}

u64 Workspace::bytes() const {
    constexpr u64 bytesPerWave = 64 << 10, bytesPerRunner = 32 << 10;
    const u64 perWave = bytesPerWave + u64{dispatch.laneCount} * dispatch.scratchBytesPerLane;
    const u64 perGroup = bytesPerRunner + dispatch.ldsBytes + dispatch.wavesPerGroup() * perWave;
    return constants.size() + ownShared.size() + seats.size() * dispatch.groupsPerCluster() * perGroup;
}

} // namespace wavelift
