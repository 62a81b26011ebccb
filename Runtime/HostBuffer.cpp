#include "Runtime/HostBuffer.hpp"

#include "Support/Error.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace wavelift {
namespace {

u8* alignPointer(void* pointer, u64 alignment) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    return static_cast<u8*>(pointer) + (alignUp(address, alignment) - address);
}

// Kernels stride through large buffers, which misses the TLB constantly with small pages.
void preferHugePages([[maybe_unused]] u8* start, [[maybe_unused]] u64 size) {
#ifdef __linux__
    constexpr u64 hugePage = 2 << 20;
    if (size < 2 * hugePage) return;
    u8* first = alignPointer(start, hugePage);
    madvise(first, (start + size - first) / hugePage * hugePage, MADV_HUGEPAGE);
#endif
}

} // namespace

HostBuffer::HostBuffer(u64 size) : storage(std::calloc(size + alignment, 1)), bytes(size) {
    if (!storage) fail(ErrorCode::OverLimit, "the host has no room for {} bytes", size);
    start = alignPointer(storage.get(), alignment);
    preferHugePages(start, size);
}

} // namespace wavelift
