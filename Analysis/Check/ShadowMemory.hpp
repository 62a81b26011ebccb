// For each piece of guest memory that a launch has touched, the accesses that a later one could race with.
#pragma once

#include "Support/Bits.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <unordered_map>
#include <vector>

namespace wavelift::analysis {

/// Numbers of events, or 0.
struct ShadowCell {
    u32 write = 0;
    u32 read = 0;  // the last since that write
    u32 other = 0; // an earlier read or atomic, of another wave

    bool operator==(const ShadowCell&) const = default;
};

/// A page has a cell for each dword until an access splits one; then for each half, or each byte.
class ShadowMemory {
public:
    /// It finds this many pages, a power of two, without a search. Copy it only before its first use.
    explicit ShadowMemory(u32 recentPages) : recents(recentPages), recentMask(recentPages - 1) {}

    /// The cells of the range, as far as the end of its first page. Moves the range on past them.
    std::span<ShadowCell> take(u64& address, u64& bytes) {
        Recent& recent = recents[address / pageBytes & recentMask];
        if (recent.number != address / pageBytes) [[unlikely]]
            recent = {address / pageBytes, &pageAt(address / pageBytes)};
        Page& page = *recent.page;
        const u32 offset = address % pageBytes;
        const u32 size = std::min<u64>(bytes, pageBytes - offset);
        if (((offset | size) & lowBits(page.shift)) != 0) [[unlikely]]
            split(page, std::countr_zero(offset | size));
        address += size;
        bytes -= size;
        return {page.cells.data() + (offset >> page.shift), size >> page.shift};
    }

    void clear();
    u64 cellCount() const { return count; }
    /// Sets `isUsed` for every event that a cell names.
    void mark(std::vector<bool>& isUsed) const;

private:
    static constexpr u32 pageBytes = 1024;

    struct Page {
        u32 shift = 2; // from bytes to cells
        std::vector<ShadowCell> cells;
    };
    struct Recent {
        u64 number = ~u64{0};
        Page* page = nullptr;
    };

    Page& pageAt(u64 number);
    void split(Page& page, u32 shift);

    std::unordered_map<u64, Page> pages;
    std::vector<Recent> recents;
    u32 recentMask;
    u64 count = 0;
};

} // namespace wavelift::analysis
