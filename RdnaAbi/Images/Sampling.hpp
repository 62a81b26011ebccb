// The image instructions that have a sampler.
#pragma once

#include "RdnaAbi/Images/Surface.hpp"

namespace wavelift::images {

std::optional<Fault> sampleImage(Surface& surface);

} // namespace wavelift::images
