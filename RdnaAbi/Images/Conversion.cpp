#include "RdnaAbi/Images/Conversion.hpp"

#include "RdnaAbi/Builtins/Transcendentals.hpp"

namespace wavelift::images {
namespace {

enum class Rounding : bool { TowardZero, Nearest };

/// The inverse of widenSmallFloat. The sign is ignored.
Bits narrowSmallFloat(Bits value, u32 fractionBits, Rounding rounding) {
    constexpr u32 smallestNormal = 113U << 23, infinity = 0x7f800000;
    const bool toNearest = rounding == Rounding::Nearest;
    const u32 dropped = 23 - fractionBits;
    const u32 narrowInfinity = 31U << fractionBits;
    const Bits magnitude = value & 0x7fffffffU;

    Bits rebased = magnitude - (112U << 23);
    if (toNearest) rebased += field(rebased, dropped, 1) + static_cast<u32>(lowBits(dropped - 1));
    const Bits normal = min(rebased >> dropped, spread(toNearest ? narrowInfinity : narrowInfinity - 1));
    const Floats units =
        asFloats(min(magnitude, spread(smallestNormal))) * static_cast<float>(1 << (14 + fractionBits));
    const Bits finite = magnitude < smallestNormal ? asBits(toInts(toNearest ? roundEven(units) : units)) : normal;
    const Bits nan = field(magnitude, dropped, fractionBits) | narrowInfinity | 1U << (fractionBits - 1);
    return magnitude < infinity ? finite : magnitude == infinity ? spread(narrowInfinity) : nan;
}

Bits narrowToHalf(Bits value, Rounding rounding) {
    return narrowSmallFloat(value, 10, rounding) | (value >> 16 & 0x8000U);
}

Bits saturateUnsigned(Bits value, u32 bits) { return min(value, spread(static_cast<u32>(lowBits(bits)))); }

Bits saturateSigned(Bits value, u32 bits) {
    const Ints highest = spread(static_cast<i32>(lowBits(bits - 1)));
    return asBits(clamp(asInts(value), ~highest, highest));
}

/// The nearest code to `fraction * largest`.
Bits quantise(Floats fraction, u32 magnitudeBits) {
    const auto largest = static_cast<float>(lowBits(magnitudeBits));
    if (magnitudeBits > 22) return asBits(toInts(roundEven(fraction * largest)));
    // Added to this, a product is rounded once, to a whole number.
    const Floats units = spread(0x1.8p23F);
    return asBits(fma(fraction, spread(largest), units)) - asBits(units);
}

Floats srgbOfLinear(Floats linear) {
    constexpr float endOfLine = 0.0031308F;
    const Floats base = max(linear, spread(endOfLine));
    const auto power = eachLane<Floats>([&](u32 lane) { return builtins::exp2(builtins::log2(base[lane]) / 2.4F); });
    return linear <= endOfLine ? linear * 12.92F : min(power * 1.055F - 0.055F, spread(1.0F));
}

/// One channel in 32 lanes, which share the choice of conversion.
using Values = std::array<Bits, LoadedParts::count>;

/// The results may have stray bits above the channel's.
[[gnu::always_inline]] inline void encodeChannel(const Channel& channel, Values& values) {
    const u32 bits = channel.bits;
    const auto largest = static_cast<float>(lowBits(bits));
    const auto each = [&](auto encode) {
#pragma GCC unroll 4
        for (Bits& value : values) value = asBits(encode(value));
    };
    const auto within = [](Bits value, float low, float high) { return limit(asFloats(value), low, high); };
    switch (channel.numeric) {
    case Numeric::Unorm: return each([&](Bits value) { return quantise(within(value, 0, 1), bits); });
    case Numeric::Snorm:
        // A half rounds away from zero, as AnyPS5 measured. In wider channels that is also to even.
        if (bits == 2) return each([](Bits value) { return toInts(limit(asFloats(value) * 2.0F, -1, 1)); });
        return each([&](Bits value) { return quantise(within(value, -1, 1), bits - 1); });
    case Numeric::Srgb: return each([&](Bits value) { return quantise(srgbOfLinear(within(value, 0, 1)), bits); });
    case Numeric::Uscaled: return each([&](Bits value) { return toInts(within(value, 0, largest)); });
    case Numeric::Sscaled:
        return each([&](Bits value) { return saturateSigned(asBits(toInts(within(value, -largest, largest))), bits); });
    case Numeric::Uint: return each([&](Bits value) { return saturateUnsigned(value, bits); });
    case Numeric::Sint: return each([&](Bits value) { return saturateSigned(value, bits); });
    default:
        if (bits == 32) return;
        if (bits == 16) return each([](Bits value) { return narrowToHalf(value, Rounding::TowardZero); });
        return each([&](Bits value) {
            return asFloats(value) < 0.0F ? Bits{} : narrowSmallFloat(value, bits - 5, Rounding::TowardZero);
        });
    }
}

/// Vulkan's "RGB to shared exponent conversion".
Bits encodeSharedExponent(const Texel& texel) {
    constexpr float largest = 511 * 128;
    std::array<Floats, 3> values;
    for (u32 index = 0; index < 3; ++index) values[index] = limit(asFloats(texel[index]), 0, largest);
    const Floats greatest = max(values[0], max(values[1], values[2]));
    // Half a unit of the ninth significant bit carries into the exponent if the greatest would round up to 512.
    const Bits exponent = max((asBits(abs(greatest)) + (1U << 14)) >> 23, spread(111U)) - 111U;
    const Floats scale = asFloats((151U - exponent) << 23);
    Bits packed = exponent << 27;
    for (u32 index = 0; index < 3; ++index) packed |= asBits(toInts(values[index] * scale + 0.5F)) << (9 * index);
    return packed;
}

} // namespace

const std::array<u32, 256>& linearOfSrgb() {
    static const std::array<u32, 256> table = [] {
        std::array<u32, 256> made{};
        for (u32 code = 0; code < made.size(); ++code) {
            const double encoded = code / 255.0;
            const double linear = encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
            // The AnyPS5 project measured on gfx1035 that the result is rounded to eight significant bits.
            made[code] = (std::bit_cast<u32>(static_cast<float>(linear)) + 0x8000) & 0xffff0000;
        }
        return made;
    }();
    return table;
}

DataMapping::DataMapping(const Format& format, u32 selectors, u32 mask, bool d16)
    : format(format), selectors(selectors), mask(mask), d16(d16) {
    for (u32 component = 0; component < 4; ++component) {
        if (bitField(mask, component, 1) == 0) continue;
        const u32 chosen = selector(component);
        const u32 channel = chosen % 4;
        if (chosen < selectX) {
            sources[count++] = {Source::Constant, chosen == selectOne ? one() : 0};
        } else if (format.channels[channel].numeric == Numeric::Absent) {
            // A format without alpha is opaque.
            sources[count++] = {Source::Missing, channel == 3 ? one() : 0};
        } else {
            sources[count++] = {Source::Present, channel};
            channelsRead |= 1U << channel;
        }
    }
}

Texel DataMapping::decode(const Element& element) const {
    Texel texel;
    forEachChannel([&](u32 index) { texel[index] = decodeChannel<1>(format.channels[index], &element)[0]; });
    return texel;
}

void DataMapping::writeElements(const LoadedParts& loaded, Row* rows) const {
    for (u32 position = 0; position < count; ++position) {
        const Source& source = sources[position];
        std::array<Bits, LoadedParts::count> values;
        if (source.kind == Source::Present)
            values = decodeChannel<LoadedParts::count>(format.channels[source.value], loaded.elements.data());
        else
            values.fill(spread(source.value));
        const Bits always = spread(source.kind == Source::Constant ? ~0U : 0U);
        for (u32 index = 0; index < values.size(); ++index)
            writeValue({loaded.first + index * vectorLanes}, position,
                       values[index] & (asBits(loaded.inRange[index]) | always), rows);
    }
}

// RDNA3 manual, 9.3.1.
Bits DataMapping::narrow(Bits value) const {
    if (format.numeric() == Numeric::Uint) return saturateUnsigned(value, 16);
    if (format.numeric() == Numeric::Sint) return saturateSigned(value, 16) & 0xffffU;
    return narrowToHalf(value, format.isSingleFloat() ? Rounding::TowardZero : Rounding::Nearest);
}

Bits DataMapping::widen(Bits half) const {
    if (format.numeric() == Numeric::Uint) return field(half, 0, 16);
    return format.numeric() == Numeric::Sint ? asBits(signedField(half, 0, 16)) : widenHalf(half);
}

void DataMapping::writeValues(const Part& part, std::span<const Bits> values, Row* rows) const {
    for (u32 position = 0; position < values.size(); ++position) writeValue(part, position, values[position], rows);
}

void DataMapping::encode(const StoredRows& stored, u32 first, std::array<Element, LoadedParts::count>& elements) const {
    // A channel takes the first component that a load would put it in.
    constexpr u32 none = 4;
    std::array positions{none, none, none, none};
    for (u32 component = 4; component-- > 0;) {
        if (selector(component) < selectX) continue;
        const u32 unsupplied = stored.repeatsFirst ? 0 : none;
        positions[selector(component) - selectX] =
            bitField(mask, component, 1) != 0 ? std::popcount(mask & lowBits(component)) : unsupplied;
    }
    const auto supplied = [&](u32 channel, u32 index) {
        const u32 position = positions[channel];
        const Part part{first + index * vectorLanes};
        if (position == none) return Bits{};
        if (!d16) return part.read(stored.rows[position]);
        return widen(part.read(stored.rows[position / 2]) >> (stored.startsHigh || position % 2 != 0 ? 16 : 0));
    };

    if (format.numeric() == Numeric::SharedExponent) {
        for (u32 index = 0; index < elements.size(); ++index)
            elements[index] = {encodeSharedExponent({supplied(0, index), supplied(1, index), supplied(2, index)})};
        return;
    }
    elements = {};
    for (u32 number = 0; number < 4; ++number) {
        const Channel channel = format.channels[number];
        if (channel.numeric == Numeric::Absent) continue;
        Values values{supplied(number, 0), supplied(number, 1), supplied(number, 2), supplied(number, 3)};
        encodeChannel(channel, values);
#pragma GCC unroll 4
        for (u32 index = 0; index < values.size(); ++index)
            elements[index][channel.first / 32] |= field(values[index], 0, channel.bits) << (channel.first % 32);
    }
}

} // namespace wavelift::images
