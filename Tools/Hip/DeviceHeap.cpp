#include "DeviceHeap.hpp"

#include "Failure.hpp"

#include <utility>

namespace wavelift::hip {

const void* DeviceHeap::records() {
    constexpr size_t recordBytes = 128 << 10;
    const std::lock_guard lock(mutex);
    if (!ownRecords) ownRecords = memory.allocate(recordBytes, Allocation::Kind::Internal);
    return ownRecords;
}

uintptr_t DeviceHeap::allocate(size_t size) {
    const std::lock_guard lock(mutex);
    Block block{.size = size};
    if (auto reused = freed.extract(size)) {
        block = reused.mapped();
    } else {
        // A small block's slab is found by rounding its address down.
        constexpr size_t slabBytes = 2 << 20;
        const size_t slack = size == slabBytes ? slabBytes - 1 : 0;
        attempt([&] {
            block.allocation = reinterpret_cast<uintptr_t>(memory.allocate(size + slack, Allocation::Kind::Internal));
        });
        if (block.allocation == 0) return 0;
        block.address = (block.allocation + slack) & ~slack;
    }
    live.emplace(block.address, block);
    return block.address;
}

void DeviceHeap::free(uintptr_t address) {
    const std::lock_guard lock(mutex);
    const auto block = live.extract(address);
    if (!block) fail(Status::IllegalAddress, "a kernel frees memory that it did not allocate, or has freed already");
    freed.emplace(block.mapped().size, block.mapped());
}

void DeviceHeap::releaseFreed() {
    std::unique_lock lock(mutex);
    const auto blocks = std::exchange(freed, {});
    lock.unlock();
    for (const auto& [size, block] : blocks) memory.remove(block.allocation);
}

void DeviceHeap::reset() {
    const std::lock_guard lock(mutex);
    ownRecords = nullptr;
    live.clear();
    freed.clear();
}

} // namespace wavelift::hip
