#include "RdnaAbi/DescriptorProblem.hpp"

#include <fmt/core.h>

namespace wavelift {
namespace {

const char* wordingOf(DescriptorProblem problem) {
    using enum DescriptorProblem;
    switch (problem) {
    case Type: break;
    case Format: return "used a descriptor with format {}, which is invalid or not supported";
    case Selector: return "used a descriptor with the reserved channel select or border swizzle {}";
    case Levels: return "used an image descriptor whose mip level {} is out of order or out of range";
    case Slices: return "used an image descriptor whose first slice, {}, is after its last";
    case Samples: return "used an image descriptor with 2^{} samples; the limit is 16";
    case Tiled:
        return "used a tiled image (swizzle mode {}), for which the program that embeds wavelift gave neither texel "
               "addresses nor a linear copy";
    case Compressed:
        return "used an image with delta colour compression, for which the program that embeds wavelift gave no "
               "linear copy";
    case TooLarge: return "used an image of {} GiB or more; it must be under 4 GiB";
    case CornerSampled: return "sampled a corner-sampled image, which is not supported";
    case LodWarning: return "asked for the LOD warning of a partially resident image, which is not supported";
    case NotSampled: return "sampled a multisample image";
    case NotStored: return "stored to an image of format {}, whose texels share their bytes";
    case NotAtomic: return "made an image atomic whose size is not that of a texel of format {}";
    case SamplerField: return "used a sampler with the reserved filter or anisotropy setting {}";
    case BorderTable: return "used a sampler with border colour {}, but no table of border colours was given";
    case TensorCount: return "used a tensor descriptor with count {}; only 0 and 1 are for shaders";
    case TensorSize: return "used a tensor descriptor that moves more than the limit of {} bytes";
    }
    return "used a descriptor whose type is not valid for the instruction";
}

} // namespace

std::string describeDescriptorFault(const Fault& fault) {
    return fmt::format(fmt::runtime(wordingOf(static_cast<DescriptorProblem>(fault.address))), fault.size);
}

} // namespace wavelift
