// A workgroup's named barriers. Each counts signals, whoever sends them, and tells the waves that have joined it.
#pragma once

#include "Runtime/BarrierRequest.hpp"
#include "Runtime/Workgroup.hpp"

#include <optional>

namespace wavelift {

/// Wakes the waves that wait for something. A wave that is not waiting yet passes its next wait at once.
class Wakeups {
public:
    void wait(Workgroup& group, u32 wave);
    void wake(Workgroup& group, u32 wave);
    void forget(u32 wave) { states[wave] = State::Idle; }

private:
    enum class State : u8 { Idle, Waiting, Woken };

    std::array<State, maxWavesPerWorkgroup> states{};
};

class NamedBarriers {
public:
    NamedBarriers(Workgroup& group, u32 count) : group(group), count(count) {}

    /// Absent if the request did nothing. The wave is Ready, and a Wait may block it.
    std::optional<u32> serve(u32 wave, BarrierOp op, u32 number, u32 members);

private:
    struct Barrier {
        u32 members = 0;
        u32 signals = 0;
    };

    void completeIfDue(u32 number);

    Workgroup& group;
    u32 count;
    std::array<Barrier, maxNamedBarriers + 1> barriers{};
    std::array<u8, maxWavesPerWorkgroup> joined{};
    Wakeups wakeups;
};

} // namespace wavelift
