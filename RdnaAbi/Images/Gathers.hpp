// Elements of host memory, at a 32-bit offset in each lane. One element at offset 0 must be readable too.
#pragma once

#include "RdnaAbi/Images/Lanes.hpp"

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace wavelift::images {

/// The other lanes' offsets become zero.
inline std::array<u32, vectorLanes> offsetsIn(Mask lanes, Bits offsets) {
    return std::bit_cast<std::array<u32, vectorLanes>>(offsets & asBits(lanes));
}

/// Other lanes read zeros, in both of these.
template <class T>
[[gnu::always_inline]] inline Bits gather(const u8* host, Bits offsets, Mask lanes) {
#ifdef __AVX2__
    if constexpr (sizeof(T) == 4) {
        // The instruction's offsets are signed.
        constexpr u32 bias = 1U << 31;
        const auto* middle = std::bit_cast<const int*>(std::bit_cast<u64>(host) + bias);
        return asBits(_mm256_mask_i32gather_epi32(__m256i{}, middle, std::bit_cast<__m256i>(offsets ^ bias),
                                                  std::bit_cast<__m256i>(lanes), 1));
    }
#endif
    const auto kept = offsetsIn(lanes, offsets);
    const auto& stored = opaque(kept);
    return asBits(lanes) & readEach<T>([&](u32 lane) { return host + stored[lane]; });
}
void gatherElements(const u8* host, Bits offsets, Mask lanes, u32 bytes, Element& element);

/// In ascending order.
void scatterElements(u8* host, Bits offsets, Mask lanes, u32 bytes, const Element& element);

} // namespace wavelift::images
