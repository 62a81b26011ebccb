#include "RdnaAbi/Images/Gathers.hpp"

#include <algorithm>

namespace wavelift::images {
namespace {

using Half = u32 __attribute__((vector_size(2 * vectorLanes)));

bool areConsecutiveDwords(Bits offsets, Mask lanes) {
    return !any(~lanes | (offsets != offsets[0] + eachLane<Bits>([](u32 lane) { return 4 * lane; })));
}

/// One load for each lane, and a transpose of each half.
template <u32 bytes>
void gatherWide(const u8* host, Bits offsets, Mask lanes, Element& element) {
    const auto kept = offsetsIn(lanes, offsets);
    const auto& stored = opaque(kept);
    const auto read = [&](u32 lane) {
        Half dwords{};
        std::memcpy(&dwords, host + stored[lane], bytes);
        return dwords;
    };
    const auto row = [&](u32 lane) {
        return __builtin_shufflevector(read(lane), read(lane + 4), 0, 1, 2, 3, 4, 5, 6, 7);
    };
    const auto lower = [](Bits a, Bits b) { return __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13); };
    const auto upper = [](Bits a, Bits b) { return __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15); };
    const Bits a = row(0), b = row(1), c = row(2), d = row(3);
    element[0] = lower(lower(a, c), lower(b, d)) & asBits(lanes);
    element[1] = upper(lower(a, c), lower(b, d)) & asBits(lanes);
    element[2] = lower(upper(a, c), upper(b, d)) & asBits(lanes);
    element[3] = upper(upper(a, c), upper(b, d)) & asBits(lanes);
}

template <u32 bytes>
void scatter(u8* host, Bits offsets, Mask lanes, const Element& element) {
    const auto kept = offsetsIn(lanes, offsets);
    const auto& stored = opaque(kept);
    std::array<u8, bytes> discarded;
    const bool isFull = !any(~lanes);
#pragma GCC unroll 8
    for (u32 lane = 0; lane < vectorLanes; ++lane) {
        u8* place = isFull || lanes[lane] != 0 ? host + stored[lane] : discarded.data();
        for (u32 dword = 0; 4 * dword < bytes; ++dword) {
            const u32 value = element[dword][lane];
            std::memcpy(place + 4 * dword, &value, std::min(bytes, 4U));
        }
    }
}

} // namespace

void gatherElements(const u8* host, Bits offsets, Mask lanes, u32 bytes, Element& element) {
    if (bytes <= 4) element = {};
    switch (bytes) {
    case 1: element[0] = gather<u8>(host, offsets, lanes); break;
    case 2: element[0] = gather<u16>(host, offsets, lanes); break;
    case 4:
        if (areConsecutiveDwords(offsets, lanes))
            std::memcpy(element.data(), host + offsets[0], sizeof(Bits));
        else
            element[0] = gather<u32>(host, offsets, lanes);
        break;
    case 8: return gatherWide<8>(host, offsets, lanes, element);
    case 12: return gatherWide<12>(host, offsets, lanes, element);
    default: return gatherWide<16>(host, offsets, lanes, element);
    }
}

void scatterElements(u8* host, Bits offsets, Mask lanes, u32 bytes, const Element& element) {
    switch (bytes) {
    case 1: return scatter<1>(host, offsets, lanes, element);
    case 2: return scatter<2>(host, offsets, lanes, element);
    case 4:
        if (!areConsecutiveDwords(offsets, lanes)) return scatter<4>(host, offsets, lanes, element);
        std::memcpy(host + offsets[0], element.data(), sizeof(Bits));
        break;
    case 8: return scatter<8>(host, offsets, lanes, element);
    case 12: return scatter<12>(host, offsets, lanes, element);
    default: return scatter<16>(host, offsets, lanes, element);
    }
}

} // namespace wavelift::images
