// A sample is a tree of blends: anisotropic probes, of two mip levels, of two slices of a volume, of four texels.
#include "RdnaAbi/Images/Sampling.hpp"

#include "RdnaAbi/Images/Axis.hpp"
#include "RdnaAbi/Images/Cube.hpp"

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
        const bool crossesSeams = dim == Dimension::Cube && sampler.keepsCubeFacesApart == 0;
        for (u32 axis = 0; axis < 3; ++axis) {
            const u32 mode = crossesSeams ? ClampToHalfBorder : sampler.addressModes[axis];
            rules[axis] = {mode, !form.has(ImageForm::Unnormalised) && sampler.isUnnormalised == 0,
                           sampler.truncates != 0, crossesSeams,
                           sampler.keepsOneFractionBit != 0 ? fixedOne / 2 : fixedOne - 1};
            hasBorder |= axis < filteredAxes(dim) && mode >= ClampToHalfBorder && !crossesSeams;
        }
        if (hasBorder) findBorder();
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
    const Format format;
    const DataMapping mapping;
    const bool filters = !format.isInteger();
    const bool hasFloatTexels = format.numeric() == Numeric::Float;
    /// Otherwise every level of detail gives the same.
    const bool needsDetail = form.kind == ImageForm::Lod || surface.image.viewedLevels() > 1 ||
                             sampler.minFilter != sampler.magFilter || sampler.minFilter >= Sampler::Anisotropic;
    /// Whether texels go to the filter as they are decoded, and it averages finite numbers.
    bool isPlain() const {
        return !hasBorder && !hasFloatTexels && !form.has(ImageForm::Compare) && sampler.reduction == Sampler::Average;
    }
    std::array<AxisRule, 3> rules;
    bool hasBorder = false;
    std::array<u32, 4> border{};
};

/// The instruction for one part of a wave.
class PartSampler {
public:
    PartSampler(const Setup& setup, const Part& part)
        : setup(setup), surface(setup.surface), part(part), address(surface.access, part),
          channels(setup.mapping.channelsRead()), isPlain(setup.isPlain()) {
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
        case ImageForm::Sample: return setup.mapping.writeTexel(part, sample(), spread(-1), results);
        case ImageForm::Gather: return setup.mapping.writeValues(part, gatherSquare(), results);
        case ImageForm::GatherRow: return setup.mapping.writeValues(part, gatherRow(), results);
        default: return reportDetail(results);
        }
    }

private:
    using Square = std::array<Texel, 4>; // by rows

    template <class Visit>
    [[gnu::always_inline]] void forEachChannel(Visit visit) const {
#pragma GCC unroll 4
        for (u32 channel = 0; channel < 4; ++channel)
            if (bitField(channels, channel, 1) != 0) visit(channel);
    }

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
    void adjust(Texel& texel, Mask isBorder) const {
        forEachChannel([&](u32 channel) {
            Bits value = isBorder ? spread(setup.border[channel]) : texel[channel];
            if (setup.hasFloatTexels) value = (value & 0x7f800000U) == 0 ? value & 0x80000000U : value;
            texel[channel] = setup.form.has(ImageForm::Compare) ? asBits(compare(asFloats(value))) : value;
        });
    }

    [[gnu::always_inline]] Texel fetch(const Level& level, Ints x, Ints y, Ints z, Mask isBorder) {
        const Coordinates at{asBits(x), asBits(y), asBits(z)};
        Texel texel = setup.mapping.decode(surface.readTexel(part, part.active & ~isBorder, level, at));
        if (!isPlain) adjust(texel, isBorder);
        return texel;
    }

    /// A texel of weight zero has no effect, even if it is infinite.
    Floats blendCarefully(Floats first, Floats second, Floats weight) const {
        Floats blended = fma(second - first, weight, first);
        if (setup.sampler.reduction != Sampler::Average)
            blended = setup.sampler.reduction == Sampler::Minimum ? min(first, second) : max(first, second);
        else
            blended = abs(blended) < HUGE_VALF ? blended : first * (1.0F - weight) + second * weight;
        return weight == 0.0F ? first : blended;
    }

    [[gnu::always_inline]] void blend(Texel& into, const Texel& other, Floats weight) const {
        forEachChannel([&](u32 channel) {
            const Floats first = asFloats(into[channel]);
            const Floats second = asFloats(other[channel]);
            into[channel] =
                asBits(isPlain ? fma(second - first, weight, first) : blendCarefully(first, second, weight));
        });
    }

    Texel fetchFromCube(const Level& level, Ints x, Ints y, Mask& isCorner) {
        Ints side = face;
        isCorner = crossSeams(side, x, y, level.size[0]);
        const auto inside = [&](Ints index, u32 axis) { return clamp(index, Ints{}, level.size[axis] - 1); };
        return fetch(level, inside(x, 0), inside(y, 1), inside(slice + side, 2), Mask{});
    }

    /// The texel that a cube's corner lacks is the mean of the other three.
    Square squareOnCube(const Level& level, const Axis& x, const Axis& y) {
        Square square;
        std::array<Mask, 4> isCorner;
        for (u32 tap = 0; tap < 4; ++tap)
            square[tap] = fetchFromCube(level, x.texels[tap % 2], y.texels[tap / 2], isCorner[tap]);
        if (!setup.filters || !any(isCorner[0] | isCorner[1] | isCorner[2] | isCorner[3])) return square;
        forEachChannel([&](u32 channel) {
            Floats sum{};
            for (u32 tap = 0; tap < 4; ++tap) sum += isCorner[tap] ? Floats{} : asFloats(square[tap][channel]);
            for (u32 tap = 0; tap < 4; ++tap)
                square[tap][channel] = isCorner[tap] ? asBits(sum / 3.0F) : square[tap][channel];
        });
        return square;
    }

    [[gnu::always_inline]] Square squareAt(const Level& level, const Axis& x, const Axis& y, Ints z, Mask isBorder) {
        if (setup.rules[0].crossesSeams) return squareOnCube(level, x, y);
        Square square;
        for (u32 tap = 0; tap < 4; ++tap)
            square[tap] = fetch(level, x.texels[tap % 2], y.texels[tap / 2], z,
                                x.isBorder[tap % 2] | y.isBorder[tap / 2] | isBorder);
        return square;
    }

    Texel filterPlane(const Level& level, const Axis& x, const Axis& y, Ints z, Mask isBorder) {
        if (!any(linear) && !setup.rules[0].crossesSeams)
            return fetch(level, x.texels[0], y.texels[0], z, x.isBorder[0] | y.isBorder[0] | isBorder);
        Square square = squareAt(level, x, y, z, isBorder);
        if (!setup.filters) return square[0];
        blend(square[0], square[1], x.weight);
        blend(square[2], square[3], x.weight);
        blend(square[0], square[2], y.weight);
        return square[0];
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
        const Level level = surface.level(asBits(index));
        const Axis x = along(0, level, linear);
        const Axis y = along(1, level, linear);
        if (setup.dim != Dimension::Volume) return filterPlane(level, x, y, sliceIn(level), Mask{});

        const u32 filter = setup.sampler.depthFilter;
        const Mask blends = spread(filter == Sampler::Blended && setup.filters ? -1 : 0);
        const Axis z = along(2, level, filter == Sampler::None ? linear : blends);
        Texel texel = filterPlane(level, x, y, z.texels[0], z.isBorder[0]);
        if (any(z.weight != 0.0F)) blend(texel, filterPlane(level, x, y, z.texels[1], z.isBorder[1]), z.weight);
        return texel;
    }

    Ints nearestLevel() const { return (detail.level + fixedOne / 2) >> fractionShift; }

    Texel filterLevels() {
        if (setup.sampler.mipFilter != Sampler::Blended || !setup.filters) return filterLevel(nearestLevel());
        const Ints fraction = detail.level & (fixedOne - 1);
        Texel texel = filterLevel(detail.level >> fractionShift);
        if (any(part.active & (fraction != 0)))
            blend(texel, filterLevel((detail.level + (fixedOne - 1)) >> fractionShift),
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
                blend(mean, filterLevels(), probes > probe ? spread(1.0F / static_cast<float>(probe + 1)) : Floats{});
        }
        return mean;
    }

    /// Counter-clockwise from the lower left.
    Texel gatherSquare() {
        const Level level = surface.level(asBits(nearestLevel()));
        const Square square =
            squareAt(level, along(0, level, spread(-1)), along(1, level, spread(-1)), sliceIn(level), Mask{});
        const auto value = [&](u32 tap) { return setup.mapping.select(square[tap], 0, spread(-1)); };
        return {value(2), value(3), value(1), value(0)};
    }

    /// The two texels on each side of the sample, in the row that holds it.
    Texel gatherRow() {
        const Level level = surface.level(asBits(nearestLevel()));
        const Axis y = along(1, level, Mask{});
        Texel values;
        for (u32 pair = 0; pair < 2; ++pair) {
            const Axis x = along(0, level, spread(-1), spread(pair == 0 ? -1 : 1));
            const Square square = squareAt(level, x, y, sliceIn(level), Mask{});
            for (u32 side = 0; side < 2; ++side)
                values[2 * pair + side] = setup.mapping.select(square[side], 0, spread(-1));
        }
        return values;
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
    const u32 channels;
    const bool isPlain;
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
    forEachPart(access.lanes, [&](const Part& part) {
        if (!surface.memory.fault) PartSampler(setup, part).run();
        return !surface.memory.fault;
    });
    return surface.memory.fault;
}

} // namespace wavelift::images
