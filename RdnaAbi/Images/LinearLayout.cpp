#include "RdnaAbi/Images/LinearLayout.hpp"

#include <algorithm>
#include <bit>

namespace wavelift::images {
namespace {

u32 shiftRoundingUp(u32 value, u32 shift) { return (value + lowBits(shift)) >> shift; }

} // namespace

LinearLayout::LinearLayout(RdnaGeneration generation, const ImageDescriptor& image) {
    const Format& format = formatOf(generation, image.format);
    if (!hasSamples(image.dimension())) levelCount = std::max(image.maxLevel, image.lastLevel) + 1;
    const u32 elementBytes = u32{format.bytes} << image.sampleShift();
    const u32 width = shiftRoundingUp(image.width, format.widthShift());
    const u32 height = shiftRoundingUp(image.viewedHeight(), format.heightShift());
    const bool hasPitch = generation >= RdnaGeneration::Rdna2 && !hasSlices(image.dimension()) && levelCount == 1 &&
                          image.depth > image.width;
    // The fewest elements that fill a multiple of 2^alignmentShift bytes.
    const auto padded = [&](u32 elements, u32 alignmentShift) {
        const u32 shift = alignmentShift - std::min<u32>(std::countr_zero(elementBytes), alignmentShift);
        return hasPitch ? shiftRoundingUp(image.depth, format.widthShift()) : shiftRoundingUp(elements, shift) << shift;
    };

    for (u32 level = levelCount; level-- > 0;) {
        // Storage rounds odd sizes up, though the texels that can be reached round them down.
        const u32 elements = shiftRoundingUp(width, level);
        levelOffsets[level] = sliceBytes;
        rowBytes[level] = padded(elements, rowAlignmentShift(generation)) * elementBytes;
        bytes = sliceBytes + u64{rowBytes[level]} * (shiftRoundingUp(height, level) - 1) + elements * elementBytes;
        sliceBytes += u64{padded(elements, 8)} * elementBytes * shiftRoundingUp(height, level);
    }
    bytes += sliceBytes * (image.viewedFirstSlice() + image.viewedSlices() - 1);
}

} // namespace wavelift::images
