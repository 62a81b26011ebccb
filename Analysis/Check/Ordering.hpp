// Which accesses the hardware is sure to make before which.
//
// Time counts the launch's memory instructions in the order that the interpreter runs them. A workgroup's barrier is
// followed exactly: it orders what a wave had waited for when it arrived. An atomic or any other barrier
// orders all that came before it in its scope, whoever did it. That can miss a race, but needs no clock for each wave
// of the grid.
#pragma once

#include "Analysis/Check/CheckedWave.hpp"

namespace wavelift::analysis {

/// One instruction's access to one space.
struct AccessEvent {
    enum Kind : u8 { Load, Store, Atomic, Sync };

    u64 time = 0;
    const CheckedInstruction* instruction = nullptr;
    Dim3 workgroup{};
    u32 place : 20 = 0;
    Stream stream : 4; // GCC 12 cannot give a bit-field of a scoped enum a default
    Kind kind = Load;
};

class Ordering {
public:
    enum Scope : u8 { Group, Cluster, Device, ScopeCount };

    Ordering(const Subject& subject, u32 places);

    u64 now() const { return time; }
    u64 tick() { return ++time; }

    void start(const CheckedWave& wave);
    void end(const CheckedWave& wave);
    void signal(const CheckedWave& wave, BarrierUse::Kind barrier);
    /// When the wave goes on from its wait.
    void pass(const CheckedWave& wave, BarrierUse::Kind barrier);
    /// The host may answer a message with atomics of its own, which are not seen.
    void signalHost() { hostSignal = time; }
    /// The wave has read what was written, atomically, at this time.
    void acquire(const CheckedWave& wave, Scope scope, u64 written);

    /// `event` is another wave's.
    bool precedes(const AccessEvent& event, const CheckedWave& wave) const;
    bool isAcquired(const AccessEvent& event, const CheckedWave& wave) const;
    bool isInCluster(const AccessEvent& event) const { return event.time > clusterStart; }
    /// Whether a barrier lies between them, and would have ordered them had the event's wave waited for it first.
    bool wasInFlightAtBarrier(const AccessEvent& event, const CheckedWave& wave) const;

private:
    using Acquired = std::array<u64, ScopeCount>; // all up to these times is ordered
    static constexpr u32 keptArrivals = 4;        // a wave is never more than two ahead of another

    struct Arrival {
        u64 time = 0;
        std::array<u64, streamCount> completeBefore{};
    };
    struct Clocks {
        u32 seat = 0;
        u64 signals = 0;
        u64 passes = 0;
        bool hasEnded = false;
        Acquired acquired{};
        std::array<Arrival, keptArrivals> arrivals;
    };
    struct GroupClocks {
        Acquired shared{}; // what its waves have acquired, and may have passed on
        u64 namedSignal = 0;
    };

    static void join(Acquired& into, const Acquired& from);

    bool mustDrainVectorMemory;
    u64 time = 0;
    u64 clusterStart = 0;
    u64 clusterSignal = 0;
    u64 gridSignal = 0;
    u64 hostSignal = 0;
    std::vector<Clocks> waves;
    std::vector<GroupClocks> groups; // by seat
};

} // namespace wavelift::analysis
