#include "Memory.hpp"

#include "Failure.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace wavelift::hip {
namespace {

/// Follows each allocation, out of the kernels' reach, so that an overrun faults rather than reaching a neighbour.
constexpr size_t gapBytes = 64 << 10;

} // namespace

size_t Memory::capacity() {
    static const size_t bytes = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    return bytes;
}

size_t Memory::available() const {
    const std::lock_guard lock(mutex);
    return capacity() - std::min(capacity(), ownedBytes);
}

void* Memory::allocate(size_t size, Allocation::Kind kind, unsigned flags) {
    if (size == 0) return nullptr;
    require(size <= available(), Status::OutOfMemory);
    void* host = mmap(nullptr, size + gapBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(host != MAP_FAILED, Status::OutOfMemory);
    constexpr size_t hugePageBytes = 2 << 20;
    if (size >= hugePageBytes) madvise(host, size, MADV_HUGEPAGE);
    const auto address = reinterpret_cast<uintptr_t>(host);
    if (wavelift_error* error = wavelift_map(context, address, host, size, true)) {
        munmap(host, size + gapBytes);
        check(error, Status::OutOfMemory);
    }
    add({kind, address, size, static_cast<char*>(host), flags});
    return host;
}

void Memory::addHostMemory(void* host, size_t size, unsigned flags) {
    const auto address = reinterpret_cast<uintptr_t>(host);
    require(!find(address) && !find(address + size - 1), Status::HostMemoryAlreadyRegistered);
    check(wavelift_map(context, address, host, size, true), Status::InvalidValue);
    add({Allocation::Kind::Registered, address, size, static_cast<char*>(host), flags});
}

void Memory::addVariable(const wavelift_variable& variable) {
    if (variable.size != 0)
        add({Allocation::Kind::Variable, variable.address, variable.size, static_cast<char*>(variable.host)});
}

void Memory::add(Allocation allocation) {
    const std::lock_guard lock(mutex);
    allocation.id = ++lastId;
    allocations.emplace(allocation.address, allocation);
    if (allocation.isOwned()) ownedBytes += allocation.size;
    if (allocation.isSharedWithHost()) ++sharedAllocations;
}

void Memory::remove(uintptr_t address) {
    std::unique_lock lock(mutex);
    const auto entry = allocations.extract(address);
    if (!entry) return;
    const Allocation& allocation = entry.mapped();
    if (allocation.isOwned()) ownedBytes -= allocation.size;
    if (allocation.isSharedWithHost()) --sharedAllocations;
    // Unmapping waits for running waves, whose host calls may be allocating.
    lock.unlock();
    if (allocation.kind != Allocation::Kind::Variable) check(wavelift_unmap(context, address), Status::Unknown);
    if (allocation.isOwned()) munmap(allocation.host, allocation.size + gapBytes);
}

void Memory::removeAllButPermanent() {
    std::unique_lock lock(mutex);
    const auto all = allocations;
    lock.unlock();
    for (const auto& [address, allocation] : all)
        if (allocation.kind != Allocation::Kind::Permanent) remove(address);
}

std::optional<Allocation> Memory::find(uintptr_t address) const {
    const std::lock_guard lock(mutex);
    const auto above = allocations.upper_bound(address);
    if (above == allocations.begin()) return std::nullopt;
    const Allocation& below = std::prev(above)->second;
    return address - below.address < below.size ? std::optional(below) : std::nullopt;
}

} // namespace wavelift::hip
