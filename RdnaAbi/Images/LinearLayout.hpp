// Where a linear image's texels lie, as AMD's address library puts them. Each slice holds a whole chain of mip levels,
// the smallest first. Hardware has no linear multisample images; here a texel's samples lie side by side.
#pragma once

#include "RdnaAbi/Images/Descriptors.hpp"

namespace wavelift::images {

struct LinearLayout {
    static constexpr u32 maxLevels = 17;
    /// Offsets are computed in 32 bits.
    static constexpr u64 byteLimit = u64{1} << 32;

    /// RDNA4 packs its rows closer, but gives each level as much room.
    static constexpr u32 rowAlignmentShift(RdnaGeneration generation) {
        return generation >= RdnaGeneration::Rdna4 ? 7 : 8;
    }

    /// Of a valid descriptor.
    LinearLayout(RdnaGeneration generation, const ImageDescriptor& image);

    u32 levelCount = 1;
    /// These two hold only if `bytes` is below the limit.
    std::array<u32, maxLevels> levelOffsets; // within a slice
    std::array<u32, maxLevels> rowBytes;
    u64 sliceBytes = 0;
    u64 bytes = 0; // from the base to the end of the last texel that the descriptor reaches
};

} // namespace wavelift::images
