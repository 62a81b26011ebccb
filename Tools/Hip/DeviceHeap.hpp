// What a kernel's malloc draws on. The device libraries carve small blocks out of slabs themselves, and ask the host
// for slabs and for large blocks.
#pragma once

#include "Memory.hpp"

namespace wavelift::hip {

/// Thread-safe. Its memory stays until the device is reset.
class DeviceHeap {
public:
    explicit DeviceHeap(Memory& memory) : memory(memory) {}

    /// Where the device libraries keep their own records.
    const void* records();
    /// 0 if there is no room.
    uintptr_t allocate(size_t size);
    void free(uintptr_t address);
    /// A host call cannot unmap memory, so call this after each kernel.
    void releaseFreed();
    void reset();

private:
    struct Block {
        uintptr_t address; // as the kernel has it
        uintptr_t allocation;
        size_t size;
    };

    Memory& memory;
    std::mutex mutex;
    void* ownRecords = nullptr;
    std::map<uintptr_t, Block> live;    // by address
    std::multimap<size_t, Block> freed; // by size
};

} // namespace wavelift::hip
