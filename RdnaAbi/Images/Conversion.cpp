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

/// The result may have stray bits above the channel's.
Bits encodeChannel(const Channel& channel, Bits value) {
    const Floats number = asFloats(value);
    const auto largest = static_cast<float>(lowBits(channel.bits));
    switch (channel.numeric) {
    case Numeric::Unorm: return quantise(limit(number, 0, 1), channel.bits);
    case Numeric::Snorm:
        // A half rounds away from zero, as AnyPS5 measured. In wider channels that is also to even.
        if (channel.bits == 2) return asBits(toInts(limit(number * 2.0F, -1, 1)));
        return quantise(limit(number, -1, 1), channel.bits - 1);
    case Numeric::Srgb: return quantise(srgbOfLinear(limit(number, 0, 1)), channel.bits);
    case Numeric::Uscaled: return asBits(toInts(limit(number, 0, largest)));
    case Numeric::Sscaled: return saturateSigned(asBits(toInts(limit(number, -largest, largest))), channel.bits);
    case Numeric::Uint: return saturateUnsigned(value, channel.bits);
    case Numeric::Sint: return saturateSigned(value, channel.bits);
    default:
        if (channel.bits == 32) return value;
        if (channel.bits == 16) return narrowToHalf(value, Rounding::TowardZero);
        return number < 0.0F ? Bits{} : narrowSmallFloat(value, channel.bits - 5, Rounding::TowardZero);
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

Element DataMapping::encode(const Part& part, const Row* rows, bool startsHigh, bool repeatsFirst) const {
    const auto supplied = [&](u32 position) {
        if (!d16) return part.read(rows[position]);
        return widen(part.read(rows[position / 2]) >> (startsHigh || position % 2 != 0 ? 16 : 0));
    };
    // A channel takes the first component that a load would put it in.
    Texel texel{};
    for (u32 component = 4; component-- > 0;) {
        if (selector(component) < selectX) continue;
        const bool isSupplied = bitField(mask, component, 1) != 0;
        const u32 position = isSupplied ? std::popcount(mask & lowBits(component)) : 0;
        texel[selector(component) - selectX] = isSupplied || repeatsFirst ? supplied(position) : Bits{};
    }

    if (format.numeric() == Numeric::SharedExponent) return {encodeSharedExponent(texel)};
    Element element{};
    for (u32 index = 0; index < 4; ++index)
        if (const Channel& channel = format.channels[index]; channel.numeric != Numeric::Absent)
            element[channel.first / 32] |= field(encodeChannel(channel, texel[index]), 0, channel.bits)
                                           << (channel.first % 32);
    return element;
}

} // namespace wavelift::images
