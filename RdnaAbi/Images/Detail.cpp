#include "RdnaAbi/Images/Detail.hpp"

#include "RdnaAbi/Builtins/Transcendentals.hpp"
#include "RdnaAbi/Images/Cube.hpp"

#include <algorithm>

namespace wavelift::images {
namespace {

using Position = std::array<Floats, 3>;
using Gradients = std::array<Position, 2>;

/// A quad that lies across an edge of a cube is measured in the plane of its first lane's face.
void flattenQuads(Position& position, Ints face) {
    const Ints quadFace = fromQuad<0>(face);
    const Mask isElsewhere = face != quadFace;
    if (!any(isElsewhere)) return;
    const FacePoint point =
        pointOn(quadFace, directionOf(face, {position[0] - 1.5F, position[1] - 1.5F, spread(0.5F)}));
    const Floats scale = 0.5F / max(point.distance, spread(0x1p-16F));
    position[0] = isElsewhere ? point.s * scale + 1.5F : position[0];
    position[1] = isElsewhere ? point.t * scale + 1.5F : position[1];
}

Gradients gradientsOf(const ImageForm& form, const ImageAddress& address, Ints face) {
    const auto dim = static_cast<Dimension>(form.dim);
    Position position{asFloats(address.position[0]), asFloats(address.position[1]), asFloats(address.position[2])};
    if (dim == Dimension::Cube && !form.has(ImageForm::Gradients)) flattenQuads(position, face);
    Gradients gradients{};
    for (u32 axis = 0; axis < filteredAxes(dim); ++axis) {
        if (!form.has(ImageForm::Gradients)) {
            gradients[0][axis] = fromQuad<1>(position[axis]) - fromQuad<0>(position[axis]);
            gradients[1][axis] = fromQuad<2>(position[axis]) - fromQuad<0>(position[axis]);
            continue;
        }
        for (u32 direction = 0; direction < 2; ++direction) {
            const Floats own = address.gradients[direction][axis];
            gradients[direction][axis] = form.has(ImageForm::QuadGradients) ? fromQuad<0>(own) : own;
        }
    }
    return gradients;
}

/// In texels of the view's base level.
Floats squaredLength(const Position& gradient, const std::array<float, 3>& size) {
    Floats sum{};
    for (u32 axis = 0; axis < 3; ++axis) {
        const Floats texels = gradient[axis] * size[axis];
        sum = fma(texels, texels, sum);
    }
    return clamp(sum, spread(0x1p-64F), spread(0x1p64F));
}

/// Fills in the probes, and gives the level of detail before any bias.
Floats measureFootprint(const ImageForm& form, const ImageDescriptor& image, const SamplerDescriptor& sampler,
                        const Gradients& gradients, Detail& detail) {
    const bool isNormalised = !form.has(ImageForm::Unnormalised) && sampler.isUnnormalised == 0;
    const auto extent = [&](u32 size, u32 level) {
        return isNormalised ? static_cast<float>(std::max(size >> level, 1U)) : 1.0F;
    };
    const std::array size{extent(image.width, image.baseLevel), extent(image.viewedHeight(), image.baseLevel),
                          extent(image.viewedSlices(), image.isVolume() ? image.baseLevel : 0)};
    const Floats across = squaredLength(gradients[0], size);
    const Floats down = squaredLength(gradients[1], size);
    Floats squared = max(across, down);

    const bool isOverridden = sampler.isIsotropicWithoutMips != 0 && image.viewedLevels() == 1;
    if ((sampler.minFilter & SamplerDescriptor::Anisotropic) != 0 && !isOverridden && sampler.anisotropyShift != 0 &&
        filteredAxes(static_cast<Dimension>(form.dim)) == 2) {
        // Probes closer together than a texel would add nothing.
        const Floats narrow = max(min(across, down), spread(1.0F));
        const Floats ratio = limit(sqrt(squared / narrow), 1, static_cast<float>(1U << sampler.anisotropyShift));
        detail.probes = (toFixed(ratio) + (fixedOne - 1)) >> fractionShift;
        for (u32 axis = 0; axis < 2; ++axis)
            detail.span[axis] = (across >= down ? gradients[0][axis] : gradients[1][axis]) * (1.0F - 1.0F / ratio);
        squared /= ratio * ratio;
    }
    return 0.5F * eachLane<Floats>([&](u32 lane) { return builtins::log2(squared[lane]); });
}

} // namespace

Detail chooseDetail(const ImageForm& form, const ImageDescriptor& image, const SamplerDescriptor& sampler,
                    const ImageAddress& address, Ints face) {
    Detail detail;
    Floats lod{};
    if (form.has(ImageForm::Level))
        lod = asFloats(address.level);
    else if (!form.has(ImageForm::LevelZero))
        lod = measureFootprint(form, image, sampler, gradientsOf(form, address, face), detail);
    const auto samplerBias =
        static_cast<i32>(signExtend(sampler.lodBias, 14) + 16 * signExtend(sampler.secondLodBias, 6));
    detail.unclamped = toFixed(lod + address.bias) + samplerBias;

    Ints lowest = asInts(spread(sampler.minLod));
    if (form.has(ImageForm::Clamp)) lowest = max(lowest, toFixed(asFloats(address.level)));
    const Ints clamped = clamp(detail.unclamped, lowest, asInts(spread(sampler.maxLod)));
    // An anisotropic filter has turned some of the minification into probes.
    detail.isMinified = (clamped > 0) | (detail.probes > 1);
    const i32 resident = std::max(static_cast<i32>(image.minLod) - static_cast<i32>(image.baseLevel) * fixedOne, 0);
    detail.level = clamp(sampler.mipFilter == SamplerDescriptor::None ? Ints{} : clamped, spread(resident),
                         spread(static_cast<i32>(image.viewedLevels() - 1) * fixedOne));
    return detail;
}

} // namespace wavelift::images
