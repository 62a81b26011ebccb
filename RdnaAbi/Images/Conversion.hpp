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

/// Correctly rounded, for a whole code.
template <class F>
F normalise(F code, const Channel& channel) {
    return fma(code, channel.scale, code * channel.scaleError);
}

/// One channel, which is present, of several texels. They share the choice of conversion.
template <size_t count>
[[gnu::always_inline]] inline std::array<Bits, count> decodeChannel(const Channel& channel, const Element* elements) {
    const u32 first = channel.first % 32;
    const u32 bits = channel.bits;
    const auto each = [&](auto decode) {
        std::array<Bits, count> values;
#pragma GCC unroll 4
        for (size_t index = 0; index < count; ++index)
            values[index] = asBits(decode(elements[index][channel.first / 32]));
        return values;
    };
    const auto code = [&](Bits dword) { return asInts(field(dword, first, bits)); };
    const auto signedCode = [&](Bits dword) { return signedField(dword, first, bits); };
    // Ahead of the switch, since it is how filters take most textures.
    if (channel.numeric == Numeric::Uscaled) return each([&](Bits dword) { return toFloats(code(dword)); });
    switch (channel.numeric) {
    case Numeric::Unorm: return each([&](Bits dword) { return normalise(toFloats(code(dword)), channel); });
    case Numeric::Snorm:
        return each([&](Bits dword) { return max(normalise(toFloats(signedCode(dword)), channel), spread(-1.0F)); });
    case Numeric::Sscaled: return each([&](Bits dword) { return toFloats(signedCode(dword)); });
    case Numeric::Sint: return each(signedCode);
    case Numeric::Srgb:
        return each([&, &table = linearOfSrgb()](Bits dword) { return lookUp(table, asBits(code(dword))); });
    case Numeric::SharedExponent:
        return each([&](Bits dword) { return toFloats(code(dword)) * asFloats(((dword >> 27) + 103U) << 23); });
    case Numeric::Float:
        if (bits == 32) return each(code);
        if (bits == 16) return each([&](Bits dword) { return widenHalf(dword >> first); });
        return each([&](Bits dword) { return widenSmallFloat(asBits(code(dword)), bits - 5); });
    default: return each(code);
    }
}

/// What 32 lanes have read, so that they can share each choice of conversion. A part with no active lane stays zero.
struct LoadedParts {
    static constexpr u32 count = 32 / vectorLanes;

    u32 first = 0; // lane
    std::array<Element, count> elements{};
    std::array<Mask, count> inRange{};
};

/// The VGPRs of a store. Components that it does not supply are zero, or copies of the first.
struct StoredRows {
    const Row* rows;
    bool startsHigh;
    bool repeatsFirst;
};

/// How an instruction's values map to a format's channels, and to VGPRs.
class DataMapping {
public:
    /// `selectors` is the descriptor's four dst_sel fields, and `mask` has a bit for each that the VGPRs hold.
    DataMapping(const Format& format, u32 selectors, u32 mask, bool d16);

    /// Each of the format's channels that `select` reads.
    template <class Visit>
    [[gnu::always_inline]] void forEachChannel(Visit visit) const {
        forEachBit(channelsRead, visit);
    }
    u32 one() const { return format.isInteger() ? 1 : std::bit_cast<u32>(1.0F); }

    /// Only those channels are set.
    Texel decode(const Element& element) const;
    /// The `position`th of the values in VGPRs. Every channel of a texel that is out of range is zero.
    Bits select(const Texel& texel, u32 position, Mask inRange) const {
        const Source& source = sources[position];
        if (source.kind == Source::Constant) return spread(source.value);
        return (source.kind == Source::Missing ? spread(source.value) : texel[source.value]) & asBits(inRange);
    }
    /// Writes the values that the mask selects.
    void writeTexel(const Part& part, const Texel& texel, Row* rows) const {
        for (u32 position = 0; position < count; ++position)
            writeValue(part, position, select(texel, position, spread(-1)), rows);
    }
    /// Writes these values as they are, or narrowed and paired for d16.
    void writeValues(const Part& part, std::span<const Bits> values, Row* rows) const;

    /// `read(part, element, inRange)` sets those two for each part with an active lane, and gives false to stop.
    template <class Read>
    void load(u64 lanes, Row* rows, Read read) const {
        bool goesOn = true;
        for (u32 first = 0; first < 64 && goesOn; first += 32) {
            if (bitField(lanes, first, 32) == 0) continue;
            LoadedParts loaded{first};
            forEachPart(lanes & lowBits(32) << first, [&](const Part& part) {
                const u32 index = part.first / vectorLanes % LoadedParts::count;
                return goesOn = read(part, loaded.elements[index], loaded.inRange[index]);
            });
            writeElements(loaded, rows);
        }
    }

    /// `write(part, element)` gets what each part with an active lane leaves in memory, and gives false to stop.
    template <class Write>
    void store(u64 lanes, const StoredRows& rows, Write write) const {
        std::array<Element, LoadedParts::count> elements;
        u32 encoded = ~0U; // their first lane
        forEachPart(lanes, [&](const Part& part) {
            if (part.first / 32 * 32 != encoded) encode(rows, encoded = part.first / 32 * 32, elements);
            return write(part, elements[part.first / vectorLanes % elements.size()]);
        });
    }

private:
    struct Source {
        enum Kind : u32 { Constant, Missing, Present };

        Kind kind = Constant;
        u32 value = 0; // or the channel that is present
    };

    u32 selector(u32 component) const { return bitField(selectors, 3 * component, 3); }
    [[gnu::always_inline]] void writeValue(const Part& part, u32 position, Bits value, Row* rows) const {
        if (!d16) return part.write(rows[position], value);
        Row& row = rows[position / 2];
        part.write(row, position % 2 == 0 ? narrow(value) : part.read(row) | narrow(value) << 16);
    }
    void writeElements(const LoadedParts& loaded, Row* rows) const;
    void encode(const StoredRows& stored, u32 first, std::array<Element, LoadedParts::count>& elements) const;
    Bits narrow(Bits value) const;
    Bits widen(Bits half) const;

    const Format& format;
    u32 selectors;
    u32 mask;
    bool d16;
    u32 channelsRead = 0;
    u32 count = 0;
    std::array<Source, 4> sources{};
};

} // namespace wavelift::images
