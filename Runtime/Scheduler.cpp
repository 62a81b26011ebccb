#include "Runtime/Scheduler.hpp"

#include "Runtime/Messages.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace wavelift {
namespace {

constexpr u32 bit(WaveStatus status) { return 1U << static_cast<u32>(status); }

} // namespace

Scheduler::Scheduler(const AddressSpace& space, Engine& engine, const Dispatch& dispatch, u8* shared,
                     StopCheck shouldStop)
    : dispatch(dispatch), shouldStop(std::move(shouldStop)), lds(dispatch.ldsBytes + 2 * Workgroup::ldsMargin),
      scratch(dispatch.wavesPerGroup(), u64{dispatch.laneCount} * dispatch.scratchBytesPerLane),
      memory(space,
             {Region{ldsWindow, dispatch.ldsBytes, lds.data() + Workgroup::ldsMargin, true},
              Region{scratchWindow, scratch.size(), scratch.data(), true},
              Region{sharedWindow, sharedWindowBytes, shared, true},
              Region{constantsWindow, dispatch.constants.size(), const_cast<u8*>(dispatch.constants.data()), false}}) {
    group.ldsBytes = dispatch.ldsBytes;
    group.lds = lds.data() + Workgroup::ldsMargin;
    group.scratch = scratch.data();
    group.memory = &memory;
    runner = engine.createRunner(dispatch, group);
}

void Scheduler::reset(const Dim3& id) {
    if (group.waveCount != 0) {
        if (group.ldsBytes != 0) std::memset(group.lds, 0, group.ldsBytes);
        if (scratch.size() != 0) scratch.clear();
    }
    // Element by element: a wider read of what was just written would wait for the last workgroup's stores to drain.
    u32 items = 1;
    group.isWhole = true;
    for (unsigned axis = 0; axis < 3; ++axis) {
        const u32 full = dispatch.groupSize[axis];
        group.id[axis] = group.clusterId[axis] = id[axis];
        group.size[axis] = std::min(full, dispatch.globalSize[axis] - id[axis] * full);
        items *= group.size[axis];
        group.isWhole &= group.size[axis] == full;
    }
    group.waveCount = (items + dispatch.laneCount - 1) >> std::countr_zero(dispatch.laneCount);
    for (u32 wave = 0; wave < group.waveCount; ++wave) group.waves[wave].status = WaveStatus::Ready;
    barrier.reset();
    named.reset();
    messagesSent = 0;
    if (dispatch.stage) dispatch.stage->begin(group, port);
    group.port = dispatch.stage ? port.get() : nullptr;
}

u32 Scheduler::statusesSeen() const {
    u32 seen = 0;
    for (u32 wave = 0; wave < group.waveCount; ++wave) seen |= bit(group.waves[wave].status);
    return seen;
}

u32 Scheduler::countOf(WaveStatus status) const {
    return std::ranges::count(std::span(group.waves.data(), group.waveCount), status, &WaveControl::status);
}

bool Scheduler::releasePlainBarrier(u32 statuses) {
    if (barrier || (statuses & ~bit(WaveStatus::Done)) != bit(WaveStatus::Barrier)) return false;
    for (u32 wave = 0; wave < group.waveCount; ++wave)
        if (group.waves[wave].status == WaveStatus::Barrier) group.waves[wave].status = WaveStatus::Ready;
    return true;
}

std::optional<Fault> Scheduler::run(const Dim3& id) {
    reset(id);
    runner->start();
    while (true) {
        runner->runRound();
        const u32 seen = statusesSeen();
        if (seen == bit(WaveStatus::Done)) return std::nullopt;
        if (releasePlainBarrier(seen)) continue;
        if (auto fault = resolveRound()) return fault;
        if (!hasReadyWave()) return deadlock();
    }
}

void Scheduler::joinCluster(ClusterBarrier& barrier, u32 rank) {
    const auto [x, y, z] = dispatch.clusterSize;
    group.idInCluster = {rank % x, rank / x % y, rank / x / y};
    group.rank = rank;
    group.clusterRanks = lowBits(x * y * z);
    cluster = &barrier;
    barrier.add(group);
}

void Scheduler::startInCluster(const Dim3& clusterId) {
    Dim3 id = group.idInCluster;
    for (unsigned axis = 0; axis < 3; ++axis) id[axis] += clusterId[axis] * dispatch.clusterSize[axis];
    reset(id);
    group.clusterId = clusterId;
    runner->start();
}

std::optional<Fault> Scheduler::takeTurn() {
    while (true) {
        runner->runRound();
        const u32 seen = statusesSeen();
        if (releasePlainBarrier(seen)) continue;
        if (auto fault = resolveRound()) return fault;
        if ((seen & bit(WaveStatus::Yielded)) != 0 || !hasReadyWave()) return std::nullopt;
    }
}

void Scheduler::serveRequest(u32 wave) {
    WaveControl& control = group.waves[wave];
    const auto op = static_cast<BarrierOp>(control.messageCode);
    const u32 request = control.messagePayload;
    const auto number = static_cast<i8>(request);
    control.status = WaveStatus::Ready;
    control.lane = 0;

    // A lone wave is not a workgroup to the hardware, and gets no named barriers.
    const u32 namedCount = group.waveCount > 1 ? dispatch.namedBarriers : 0;
    std::optional<u32> answer;
    if (number >= 0) {
        if (!named) named.emplace(group, namedCount);
        answer = named->serve(wave, op, number,
                              bitField(request, BarrierRequest::membersShift, BarrierRequest::membersBits));
    } else if (number == BarrierRequest::cluster && cluster != nullptr) {
        answer = cluster->serve(group.rank, wave, op);
    } else if (number == BarrierRequest::workgroup && op == BarrierOp::State) {
        answer = BarrierStatus::of(group.waveCount - countOf(WaveStatus::Done), barrier->arrivals);
    }
    control.result = answer.value_or(op == BarrierOp::Signal ? bitField(request, BarrierRequest::fallbackBit, 1) : 0);
    if (op == BarrierOp::State) control.result |= namedCount / 4 << BarrierStatus::namedCountShift;
}

void Scheduler::arrive(u32 wave) {
    group.waves[wave].result = barrier->arrivals == 0 ? 1 : 0;
    if (!std::exchange(barrier->arrived[wave], true)) ++barrier->arrivals;
}

bool Scheduler::deliverMessage(u32 wave) {
    const WaveControl& control = group.waves[wave];
    const Message message{group, wave, messagesSent++, control.pc, control.messageCode, control.messagePayload};
    return dispatch.messages == nullptr || !dispatch.messages->handle(message).stops;
}

std::optional<Fault> Scheduler::resolveRound() {
    const std::span waves(group.waves.data(), group.waveCount);
    if (const auto faulted = std::ranges::find(waves, WaveStatus::Faulted, &WaveControl::status);
        faulted != waves.end()) {
        group.fault.workgroup = group.id;
        group.fault.wave = faulted - waves.begin();
        return group.fault;
    }

    if (!barrier) barrier.emplace();
    bool complete = true;
    for (u32 index = 0; index < waves.size(); ++index) {
        WaveStatus& status = waves[index].status;
        if (status == WaveStatus::Yielded) {
            if (const auto kind = shouldStop()) return faultAt(index, *kind);
            status = WaveStatus::Ready;
        } else if (status == WaveStatus::Message) {
            waves[index].lane = 0;
            if (!deliverMessage(index)) return faultAt(index, FaultKind::Cancelled);
            status = WaveStatus::Ready;
        } else if (status == WaveStatus::Request) {
            serveRequest(index);
        } else if (status == WaveStatus::Signal) {
            arrive(index);
            status = WaveStatus::Ready;
        } else if (status == WaveStatus::Barrier) {
            arrive(index);
            barrier->released[index] = false;
            status = WaveStatus::Wait;
        }
        complete &= status == WaveStatus::Done || barrier->arrived[index];
    }
    if (complete) {
        barrier->arrivals = 0;
        barrier->arrived.fill(false);
        barrier->released.fill(true);
    }

    for (u32 index = 0; index < waves.size(); ++index) {
        WaveStatus& status = waves[index].status;
        // A lone wave has no barrier, so it never waits.
        if (status == WaveStatus::Wait && (std::exchange(barrier->released[index], false) || waves.size() == 1))
            status = WaveStatus::Ready;
    }
    return std::nullopt;
}

Fault Scheduler::deadlock() const {
    // Someone waits without having arrived at the workgroup's barrier, or waits for another barrier.
    const auto isToBlame = [this](u32 wave) {
        const WaveStatus status = group.waves[wave].status;
        return status == WaveStatus::Blocked || (status == WaveStatus::Wait && !barrier->arrived[wave]);
    };
    u32 stuck = 0;
    while (!isToBlame(stuck)) ++stuck;
    return faultAt(stuck, FaultKind::Deadlock);
}

Fault Scheduler::faultAt(u32 wave, FaultKind kind) const {
    return {
        .kind = kind, .pc = group.waves[wave].pc, .workgroup = group.id, .wave = wave, .lane = group.waves[wave].lane};
}

} // namespace wavelift
