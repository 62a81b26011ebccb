// Between a format's bits in memory and values in VGPRs.
#pragma once

#include "RdnaAbi/Images/Descriptors.hpp"
#include "RdnaAbi/Images/Lanes.hpp"

namespace wavelift::images {

/// A float with five exponent bits, `fractionBits` below them, and no sign.
inline Bits widenSmallFloat(Bits magnitude, u32 fractionBits) {
    const Bits aligned = magnitude << (23 - fractionBits);
    const Floats denormal = toFloats(asInts(aligned)) * 0x1p-37F;
    const Bits notDenormal = asInts(aligned) >= 31 << 23 ? aligned | 0x7f800000U : aligned + (112U << 23);
    return asInts(aligned) < 1 << 23 ? asBits(denormal) : notDenormal;
}

/// From the low half of each lane.
inline Bits widenHalf(Bits half) { return widenSmallFloat(half & 0x7fffU, 10) | (half & 0x8000U) << 16; }

/// The float for each 8-bit code.
const std::array<u32, 256>& linearOfSrgb();

/// Correctly rounded.
inline Floats normalise(Ints code, const Channel& channel) {
    const Floats whole = toFloats(code);
    return fma(whole, spread(channel.scale), whole * channel.scaleError);
}

/// Of a channel that is present.
[[gnu::always_inline]] inline Bits decodeChannel(const Channel& channel, const Element& element) {
    const Bits dword = element[channel.first / 32];
    const u32 first = channel.first % 32;
    const auto code = [&] { return field(dword, first, channel.bits); };
    const auto signedCode = [&] { return signedField(dword, first, channel.bits); };
    // Ahead of the switch, since most textures are this.
    if (channel.numeric == Numeric::Unorm) return asBits(normalise(asInts(code()), channel));
    switch (channel.numeric) {
    case Numeric::Snorm: return asBits(max(normalise(signedCode(), channel), spread(-1.0F)));
    case Numeric::Uscaled: return asBits(toFloats(asInts(code())));
    case Numeric::Sscaled: return asBits(toFloats(signedCode()));
    case Numeric::Sint: return asBits(signedCode());
    case Numeric::Srgb: return lookUp(linearOfSrgb(), code());
    case Numeric::SharedExponent: return asBits(toFloats(asInts(code())) * asFloats(((dword >> 27) + 103U) << 23));
    case Numeric::Float:
        if (channel.bits == 32) return dword;
        return channel.bits == 16 ? widenHalf(dword >> first) : widenSmallFloat(code(), channel.bits - 5);
    default: return code();
    }
}

/// How an instruction's values map to a format's channels, and to VGPRs.
class DataMapping {
public:
    /// `selectors` is the descriptor's four dst_sel fields, and `mask` has a bit for each that the VGPRs hold.
    DataMapping(const Format& format, u32 selectors, u32 mask, bool d16);

    /// A bit for each of the format's channels that `select` reads.
    u32 channelsRead() const { return read; }
    u32 one() const { return format.isInteger() ? 1 : std::bit_cast<u32>(1.0F); }

    /// Only `channelsRead()` are set.
    [[gnu::always_inline]] Texel decode(const Element& element) const {
        Texel texel;
        for (u32 index = 0; index < 4; ++index)
            if (bitField(read, index, 1) != 0) texel[index] = decodeChannel(format.channels[index], element);
        return texel;
    }
    /// The `position`th of the values in VGPRs. Every channel of a texel that is out of range is zero.
    Bits select(const Texel& texel, u32 position, Mask inRange) const {
        const Source& source = sources[position];
        if (source.kind == Source::Constant) return spread(source.value);
        return (source.kind == Source::Missing ? spread(source.value) : texel[source.value]) & asBits(inRange);
    }
    /// Writes the values that the mask selects.
    void writeTexel(const Part& part, const Texel& texel, Mask inRange, Row* rows) const;
    /// Writes these values as they are, or narrowed and paired for d16.
    void writeValues(const Part& part, std::span<const Bits> values, Row* rows) const;

    /// What a store leaves in memory. Components that it does not supply are zero, or copies of the first.
    Element encode(const Part& part, const Row* rows, bool startsHigh, bool repeatsFirst) const;

private:
    struct Source {
        enum Kind : u32 { Constant, Missing, Present };

        Kind kind = Constant;
        u32 value = 0; // or the channel that is present
    };

    u32 selector(u32 component) const { return bitField(selectors, 3 * component, 3); }
    Bits narrow(Bits value) const;
    Bits widen(Bits half) const;

    const Format& format;
    u32 selectors;
    u32 mask;
    bool d16;
    u32 read = 0;
    u32 count = 0;
    std::array<Source, 4> sources{};
};

} // namespace wavelift::images
