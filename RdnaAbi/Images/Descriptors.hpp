// Image and sampler descriptors (T# and S#): RDNA2 manual 8.2.6 and 8.2.7, RDNA3 and RDNA4 manuals 10.5 and 10.6.
#pragma once

#include "RdnaAbi/DescriptorProblem.hpp"
#include "RdnaAbi/Images/Formats.hpp"

#include <bit>
#include <optional>

namespace wavelift::images {

/// An instruction's `dim`. A descriptor's type is 8 more.
enum class Dimension : u32 { Line, Plane, Volume, Cube, LineArray, PlaneArray, Multisample, MultisampleArray };

constexpr bool hasHeight(Dimension dim) { return dim != Dimension::Line && dim != Dimension::LineArray; }
constexpr bool hasSamples(Dimension dim) { return dim >= Dimension::Multisample; }
constexpr bool hasSlices(Dimension dim) { return dim > Dimension::Plane && dim != Dimension::Multisample; }

/// Values of a dst_sel field. Y, Z and W follow X.
constexpr u32 selectOne = 1, selectX = 4;
/// The four dst_sel fields that leave each channel in its place.
constexpr u32 plainSelectors = 07654;

/// The lowest bit of each of the four that is reserved.
template <class Word>
Word reservedSelectors(Word selectors) {
    const Word middleBits = selectors >> 1U;
    return middleBits & ~(selectors >> 2U) & 01111U;
}

/// The first of them, if any.
inline std::optional<u32> reservedSelector(u32 selectors) {
    const u32 reserved = reservedSelectors(selectors);
    return reserved != 0 ? std::optional<u32>(bitField(selectors, std::countr_zero(reserved), 3)) : std::nullopt;
}

/// Where a field is among a descriptor's bits. It has none in a generation that lacks it.
struct FieldPlace {
    u32 first = 0;
    u32 count = 0;
};

/// Levels of detail have eight fraction bits. Fields that do not change what is read are left out.
struct ImageDescriptor {
    static constexpr u32 firstType = 8;
    static constexpr u32 lastBorderSwizzle = 5;

    u64 base = 0; // a multiple of 256
    u32 type = firstType + static_cast<u32>(Dimension::Plane);
    u32 format = 0;
    u32 width = 1;
    u32 height = 1;
    /// One more than the field: a volume's depth, the end of an array's slices, or otherwise the pitch in texels.
    u32 depth = 1;
    u32 firstSlice = 0;
    u32 isVolumeSliced = 0; // a volume is viewed as an array is
    u32 baseLevel = 0;
    u32 lastLevel = 0; // of a multisample image, log2 of the number of samples
    u32 maxLevel = 0;  // of the resource, where the two above are the view's
    u32 minLod = 0;
    u32 lodWarning = 0;
    u32 selectors = plainSelectors;
    u32 borderSwizzle = 0;
    u32 swizzleMode = 0; // 0 is linear
    u32 isCompressed = 0;
    u32 isCornerSampled = 0;

    static ImageDescriptor decode(RdnaGeneration generation, const std::array<u32, 8>& words);
    std::array<u32, 8> encode(RdnaGeneration generation) const;
    static FieldPlace placeOf(RdnaGeneration generation, u32 ImageDescriptor::* member);

    /// Loads from an unbound image give zeros, and stores do nothing. A buffer's descriptor counts as one.
    bool isUnbound() const { return type < 4 || format == 0; }
    /// What makes a bound image invalid, if anything. The rest may be asked only if nothing does.
    std::optional<Fault> findProblem(RdnaGeneration generation) const;

    Dimension dimension() const { return static_cast<Dimension>(type - firstType); }
    /// Whether the slices halve in number with each level.
    bool isVolume() const { return dimension() == Dimension::Volume && isVolumeSliced == 0; }
    u32 viewedHeight() const { return hasHeight(dimension()) ? height : 1; }
    u32 viewedFirstSlice() const { return isVolume() ? 0 : firstSlice; }
    u32 viewedSlices() const;
    u32 viewedBaseLevel() const { return hasSamples(dimension()) ? 0 : baseLevel; }
    u32 viewedLevels() const { return hasSamples(dimension()) ? 1 : lastLevel - baseLevel + 1; }
    u32 sampleShift() const { return hasSamples(dimension()) ? lastLevel : 0; }
};

enum AddressMode : u32 {
    Wrap,
    Mirror,
    ClampToEdge,
    MirrorOnceToEdge,
    ClampToHalfBorder,
    MirrorOnceToHalfBorder,
    ClampToBorder,
    MirrorOnceToBorder,
};

struct SamplerDescriptor {
    enum PlaneFilter : u32 { Linear = 1, Anisotropic = 2 }; // bits
    enum DepthFilter : u32 { None, Nearest, Blended };      // along z, and between levels
    enum Reduction : u32 { Average, Minimum, Maximum };
    enum Border : u32 { TransparentBlack, OpaqueBlack, OpaqueWhite, FromTable };

    std::array<u32, 3> addressModes{};
    u32 anisotropyShift = 0;
    u32 isIsotropicWithoutMips = 0;
    u32 comparison = 0; // bits for less, equal and greater
    u32 isUnnormalised = 0;
    u32 keepsOneFractionBit = 0;
    u32 forcesSrgb = 0;
    u32 skipsSrgb = 0;
    u32 truncates = 0;
    u32 keepsCubeFacesApart = 0;
    u32 reduction = Average;
    u32 minLod = 0;
    u32 maxLod = 0;
    u32 lodBias = 0;       // signed, in 14 bits
    u32 secondLodBias = 0; // signed, in 6 bits of which 4 are the fraction
    u32 magFilter = 0;
    u32 minFilter = 0;
    u32 depthFilter = None;
    u32 mipFilter = None;
    u32 borderIndex = 0;
    u32 border = TransparentBlack;

    static SamplerDescriptor decode(RdnaGeneration generation, const std::array<u32, 4>& words);
    std::array<u32, 4> encode(RdnaGeneration generation) const;
    static FieldPlace placeOf(RdnaGeneration generation, u32 SamplerDescriptor::* member);
    static FieldPlace placeOfMode(u32 axis) { return {3 * axis, 3}; }
    std::optional<Fault> findProblem() const;
};

} // namespace wavelift::images
