// What an image instruction's address VGPRs hold: RDNA3 and RDNA4 manuals, 10.2 to 10.4.
#pragma once

#include "RdnaAbi/Images/Conversion.hpp"

namespace wavelift::images {

/// How many coordinates a filter works along.
constexpr u32 filteredAxes(Dimension dim) { return dim == Dimension::Volume ? 3 : hasHeight(dim) ? 2 : 1; }

/// One part of a wave's addresses, with 16-bit values widened. They are floats if the instruction has a sampler.
class ImageAddress {
public:
    [[gnu::always_inline]] ImageAddress(const ImageAccess& access, const Part& part)
        : part(part), next(access.address), isFloat(access.form.usesSampler()) {
        const ImageForm& form = access.form;
        const auto dim = static_cast<Dimension>(form.dim);
        const bool halves = form.has(ImageForm::A16);
        if (form.has(ImageForm::Offset)) offsets = take(false);
        if (form.has(ImageForm::Bias)) bias = asFloats(take(halves));
        endGroup();
        if (form.has(ImageForm::Compare)) comparand = asFloats(take(false));
        for (u32 direction = 0; direction < 2 && form.has(ImageForm::Gradients); ++direction) {
            for (u32 axis = 0; axis < filteredAxes(dim); ++axis)
                gradients[direction][axis] = asFloats(take(form.has(ImageForm::HalfGradients)));
            endGroup();
        }
        if (form.kind != ImageForm::ResourceInfo) {
            position[0] = take(halves);
            if (hasHeight(dim)) position[1] = take(halves);
            if (hasSlices(dim)) position[2] = take(halves);
            if (hasSamples(dim)) sample = take(halves);
        }
        if (form.has(ImageForm::Level) || form.has(ImageForm::Clamp)) level = take(halves);
    }

    Bits offsets{};
    Floats bias{};
    Floats comparand{};
    std::array<std::array<Floats, 3>, 2> gradients; // across the screen and down it; only those given are set
    std::array<Bits, 3> position{};                 // x, y, and then z, the slice or the face
    Bits sample{};
    Bits level{}; // or the clamp

private:
    Bits take(bool isHalf) {
        if (!isHalf) return part.read(*next++);
        const Bits half = isAtHighHalf ? part.read(*next++) >> 16 : part.read(*next) & 0xffffU;
        isAtHighHalf = !isAtHighHalf;
        return isFloat ? widenHalf(half) : half;
    }

    void endGroup() {
        if (isAtHighHalf) ++next;
        isAtHighHalf = false;
    }

    const Part& part;
    const Row* next;
    bool isFloat;
    bool isAtHighHalf = false;
};

} // namespace wavelift::images
