#include "Translation/InlineSample.hpp"

// These headers also declare functions on host vectors, which this file never calls.
#pragma GCC diagnostic ignored "-Wpsabi"
#include "RdnaAbi/Images/Axis.hpp"
#include "RdnaAbi/Images/Conversion.hpp"
#include "RdnaAbi/Images/LinearLayout.hpp"
#include "Translation/RoutineCall.hpp"

#include <algorithm>

namespace wavelift {

// The names by which the shared templates convert.
static IrI32 toInts(IrF32 value) { return convert<i32>(value); }
static IrF32 toFloats(IrI32 value) { return convert<float>(value); }

namespace {

using Image = images::ImageDescriptor;
using Sampler = images::SamplerDescriptor;
using images::FieldPlace;
using images::ImageForm;
using Axis = images::AxisOf<IrF32, IrI32>;

/// The SGPRs of a descriptor, and what is asked of them.
class DescriptorWords {
public:
    DescriptorWords(TranslationContext& context, const RdnaOperand& operand, unsigned given, unsigned total)
        : asked(total), wanted(total) {
        for (unsigned dword = 0; dword < total; ++dword)
            words.push_back(dword < given ? context.fetch(operand, dword) : context.constant(0U));
    }

    IrU32 read(FieldPlace place) const {
        const unsigned dword = place.first / 32, shift = place.first % 32;
        if (shift + place.count <= 32) return field(words[dword], shift, place.count);
        return low(field(pack(words[dword], words[dword + 1]), shift, place.count));
    }

    /// Of a field within one dword. Bits that are set in `ignored` may be anything.
    void require(FieldPlace place, u32 value, u32 ignored = 0) {
        asked[place.first / 32] |= (lowBits(place.count) & ~ignored) << place.first % 32;
        wanted[place.first / 32] |= value << place.first % 32;
    }

    /// Zero if every requirement is met.
    IrU32 differences() const {
        IrU32 all = words[0] & 0;
        for (size_t dword = 0; dword < words.size(); ++dword)
            all = all | ((words[dword] & asked[dword]) ^ wanted[dword]);
        return all;
    }

private:
    Dwords words;
    std::vector<u32> asked;
    std::vector<u32> wanted;
};

class InlineSample {
public:
    InlineSample(TranslationContext& context, const ImageForm& form)
        : context(context), form(form),
          image(context, context.inst().memory.base, context.inst().image.r128 ? 4 : 8, 8),
          sampler(context, context.inst().image.sampler, 4, 4) {}

    IrBool suitsDescriptors() {
        constexpr u32 maxSize = 1 << 14;
        image.require(place(&Image::type), Image{}.type);
        image.require(place(&Image::format), formatNumber);
        for (const auto zero : {&Image::depth, &Image::firstSlice, &Image::baseLevel, &Image::lastLevel,
                                &Image::maxLevel, &Image::swizzleMode, &Image::isCompressed, &Image::isCornerSampled})
            image.require(place(zero), 0);
        for (const auto zero : {&Sampler::anisotropyShift, &Sampler::isUnnormalised, &Sampler::keepsOneFractionBit,
                                &Sampler::forcesSrgb, &Sampler::reduction})
            sampler.require(place(zero), 0);
        for (const auto filter : {&Sampler::magFilter, &Sampler::minFilter})
            sampler.require(place(filter), Sampler::Linear);
        for (u32 axis = 0; axis < 2; ++axis)
            sampler.require(Sampler::placeOfMode(axis), images::Wrap, images::ClampToEdge);

        // The rest leave invalid descriptors, and huge images, to the call.
        IrU32 differences = images::reservedSelectors(image.read(place(&Image::selectors)));
        for (const auto size : {&Image::width, &Image::height})
            differences = differences | (image.read(place(size)) & -maxSize);
        for (const DescriptorWords* words : {&image, &sampler}) differences = differences | words->differences();
        IrBool suits = differences == 0;
        suits = suits & (image.read(place(&Image::borderSwizzle)) <= Image::lastBorderSwizzle);
        for (const auto filter : {&Sampler::depthFilter, &Sampler::mipFilter})
            suits = suits & (sampler.read(place(filter)) <= Sampler::Blended);
        return suits;
    }

    Dwords sample() {
        // No value here is denormal or a NaN by the time that it matters.
        const IrRuleScope scope(context.builder, ignoringDenormals({.nans = IrNans::Unobserved}));
        const IrU32 width = image.read(place(&Image::width)) + 1;
        const Axis x = along(0, width);
        const Axis y = along(1, image.read(place(&Image::height)) + 1);
        const Dwords texels = loadSquare(x, y, width);
        Dwords values;
        for (u32 component = 0; component < 4; ++component)
            if (bitField(form.dmask, component, 1) != 0)
                values.push_back(filter(texels, x, y, field(image.read(place(&Image::selectors)), 3 * component, 3)));
        return values;
    }

private:
    template <class Descriptor>
    FieldPlace place(u32 Descriptor::* member) const {
        return Descriptor::placeOf(form.generation, member);
    }

    Axis along(u32 axis, IrU32 size) {
        const unsigned dword = axis + (form.has(ImageForm::Bias) ? 1 : 0);
        const IrF32 coordinate = bitCast<float>(context.fetch(imageAddressRegister(context.inst().image, dword)));
        const IrI32 noOffset = context.constant(0);
        const IrI32 linear = context.constant(-1);
        Axis chosen({images::Wrap}, coordinate, bitCast<i32>(size), noOffset, linear);
        const Axis clamped({images::ClampToEdge}, coordinate, bitCast<i32>(size), noOffset, linear);
        const IrBool clamps = sampler.read(Sampler::placeOfMode(axis)) == images::ClampToEdge;
        for (u32 side = 0; side < 2; ++side)
            chosen.texels[side] = select(clamps, clamped.texels[side], chosen.texels[side]);
        chosen.weight = select(clamps, clamped.weight, chosen.weight);
        return chosen;
    }

    /// In the order of the call's own loads, so that the same one is the first to fault.
    Dwords loadSquare(const Axis& x, const Axis& y, IrU32 width) {
        const u32 padding = lowBits(images::LinearLayout::rowAlignmentShift(form.generation) - 2);
        const IrU32 pitch = (width + padding) & ~padding;
        const IrU32 lowHalf = image.read({0, 32});
        const IrU64 base = pack(lowHalf, image.read({32, 8})) << 8;
        Dwords texels;
        for (u32 tap = 0; tap < 4; ++tap) {
            const IrU32 index = bitCast<u32>(y.texels[tap / 2]) * pitch + bitCast<u32>(x.texels[tap % 2]);
            const IrU64 address = base + (convert<u64>(index) << 2);
            texels.push_back(context.builder.load(address, context.exec(), 4)[0]);
        }
        return texels;
    }

    IrU32 filter(const Dwords& texels, const Axis& x, const Axis& y, IrU32 selector) {
        const images::Channel& channel = images::formatOf(form.generation, formatNumber).channels[0];
        const IrU32 shift = (selector & 3) << 3;
        std::array<IrF32, 4> values;
        for (u32 tap = 0; tap < 4; ++tap) values[tap] = toFloats(bitCast<i32>(texels[tap] >> shift & 0xff));
        const IrF32 upper = images::interpolate(values[0], values[1], x.weight);
        const IrF32 filtered =
            images::interpolate(upper, images::interpolate(values[2], values[3], x.weight), y.weight);
        const IrF32 value = images::normalise(filtered, channel);
        const IrF32 constant = convert<float>(selector);
        return bitsOf(select(selector < images::selectX, constant, value));
    }

    TranslationContext& context;
    const ImageForm& form;
    const u32 formatNumber = form.generation >= RdnaGeneration::Rdna3 ? 42 : 56; // 8_8_8_8_UNORM
    DescriptorWords image;
    DescriptorWords sampler;
};

/// A sample in line takes seven times as long to compile as a call, and in vain if the image turns out to be tiled.
bool hasRoomForSample(const IrFunction& function) {
    constexpr u32 maxEarlierCalls = 3;
    u32 calls = 0;
    return std::ranges::none_of(function.values, [&](const IrInst& inst) {
        return inst.op == IrOpcode::Call && inst.immediate == static_cast<u32>(WaveRoutine::Image) &&
               ++calls > maxEarlierCalls;
    });
}

} // namespace

Dwords sampleInLineOr(TranslationContext& context, const ImageForm& form, const std::function<Dwords()>& general) {
    // With one level and one filter, the level of detail does not matter.
    constexpr u32 harmless = ImageForm::Bias | ImageForm::Level | ImageForm::LevelZero | ImageForm::Clamp;
    if (form.kind != ImageForm::Sample || static_cast<images::Dimension>(form.dim) != images::Dimension::Plane ||
        form.dmask == 0 || (form.flags & ~harmless) != 0 || !hasRoomForSample(context.builder.function))
        return general();

    InlineSample inLine(context, form);
    return branchForDwords(inLine.suitsDescriptors(), [&] { return inLine.sample(); }, general);
}

} // namespace wavelift
