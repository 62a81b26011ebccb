// Telling the observer of memory accesses. The memory spaces do this for whatever goes through them.
#pragma once

#include "Interpreter/Observer.hpp"
#include "Interpreter/Wave.hpp"

namespace wavelift::interpreter {

// Call these only if `wave.accessObserver` is set.

/// Guest addresses, of which some may be in the windows onto the LDS, the GDS and scratch.
void reportAddresses(const Wave& wave, AccessKind kind, u32 bytes, u64 lanes, const LaneRow& low, const LaneRow& high);
void reportOffsets(const Wave& wave, MemorySpace space, AccessKind kind, u32 bytes, u64 lanes, const LaneRow& offsets);
/// One lane's access.
void reportRange(const Wave& wave, MemorySpace space, AccessKind kind, u64 address, u32 bytes, u32 lane = 0);

/// For a built-in routine, which takes `ifObserved()`.
class RoutineReports final : AccessListener {
public:
    explicit RoutineReports(const Wave& wave) : wave(wave) {}

    const AccessListener* ifObserved() const { return wave.accessObserver != nullptr ? this : nullptr; }

private:
    void hear(MemorySpace space, AccessKind kind, u64 address, u32 bytes, u32 lane) const override {
        reportRange(wave, space, kind, address, bytes, lane);
    }

    const Wave& wave;
};

} // namespace wavelift::interpreter
