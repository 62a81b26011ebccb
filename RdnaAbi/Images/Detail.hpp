// The level of detail of a sample, and its anisotropic footprint. The manuals give no formulas; these are Vulkan's.
#pragma once

#include "RdnaAbi/Images/ImageAddress.hpp"

namespace wavelift::images {

/// Levels of detail and filter weights have eight fraction bits.
constexpr i32 fractionShift = 8;
constexpr i32 fixedOne = 1 << fractionShift;

/// Rounded to the nearest. A NaN counts as zero, and a huge value saturates.
inline Ints toFixed(Floats value) { return toInts(roundEven(limit(value * float{fixedOne}, -0x1p30F, 0x1p30F))); }

struct Detail {
    Ints unclamped{};
    Mask isMinified{};
    Ints level{}; // from the view's base, and inside the view
    /// Anisotropic probes are spaced evenly along `span`, which is centred on the sample.
    Ints probes = spread(1);
    std::array<Floats, 2> span{};
};

/// `face` is that of each lane, if the instruction samples a cube.
Detail chooseDetail(const ImageForm& form, const ImageDescriptor& image, const SamplerDescriptor& sampler,
                    const ImageAddress& address, Ints face);

} // namespace wavelift::images
