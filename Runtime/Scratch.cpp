// A dynamic stack makes megabytes of scratch, of which most workgroups touch a few pages for each wave. Handing the
// rest back to the system zeroes it nine times as quickly as writing it.
#include "Runtime/Scratch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace wavelift {
namespace {

/// Writing fewer bytes than this is quicker than a system call.
constexpr u64 minDiscardedBytes = 64 << 10;

#ifdef __linux__

u64 pageBytes() { return sysconf(_SC_PAGESIZE); }

bool discard(std::span<u8> pages) { return madvise(pages.data(), pages.size(), MADV_DONTNEED) == 0; }

void keepPagesSmall(std::span<u8> pages) { madvise(pages.data(), pages.size(), MADV_NOHUGEPAGE); }

/// Up to the end of the last page that is in memory.
u64 touchedBytes(std::span<u8> pages) {
    std::vector<u8> isResident(pages.size() / pageBytes(), 1);
    mincore(pages.data(), pages.size(), isResident.data());
    while (!isResident.empty() && (isResident.back() & 1) == 0) isResident.pop_back();
    return isResident.size() * pageBytes();
}

#else

u64 pageBytes() { return 1; }
bool discard(std::span<u8>) { return false; }
void keepPagesSmall(std::span<u8>) {}
u64 touchedBytes(std::span<u8> pages) { return pages.size(); }

#endif

/// Empty if they are too few to discard.
std::span<u8> wholePagesIn(std::span<u8> bytes) {
    if (bytes.size() < minDiscardedBytes) return {};
    const u64 skipped = -reinterpret_cast<std::uintptr_t>(bytes.data()) % pageBytes();
    return bytes.subspan(skipped, (bytes.size() - skipped) / pageBytes() * pageBytes());
}

} // namespace

Scratch::Scratch(u32 waves, u64 bytesPerWave) : memory(waves * bytesPerWave), bytesPerWave(bytesPerWave) {
    if (bytesPerWave < minDiscardedBytes) return;
    const std::span<u8> pages = wholePagesIn({data(), size()});
    keepPagesSmall(pages);
    discard(pages);
}

void Scratch::measureUse() {
    for (u8* wave = data(); wave != data() + size(); wave += bytesPerWave) {
        const std::span<u8> pages = wholePagesIn({wave, bytesPerWave});
        usedBytes = std::max(usedBytes, touchedBytes(pages));
    }
}

void Scratch::clear() {
    if (bytesPerWave - usedBytes < minDiscardedBytes) {
        std::memset(data(), 0, size());
        return;
    }
    constexpr u64 longestInterval = 64;
    ++clears;
    if (std::has_single_bit(clears) || clears % longestInterval == 0) measureUse();
    for (u8* wave = data(); wave != data() + size(); wave += bytesPerWave) {
        u8* const end = wave + bytesPerWave;
        const std::span<u8> pages = wholePagesIn({wave, end});
        const std::span<u8> unused = pages.subspan(std::min<u64>(usedBytes, pages.size()));
        const bool isDiscarded = !unused.empty() && discard(unused);
        std::fill(wave, isDiscarded ? unused.data() : end, 0);
        if (isDiscarded) std::fill(unused.data() + unused.size(), end, 0);
    }
}

} // namespace wavelift
