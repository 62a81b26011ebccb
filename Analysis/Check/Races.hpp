// Finds accesses of different waves to the same bytes, one of them a write, that nothing orders.
#pragma once

#include "Analysis/Check/Ordering.hpp"
#include "Analysis/Check/ShadowMemory.hpp"

namespace wavelift::analysis {

class Races {
public:
    Races(const Subject& subject, Ordering& ordering, Findings& findings);

    void startGroup(u32 seat) { lds[seat].clear(); }
    void check(const CheckedWave& wave, const MemoryAccess& access);

private:
    class Visit;

    u32 addEvent(const AccessEvent& event);
    void collectEvents();

    u32 wavesPerGroup;
    Ordering& ordering;
    Findings& findings;
    ShadowMemory global;
    std::vector<ShadowMemory> lds; // by seat
    /// Those that no cell names any more are used again, so their number follows the memory touched.
    std::vector<AccessEvent> events;
    std::vector<u32> freeEvents;
    size_t collectAt;
};

} // namespace wavelift::analysis
