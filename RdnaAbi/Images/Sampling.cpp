// A sample is a tree of blends: anisotropic probes, of two mip levels, of two slices of a volume, of four texels.
#include "RdnaAbi/Images/Sampling.hpp"

#include "RdnaAbi/Images/Cube.hpp"
#include "RdnaAbi/Images/Detail.hpp"

namespace wavelift::images {
namespace {

using Sampler = SamplerDescriptor;

/// The sampler may turn sRGB decoding on or off for 8-bit colour channels.
Format withGammaOf(const Sampler& sampler, Format format) {
    if (sampler.forcesSrgb == 0 && sampler.skipsSrgb == 0) return format;
    for (Channel& channel : std::span(format.channels).first(3))
        if (format.channels[0].bits == 8 && channel.bits == 8 &&
            (channel.numeric == Numeric::Unorm || channel.numeric == Numeric::Srgb))
            channel.numeric = sampler.skipsSrgb != 0 ? Numeric::Unorm : Numeric::Srgb;
    return format;
}

/// What all the parts of a wave share.
struct Setup {
    Setup(Surface& surface, const Sampler& sampler)
        : surface(surface), sampler(sampler), form(surface.access.form), dim(static_cast<Dimension>(form.dim)),
          format(withGammaOf(sampler, surface.format)),
          mapping(format, surface.image.selectors, form.components(), form.has(ImageForm::D16)) {
        bool hasBorder = false;
        for (u32 axis = 0; axis < 3; ++axis) {
            const u32 mode = crossesSeams ? ClampToHalfBorder : sampler.addressModes[axis];
            rules[axis] = {mode,
                           !form.has(ImageForm::Unnormalised) && sampler.isUnnormalised == 0,
                           sampler.truncates != 0,
                           form.has(ImageForm::Offset) || form.kind == ImageForm::GatherRow,
                           crossesSeams,
                           sampler.keepsOneFractionBit != 0 ? fixedOne / 2 : fixedOne - 1};
            hasBorder |= axis < filteredAxes(dim) && mode >= ClampToHalfBorder && !crossesSeams;
        }
        if (hasBorder) findBorder();
        isPlain = !hasBorder && !crossesSeams && !hasFloatTexels && !form.has(ImageForm::Compare) &&
                  sampler.reduction == Sampler::Average;
        for (u32 index = 0; index < 4 && isPlain && form.kind == ImageForm::Sample; ++index) {
            if (format.channels[index].numeric != Numeric::Unorm) continue;
            format.channels[index].numeric = Numeric::Uscaled;
            normalisedLast |= 1U << index;
        }
    }

    void findBorder() {
        constexpr std::array<std::array<u8, 4>, 6> swizzles{
            {{0, 1, 2, 3}, {0, 3, 1, 2}, {3, 2, 1, 0}, {3, 0, 1, 2}, {2, 1, 0, 3}, {1, 0, 3, 2}}};
        const u32 grey = sampler.border == Sampler::OpaqueWhite ? mapping.one() : 0;
        std::array colour{grey, grey, grey, sampler.border == Sampler::TransparentBlack ? 0 : mapping.one()};
        if (sampler.border == Sampler::FromTable) readBorder(colour);
        for (u32 channel = 0; channel < 4; ++channel)
            border[channel] = colour[swizzles[surface.image.borderSwizzle][channel]];
    }

    void readBorder(std::array<u32, 4>& colour) const {
        const u32 lane = std::countr_zero(surface.access.lanes);
        if (!surface.hooks || !surface.hooks->borderColours)
            return surface.memory.report(descriptorFault(DescriptorProblem::BorderTable, sampler.borderIndex, lane));
        const u64 address = *surface.hooks->borderColours + sizeof colour * sampler.borderIndex;
        if (!surface.memory.memory.read(address, colour.data(), sizeof colour))
            surface.memory.report({.kind = FaultKind::Load, .lane = lane, .address = address, .size = sizeof colour});
    }

    Surface& surface;
    const Sampler& sampler;
    const ImageForm& form;
    const Dimension dim;
    Format format;
    const DataMapping mapping;
    const bool filters = !format.isInteger();
    const bool hasFloatTexels = format.numeric() == Numeric::Float;
    /// Otherwise every level of detail gives the same.
    const bool needsDetail = form.kind == ImageForm::Lod || surface.image.viewedLevels() > 1 ||
                             sampler.minFilter != sampler.magFilter || sampler.minFilter >= Sampler::Anisotropic;
    const bool crossesSeams = dim == Dimension::Cube && sampler.keepsCubeFacesApart == 0;
    /// Texels go to the filter as they are decoded, and it averages finite numbers.
    bool isPlain = false;
    u32 normalisedLast = 0; // a bit for each channel whose codes are filtered, which saves scaling every texel
    std::array<AxisRule, 3> rules;
    std::array<u32, 4> border{};
};

/// The instruction for one part of a wave.
class PartSampler {
public:
    PartSampler(const Setup& setup, const Part& part)
        : setup(setup), surface(setup.surface), part(part), address(surface.access, part) {
        for (u32 axis = 0; axis < 3; ++axis) {
            position[axis] = asFloats(address.position[axis]);
            offsets[axis] = signedField(address.offsets, 8 * axis, 6);
        }
        if (hasSlices(setup.dim) && setup.dim != Dimension::Volume) chooseSlice();
        if (setup.needsDetail) detail = chooseDetail(setup.form, surface.image, setup.sampler, address, face);
        const auto isLinear = [&](u32 filter) { return spread(setup.filters && filter % 2 != 0 ? -1 : 0); };
        linear = detail.isMinified ? isLinear(setup.sampler.minFilter) : isLinear(setup.sampler.magFilter);
    }

    void run() {
        Row* results = surface.access.results;
        switch (setup.form.kind) {
        case ImageForm::Sample: return setup.mapping.writeTexel(part, normalised(sample()), results);
        case ImageForm::Lod: return reportDetail(results);
        default: return setup.mapping.writeValues(part, gather(), results);
        }
    }

private:
    /// The texels around a sample, by rows, before they are decoded.
    struct Square {
        std::array<Element, 4> texels;
        std::array<Mask, 4> isMissing; // in the border, or off the corner of a cube
    };
    /// One channel of them.
    using Values = std::array<Floats, 4>;

    void chooseSlice() {
        const auto slices = static_cast<i32>(surface.image.viewedSlices());
        slice = toInts(roundEven(limit(position[2], -0x1p24F, 0x1p24F)));
        if (setup.dim != Dimension::Cube) return;
        // Each cube has eight face numbers, and its coordinates run from 1 to 2.
        face = min(slice & 7, spread(5));
        slice = 6 * max(min(slice >> 3, spread(slices / 6 - 1)), Ints{});
        position[0] -= 1.0F;
        position[1] -= 1.0F;
    }

    Floats compare(Floats texel) const {
        const bool clamps = setup.format.clampsComparand;
        const Floats reference = clamps ? limit(address.comparand, 0, 1) : address.comparand;
        if (clamps) texel = limit(texel, 0, 1);
        const u32 orders = setup.sampler.comparison;
        // Of the tests, only "not equal" and "always" pass a NaN.
        const u32 unordered = (orders & 5U) == 5 ? 1 : 0;
        const Bits passes = reference < texel    ? spread(orders & 1U)
                            : reference == texel ? spread(orders & 2U)
                            : reference > texel  ? spread(orders & 4U)
                                                 : spread(unordered);
        return passes != 0 ? spread(1.0F) : Floats{};
    }

    /// What happens to a texel between decoding and filtering.
    Floats adjust(u32 channel, Bits value, Mask isBorder) const {
        value = isBorder ? spread(setup.border[channel]) : value;
        if (setup.hasFloatTexels) value = (value & 0x7f800000U) == 0 ? value & 0x80000000U : value;
        return setup.form.has(ImageForm::Compare) ? compare(asFloats(value)) : asFloats(value);
    }

    [[gnu::always_inline]] void fetch(const Level& level, Ints x, Ints y, Ints z, Mask isBorder, Element& texel) {
        surface.readTexel(part, part.active & ~isBorder, level, {asBits(x), asBits(y), asBits(z)}, texel);
    }

    /// A texel of weight zero has no effect, even if it is infinite.
    Floats blendCarefully(Floats first, Floats second, Floats weight) const {
        Floats blended = interpolate(first, second, weight);
        if (setup.sampler.reduction != Sampler::Average)
            blended = setup.sampler.reduction == Sampler::Minimum ? min(first, second) : max(first, second);
        else
            blended = abs(blended) < HUGE_VALF ? blended : first * (1.0F - weight) + second * weight;
        return weight == 0.0F ? first : blended;
    }

    [[gnu::always_inline]] Floats blend(Floats first, Floats second, Floats weight) const {
        return setup.isPlain ? interpolate(first, second, weight) : blendCarefully(first, second, weight);
    }

    void blendInto(Texel& texel, const Texel& other, Floats weight) const {
        setup.mapping.forEachChannel([&](u32 channel) {
            texel[channel] = asBits(blend(asFloats(texel[channel]), asFloats(other[channel]), weight));
        });
    }

    void fetchFromCube(const Level& level, const Axis& across, const Axis& down, Square& square) {
        const auto inside = [&](Ints index, u32 axis) { return clamp(index, Ints{}, level.size[axis] - 1); };
        for (u32 tap = 0; tap < 4; ++tap) {
            Ints side = face;
            Ints x = across.texels[tap % 2];
            Ints y = down.texels[tap / 2];
            square.isMissing[tap] = crossSeams(side, x, y, level.size[0]);
            fetch(level, inside(x, 0), inside(y, 1), inside(slice + side, 2), Mask{}, square.texels[tap]);
        }
    }

    [[gnu::always_inline]] Square squareAt(const Level& level, const Axis& x, const Axis& y, Ints z, Mask isBorder) {
        Square square;
        if (setup.crossesSeams) {
            fetchFromCube(level, x, y, square);
            return square;
        }
#pragma GCC unroll 4
        for (u32 tap = 0; tap < 4; ++tap) {
            square.isMissing[tap] = x.isBorder[tap % 2] | y.isBorder[tap / 2] | isBorder;
            fetch(level, x.texels[tap % 2], y.texels[tap / 2], z, square.isMissing[tap], square.texels[tap]);
        }
        return square;
    }

    /// The texel that a cube's corner lacks is the mean of the other three.
    Values adjustSquare(const Square& square, u32 channel, const Texel& decoded) const {
        Values values;
        for (u32 tap = 0; tap < 4; ++tap)
            values[tap] = adjust(channel, decoded[tap], setup.crossesSeams ? Mask{} : square.isMissing[tap]);
        if (!setup.crossesSeams || !setup.filters) return values;
        Floats sum{};
        for (u32 tap = 0; tap < 4; ++tap) sum += square.isMissing[tap] ? Floats{} : values[tap];
        for (u32 tap = 0; tap < 4; ++tap) values[tap] = square.isMissing[tap] ? sum / 3.0F : values[tap];
        return values;
    }

    [[gnu::always_inline]] Values valuesOf(const Square& square, u32 channel) const {
        const Texel decoded = decodeChannel<4>(setup.format.channels[channel], square.texels.data());
        return setup.isPlain ? std::bit_cast<Values>(decoded) : adjustSquare(square, channel, decoded);
    }

    Texel nearestTexel(const Level& level, const Axis& x, const Axis& y, Ints z, Mask isBorder) {
        isBorder |= x.isBorder[0] | y.isBorder[0];
        Element element{};
        fetch(level, x.texels[0], y.texels[0], z, isBorder, element);
        Texel texel = setup.mapping.decode(element);
        if (!setup.isPlain)
            setup.mapping.forEachChannel(
                [&](u32 channel) { texel[channel] = asBits(adjust(channel, texel[channel], isBorder)); });
        return texel;
    }

    Texel filterPlane(const Level& level, const Axis& x, const Axis& y, Ints z, Mask isBorder) {
        if (!any(linear)) return nearestTexel(level, x, y, z, isBorder);
        const Square square = squareAt(level, x, y, z, isBorder);
        Texel texel;
        setup.mapping.forEachChannel([&](u32 channel) {
            const Values values = valuesOf(square, channel);
            const Floats upper = blend(values[0], values[1], x.weight);
            texel[channel] = asBits(blend(upper, blend(values[2], values[3], x.weight), y.weight));
        });
        return texel;
    }

    [[gnu::always_inline]] Axis along(u32 axis, const Level& level, Mask isLinear, Ints extraOffset = Ints{}) const {
        if (axis >= filteredAxes(setup.dim)) return {};
        return {setup.rules[axis], position[axis], level.size[axis], offsets[axis] + extraOffset, isLinear};
    }

    /// The slice of an array, or of a volume that is not filtered along z.
    Ints sliceIn(const Level& level) const {
        const Ints wanted = setup.dim == Dimension::Volume ? along(2, level, Mask{}).texels[0] : slice + face;
        return clamp(wanted, Ints{}, level.size[2] - 1);
    }

    Texel filterLevel(Ints index) {
        const Level& level = surface.level(asBits(index));
        const Axis x = along(0, level, linear);
        const Axis y = along(1, level, linear);
        if (setup.dim != Dimension::Volume) return filterPlane(level, x, y, sliceIn(level), Mask{});

        const u32 filter = setup.sampler.depthFilter;
        const Mask blends = spread(filter == Sampler::Blended && setup.filters ? -1 : 0);
        const Axis z = along(2, level, filter == Sampler::None ? linear : blends);
        Texel texel = filterPlane(level, x, y, z.texels[0], z.isBorder[0]);
        if (any(z.weight != 0.0F)) blendInto(texel, filterPlane(level, x, y, z.texels[1], z.isBorder[1]), z.weight);
        return texel;
    }

    Ints nearestLevel() const { return (detail.level + fixedOne / 2) >> fractionShift; }

    Texel filterLevels() {
        if (setup.sampler.mipFilter != Sampler::Blended || !setup.filters) return filterLevel(nearestLevel());
        const Ints fraction = detail.level & (fixedOne - 1);
        Texel texel = filterLevel(detail.level >> fractionShift);
        if (any(part.active & (fraction != 0)))
            blendInto(texel, filterLevel((detail.level + (fixedOne - 1)) >> fractionShift),
                      toFloats(fraction) * (1.0F / fixedOne));
        return texel;
    }

    Texel sample() {
        const Ints probes = part.active ? detail.probes : spread(1);
        if (!setup.filters || !any(probes > 1)) return filterLevels();
        const std::array centre{position[0], position[1]};
        Texel mean{};
        for (i32 probe = 0; any(probes > probe); ++probe) {
            const Floats along = toFloats(min(spread(probe), probes - 1)) / toFloats(max(probes - 1, spread(1))) - 0.5F;
            for (u32 axis = 0; axis < 2; ++axis)
                position[axis] = probes > 1 ? fma(detail.span[axis], along, centre[axis]) : centre[axis];
            if (probe == 0)
                mean = filterLevels();
            else
                blendInto(mean, filterLevels(),
                          probes > probe ? spread(1.0F / static_cast<float>(probe + 1)) : Floats{});
        }
        return mean;
    }

    [[gnu::always_inline]] Texel normalised(Texel texel) const {
        setup.mapping.forEachChannel([&](u32 channel) {
            if (bitField(setup.normalisedLast, channel, 1) != 0)
                texel[channel] = asBits(normalise(asFloats(texel[channel]), setup.format.channels[channel]));
        });
        return texel;
    }

    /// What the instruction selects from each texel.
    Texel gatherFrom(const Square& square) const {
        std::array<Texel, 4> texels;
        setup.mapping.forEachChannel([&](u32 channel) {
            const Values values = valuesOf(square, channel);
            for (u32 tap = 0; tap < 4; ++tap) texels[tap][channel] = asBits(values[tap]);
        });
        const auto value = [&](u32 tap) { return setup.mapping.select(texels[tap], 0, spread(-1)); };
        return {value(0), value(1), value(2), value(3)};
    }

    /// Counter-clockwise from the lower left; or the two texels on each side of the sample, in the row that holds it.
    Texel gather() {
        const bool isRow = setup.form.kind == ImageForm::GatherRow;
        const Level& level = surface.level(asBits(nearestLevel()));
        const Axis y = along(1, level, spread(isRow ? 0 : -1));
        std::array<Texel, 2> squares;
        for (i32 index = 0; index < (isRow ? 2 : 1); ++index) {
            const Axis x = along(0, level, spread(-1), spread(isRow ? 2 * index - 1 : 0));
            squares[index] = gatherFrom(squareAt(level, x, y, sliceIn(level), Mask{}));
        }
        if (isRow) return {squares[0][0], squares[0][1], squares[1][0], squares[1][1]};
        return {squares[0][2], squares[0][3], squares[0][1], squares[0][0]};
    }

    void reportDetail(Row* results) const {
        const std::array<Ints, 4> values{detail.level, detail.unclamped};
        for (u32 index = 0; index < 4; ++index)
            if (bitField(setup.form.dmask, index, 1) != 0)
                part.write(*results++, asBits(toFloats(values[index]) * (1.0F / fixedOne)));
    }

    const Setup& setup;
    Surface& surface;
    const Part& part;
    const ImageAddress address;
    std::array<Floats, 3> position;
    std::array<Ints, 3> offsets;
    Ints slice{}; // of a cube, that of its first face
    Ints face{};
    Detail detail;
    Mask linear;
};

} // namespace

std::optional<Fault> sampleImage(Surface& surface) {
    const ImageAccess& access = surface.access;
    const auto sampler = Sampler::decode(access.form.generation, access.sampler);
    if (std::optional<Fault> problem = sampler.findProblem()) {
        problem->lane = std::countr_zero(access.lanes);
        return problem;
    }
    const Setup setup(surface, sampler);
    if (surface.memory.fault) return surface.memory.fault;
    forEachPart(access.lanes, [&](const Part& part) {
        surface.memory.startPart();
        PartSampler(setup, part).run();
        return true;
    });
    return surface.memory.fault;
}

} // namespace wavelift::images
