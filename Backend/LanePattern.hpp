// Where the lanes of an access lie, in bytes from its base.
#pragma once

#include "Ir/IrFunction.hpp"

#include <algorithm>

namespace wavelift {

struct LanePattern {
    std::vector<u32> offsets; // irNone for a lane that takes no part

    static LanePattern strided(unsigned lanes, u32 stride) {
        LanePattern pattern;
        for (unsigned lane = 0; lane < lanes; ++lane) pattern.offsets.push_back(lane * stride);
        return pattern;
    }

    bool has(unsigned lane) const { return offsets[lane] != irNone; }
    bool isUniform() const { return std::ranges::count(offsets, 0U) == std::ssize(offsets); }

    /// Of the lanes that take part.
    std::vector<u32> sorted() const {
        std::vector<u32> present = offsets;
        std::erase(present, irNone);
        std::ranges::sort(present);
        return present;
    }

    u32 span(u32 bytes) const { return sorted().back() + bytes; }

    bool overlaps(u32 bytes) const {
        const std::vector<u32> present = sorted();
        return std::ranges::adjacent_find(present, [bytes](u32 a, u32 b) { return b - a < bytes; }) != present.end();
    }
};

/// The fewest stretches of one element per host lane that cover an access.
struct Windows {
    Windows(const LanePattern& pattern, u32 bytes, u32 lanes) {
        const std::vector<u32> offsets = pattern.sorted();
        u32 bits = bytes | 4;
        for (const u32 offset : offsets) bits |= offset;
        elementBytes = 1U << std::countr_zero(bits);
        elementsPerLane = bytes / elementBytes;
        for (const u32 offset : offsets)
            for (u32 element = offset / elementBytes; element < (offset + bytes) / elementBytes; ++element)
                if (starts.empty() || element >= starts.back() + lanes) starts.push_back(element);
    }

    u32 elementBytes = 0; // the widest, up to a dword, to which every lane is aligned
    u32 elementsPerLane = 0;
    std::vector<u32> starts; // in elements
};

} // namespace wavelift
