// The level of detail of a sample, and its anisotropic footprint. The manuals give no formulas; these are Vulkan's.
#pragma once

#include "RdnaAbi/Images/Axis.hpp"
#include "RdnaAbi/Images/ImageAddress.hpp"

namespace wavelift::images {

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
