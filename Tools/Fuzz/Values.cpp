#include "Fuzz/Values.hpp"

#include <algorithm>

namespace wavelift::fuzz {
namespace {

/// For a double, only the part that is in its high dword.
struct Format {
    unsigned exponentBits;
    unsigned fractionBits;

    i32 bias() const { return lowBits(exponentBits - 1); }
    i32 infinite() const { return lowBits(exponentBits); }
};

Format formatOf(Flavour flavour) {
    switch (flavour) {
    case Flavour::Half: return {5, 10};
    case Flavour::BFloat: return {8, 7};
    case Flavour::DoubleHigh: return {11, 20};
    default: return {8, 23};
    }
}

bool isPair(Flavour flavour) { return flavour == Flavour::Half || flavour == Flavour::BFloat; }

/// Runs of ones and lone bits make ties and long carries.
u32 fraction(Random& random, unsigned width) {
    const u32 bit = 1U << random.below(width);
    const u32 noise = random.bits();
    return random.oneOf({0U, 0U, 1U, ~0U, bit, bit - 1, -bit, bit + 1, noise, noise, (noise & -bit) | bit}) &
           lowBits(width);
}

i32 edgeExponent(Random& random, const Format& format) {
    // Where halves, floats and integers of each width end, and where products leave the range.
    const i32 power = random.oneOf({-150, -126, -25, -15, -7, 0, 0, 0, 7, 8, 15, 16, 23, 31, 32, 52, 64, 96, 127});
    const i32 any = random.between(0, format.infinite());
    const i32 near = random.between(-1, 1);
    const i32 exponent = random.oneOf({0, 0, 1, format.bias() + power, format.bias() + power, format.bias() + power,
                                       format.bias() / 2, format.bias() * 3 / 2, format.infinite(), any, any});
    return std::clamp(exponent + near, 0, format.infinite());
}

u32 assemble(Random& random, const Format& format, u32 exponent, u32 fraction) {
    return (random.below(2) << format.exponentBits | exponent) << format.fractionBits | fraction;
}

u32 oneNan(Random& random, const Format& format) {
    const u32 payload = std::max(fraction(random, format.fractionBits), 1U);
    return assemble(random, format, format.infinite(), payload);
}

u32 oneFloat(Random& random, const Format& format, Temper temper) {
    if (temper == Temper::Wild && random.oneIn(6)) return oneNan(random, format);
    if (random.oneIn(12)) return assemble(random, format, 0, 0);
    const i32 exponent = temper == Temper::Tame ? format.bias() + random.between(-3, 3) : edgeExponent(random, format);
    const u32 bits = exponent == format.infinite() ? 0 : fraction(random, format.fractionBits);
    return assemble(random, format, exponent, bits);
}

u32 integer(Random& random, Temper temper) {
    if (temper == Temper::Tame) return random.below(random.oneOf({4U, 40U, 70U, 300U}));
    switch (random.below(6)) {
    case 0: return random.between(-70, 70);
    case 1: {
        const u32 limit =
            random.oneOf({0U, 0U, 0x80U, 0x100U, 0x8000U, 0x10000U, 1U << 23, 1U << 24, 1U << 31, 1U << 31});
        return (random.oneIn(4) ? -limit : limit) + (temper == Temper::Wild ? 0 : -1);
    }
    case 2: {
        u32 bytes = 0;
        for (unsigned byte = 0; byte < 4; ++byte)
            bytes = bytes << 8 |
                    random.oneOf({0U, 0U, 1U, 0x7fU, 0x80U, 0xffU, 0xffU, random.below(16), random.below(256)});
        return bytes;
    }
    case 3: return fraction(random, 32);
    case 4: {
        const u32 bitFieldWidth = random.below(70);
        return bitFieldWidth << 16 | random.below(70);
    }
    default: return random.bits();
    }
}

/// A matrix sums so many that an infinity or a NaN must be rare.
u32 floatByte(Random& random, Flavour flavour, Temper temper) {
    constexpr u32 one = 0x7f, specials = 0x7c;
    const u32 any = random.below(256);
    if (temper == Temper::Wild && random.oneIn(64)) return any | specials;
    if (flavour == Flavour::SmallFloats) return (any & specials) == specials ? any ^ 0x20 : any;
    return temper != Temper::Tame && random.oneIn(8) ? random.oneOf({0U, 1U, 0xfeU, any}) : one - random.between(1, 9);
}

} // namespace

u32 randomValue(Random& random, Flavour flavour, Temper temper) {
    if (flavour == Flavour::Integer) return integer(random, temper);
    if (flavour == Flavour::SmallFloats || flavour == Flavour::Scales) {
        u32 bytes = 0;
        for (unsigned count = 0; count < 4; ++count) bytes = bytes << 8 | floatByte(random, flavour, temper);
        return bytes;
    }
    if (flavour == Flavour::DoubleLow) return random.oneIn(3) ? 0 : fraction(random, 32);
    const u32 value = oneFloat(random, formatOf(flavour), temper);
    return isPair(flavour) ? value | oneFloat(random, formatOf(flavour), temper) << 16 : value;
}

u32 randomNan(Random& random, Flavour flavour) {
    const u32 value = oneNan(random, formatOf(flavour));
    return isPair(flavour) ? value | oneNan(random, formatOf(flavour)) << 16 : value;
}

ValuePool::ValuePool(u64 seed) {
    Random random{seed};
    for (size_t flavour = 0; flavour < rows.size(); ++flavour)
        for (size_t temper = 0; temper < rows[flavour].size(); ++temper)
            for (u32 index = 0; index < rowLength; ++index)
                rows[flavour][temper].push_back(
                    randomValue(random, static_cast<Flavour>(flavour), static_cast<Temper>(temper)));
}

void ValuePool::copyValues(std::span<u32> place, Random& random, Flavour flavour, Temper temper) const {
    // Integers have no NaNs to avoid.
    if (flavour == Flavour::Integer) temper = random.oneOf({Temper::Tame, Temper::Edges, Temper::Wild});
    const std::vector<u32>& row = rows[static_cast<size_t>(flavour)][static_cast<size_t>(temper)];
    std::copy_n(&row[random.below(rowLength - place.size())], place.size(), place.begin());
}

} // namespace wavelift::fuzz
