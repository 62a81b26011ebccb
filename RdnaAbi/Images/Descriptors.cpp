#include "RdnaAbi/Images/Descriptors.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift::images {
namespace {

using enum RdnaGeneration;

/// Each field is visited with its first bit, its width, and what is added to it.
template <size_t dwords>
class FieldCoder {
public:
    explicit FieldCoder(const std::array<u32, dwords>& given = {}) { std::ranges::copy(given, words.begin()); }

    /// Reads it.
    void operator()(u32& value, u32 first, u32 count, u32 added = 0) const {
        value = bitField(pairAt(first), first % 32, count) + added;
    }
    /// Writes it.
    void operator()(const u32& value, u32 first, u32 count, u32 added = 0) {
        const u64 pair = pairAt(first) | bitField(value - added, 0, count) << (first % 32);
        std::memcpy(&words[first / 32], &pair, sizeof pair);
    }

    std::array<u32, dwords> result() const {
        std::array<u32, dwords> made;
        std::copy_n(words.begin(), dwords, made.begin());
        return made;
    }

private:
    u64 pairAt(u32 bit) const { return u64{words[bit / 32 + 1]} << 32 | words[bit / 32]; }

    std::array<u32, dwords + 1> words{};
};

struct FieldFinder {
    void operator()(const u32& value, u32 first, u32 count, u32 /*added*/ = 0) {
        if (&value == wanted) place = {first, count};
    }

    const u32* wanted;
    FieldPlace place;
};

template <class Descriptor, class Coder>
void visitImage(Descriptor& image, RdnaGeneration generation, Coder& field) {
    const u32 sizeBits = generation >= Rdna4 ? 16 : 14;
    field(image.width, 62, sizeBits, 1);
    field(image.height, 78, sizeBits, 1);
    field(image.selectors, 96, 12);
    field(image.swizzleMode, 116, 5);
    field(image.borderSwizzle, 121, 3);
    field(image.type, 124, 4);
    field(image.depth, 128, generation == Rdna1 ? 13 : sizeBits, 1);
    field(image.firstSlice, 144, 13);
    field(image.isCornerSampled, 183, 1);
    if (generation >= Rdna4) {
        field(image.maxLevel, 44, 5);
        field(image.format, 49, 8);
        field(image.baseLevel, 57, 5);
        field(image.lastLevel, 111, 5);
        field(image.isVolumeSliced, 164, 1);
        field(image.lodWarning, 165, 13);
        field(image.minLod, 186, 13);
        return;
    }
    field(image.format, 52, generation == Rdna3 ? 8 : 9);
    field(image.baseLevel, 108, 4);
    field(image.lastLevel, 112, 4);
    field(image.maxLevel, generation == Rdna3 ? 48 : 164, 4);
    field(image.minLod, generation == Rdna3 ? 187 : 40, 12);
    field(image.isVolumeSliced, 160, 1);
    field(image.lodWarning, 168, 12);
    field(image.isCompressed, 213, 1);
}

template <class Descriptor, class Coder>
void visitSampler(Descriptor& sampler, RdnaGeneration generation, Coder& field) {
    const u32 lodBits = generation >= Rdna4 ? 13 : 12;
    for (u32 axis = 0; axis < 3; ++axis) {
        const auto [first, count] = Descriptor::placeOfMode(axis);
        field(sampler.addressModes[axis], first, count);
    }
    field(sampler.anisotropyShift, 9, 3);
    field(sampler.comparison, 12, 3);
    field(sampler.isUnnormalised, 15, 1);
    field(sampler.keepsOneFractionBit, 19, 1);
    field(sampler.forcesSrgb, 20, 1);
    field(sampler.truncates, 27, 1);
    field(sampler.keepsCubeFacesApart, 28, 1);
    field(sampler.reduction, 29, 2);
    field(sampler.skipsSrgb, 31, 1);
    field(sampler.minLod, 32, lodBits);
    field(sampler.maxLod, 32 + lodBits, lodBits);
    field(sampler.lodBias, 64, 14);
    field(sampler.secondLodBias, 78, 6);
    field(sampler.magFilter, 84, 2);
    field(sampler.minFilter, 86, 2);
    field(sampler.depthFilter, 88, 2);
    field(sampler.mipFilter, 90, 2);
    if (generation < Rdna3) field(sampler.isIsotropicWithoutMips, 93, 1);
    // The RDNA3 manual keeps the older place, but Mesa writes it where RDNA4's has it.
    field(sampler.borderIndex, generation >= Rdna3 ? 114 : 96, 12);
    field(sampler.border, 126, 2);
}

} // namespace

ImageDescriptor ImageDescriptor::decode(RdnaGeneration generation, const std::array<u32, 8>& words) {
    ImageDescriptor image{.base = (u64{words[0]} | bitField(words[1], 0, 8) << 32) << 8};
    const FieldCoder coder(words);
    visitImage(image, generation, coder);
    return image;
}

std::array<u32, 8> ImageDescriptor::encode(RdnaGeneration generation) const {
    constexpr u32 resourceLevel = 1U << 31;
    FieldCoder<8> coder(
        {static_cast<u32>(base >> 8), static_cast<u32>(bitField(base, 40, 8)), generation < Rdna3 ? resourceLevel : 0});
    visitImage(*this, generation, coder);
    return coder.result();
}

FieldPlace ImageDescriptor::placeOf(RdnaGeneration generation, u32 ImageDescriptor::* member) {
    const ImageDescriptor image;
    FieldFinder finder{&(image.*member)};
    visitImage(image, generation, finder);
    return finder.place;
}

std::optional<Fault> ImageDescriptor::findProblem(RdnaGeneration generation) const {
    using enum DescriptorProblem;
    constexpr u32 highestLevel = 16, maxSampleShift = 4;
    if (type < firstType) return descriptorFault(Type, type);
    if (formatOf(generation, format).bytes == 0) return descriptorFault(Format, format);
    if (const auto reserved = reservedSelector(selectors)) return descriptorFault(Selector, *reserved);
    if (borderSwizzle > lastBorderSwizzle) return descriptorFault(Selector, borderSwizzle);
    if (sampleShift() > maxSampleShift) return descriptorFault(Samples, lastLevel);
    if (viewedBaseLevel() > lastLevel) return descriptorFault(Levels, baseLevel);
    if (const u32 highest = std::max(lastLevel, maxLevel); highest > highestLevel)
        return descriptorFault(Levels, highest);
    if (hasSlices(dimension()) && viewedFirstSlice() >= depth) return descriptorFault(Slices, firstSlice);
    return std::nullopt;
}

u32 ImageDescriptor::viewedSlices() const {
    if (!hasSlices(dimension())) return 1;
    const u32 slices = depth - viewedFirstSlice();
    // The AnyPS5 project measured this on gfx1032.
    return dimension() == Dimension::Cube && slices == 1 ? 6 : slices;
}

SamplerDescriptor SamplerDescriptor::decode(RdnaGeneration generation, const std::array<u32, 4>& words) {
    SamplerDescriptor sampler;
    const FieldCoder coder(words);
    visitSampler(sampler, generation, coder);
    return sampler;
}

std::array<u32, 4> SamplerDescriptor::encode(RdnaGeneration generation) const {
    FieldCoder<4> coder;
    visitSampler(*this, generation, coder);
    return coder.result();
}

FieldPlace SamplerDescriptor::placeOf(RdnaGeneration generation, u32 SamplerDescriptor::* member) {
    const SamplerDescriptor sampler;
    FieldFinder finder{&(sampler.*member)};
    visitSampler(sampler, generation, finder);
    return finder.place;
}

std::optional<Fault> SamplerDescriptor::findProblem() const {
    constexpr u32 maxAnisotropyShift = 4;
    if (anisotropyShift > maxAnisotropyShift) return descriptorFault(DescriptorProblem::SamplerField, anisotropyShift);
    if (reduction > Maximum || depthFilter > Blended || mipFilter > Blended)
        return descriptorFault(DescriptorProblem::SamplerField, 3);
    return std::nullopt;
}

} // namespace wavelift::images
