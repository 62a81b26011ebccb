// A workgroup's scratch, which is zeroed between workgroups at a cost that follows how much of it they use.
#pragma once

#include "Runtime/HostBuffer.hpp"

namespace wavelift {

class Scratch {
public:
    Scratch(u32 waves, u64 bytesPerWave);

    u8* data() const { return memory.data(); }
    u64 size() const { return memory.size(); }
    void clear();

private:
    void measureUse();

    HostBuffer memory;
    const u64 bytesPerWave;
    u64 usedBytes = 0; // from each wave's first whole page; only a guide to the quicker way
    u64 clears = 0;
};

} // namespace wavelift
