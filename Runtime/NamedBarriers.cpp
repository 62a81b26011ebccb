#include "Runtime/NamedBarriers.hpp"

#include <utility>

namespace wavelift {

void Wakeups::wait(Workgroup& group, u32 wave) {
    if (states[wave] == State::Woken) return forget(wave);
    states[wave] = State::Waiting;
    group.waves[wave].status = WaveStatus::Blocked;
}

void Wakeups::wake(Workgroup& group, u32 wave) {
    if (std::exchange(states[wave], State::Woken) != State::Waiting) return;
    forget(wave);
    group.waves[wave].status = WaveStatus::Ready;
}

std::optional<u32> NamedBarriers::serve(u32 wave, BarrierOp op, u32 number, u32 members) {
    if (op == BarrierOp::Wait || op == BarrierOp::Leave) number = joined[wave];
    if (number > count || (number == 0 && op != BarrierOp::Join)) return std::nullopt;
    Barrier& barrier = barriers[number];
    if ((op == BarrierOp::Signal || op == BarrierOp::Init) && members != 0) barrier.members = members;

    bool answer = false;
    switch (op) {
    case BarrierOp::Signal:
        answer = barrier.signals == 0;
        barrier.signals = (barrier.signals + 1) & lowBits(BarrierRequest::membersBits);
        completeIfDue(number);
        break;
    case BarrierOp::Wait: wakeups.wait(group, wave); break;
    case BarrierOp::Init: barrier.signals = 0; break;
    case BarrierOp::Join:
        if (std::exchange(joined[wave], number) != number) wakeups.forget(wave);
        break;
    case BarrierOp::Leave:
        joined[wave] = 0;
        wakeups.forget(wave);
        barrier.members = (barrier.members - 1) & lowBits(BarrierRequest::membersBits);
        answer = barrier.members == 0;
        completeIfDue(number);
        break;
    case BarrierOp::State: return BarrierStatus::of(barrier.members, barrier.signals);
    }
    return answer ? 1 : 0;
}

void NamedBarriers::completeIfDue(u32 number) {
    Barrier& barrier = barriers[number];
    if (barrier.members == 0 || barrier.signals < barrier.members) return;
    barrier.signals = 0;
    for (u32 wave = 0; wave < group.waveCount; ++wave)
        if (joined[wave] == number) wakeups.wake(group, wave);
}

} // namespace wavelift
