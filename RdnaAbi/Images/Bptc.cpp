// BC6H and BC7. A block's mode decides where its fields lie, so each mode that some lane has is decoded in turn.
#include "RdnaAbi/Images/Blocks.hpp"

#include <string_view>

namespace wavelift::images {
namespace {

// For each partition, the subset of each texel in one or two bits, and the texels that anchor the later subsets.

constexpr std::array<u16, 64> twoSubsets{
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80, 0xe800, 0xffe8,
    0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310, 0x3100, 0x8cce, 0x088c, 0x3110,
    0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa, 0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696,
    0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc, 0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720,
    0xc936, 0x936c, 0x39c6, 0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};

constexpr std::array<u32, 64> threeSubsets{
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254};

constexpr std::array<u8, 64> hexDigits(std::string_view text) {
    std::array<u8, 64> numbers{};
    for (size_t index = 0; index < numbers.size(); ++index)
        numbers[index] = std::string_view("0123456789abcdef").find(text[index]);
    return numbers;
}

constexpr auto secondOfTwo = hexDigits("fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f");
constexpr auto secondOfThree = hexDigits("33ff83ff88666533338f336a588685ff8f356a8ff3f5ffff3f55585a5a8dfc33");
constexpr auto thirdOfThree = hexDigits("f883ff38fffffff8f8f3f8f83f6affa8f3faa89a6f8f3668f3ffffffffff3ff8");

/// Where a texel stands in its block's partition.
class Placement {
public:
    Placement(u32 subsets, Bits partition, Bits texel) : texel(texel) {
        addAnchor(Bits{});
        if (subsets == 2) {
            subset = lookUp(twoSubsets, partition) >> texel & 1U;
            addAnchor(lookUp(secondOfTwo, partition));
        } else if (subsets == 3) {
            subset = lookUp(threeSubsets, partition) >> (2U * texel) & 3U;
            addAnchor(lookUp(secondOfThree, partition));
            addAnchor(lookUp(thirdOfThree, partition));
        }
    }

    /// The second endpoint's share in 64ths, from indices that start at bit `first`. An anchor's has one bit fewer.
    Ints weight(const Element& block, u32 first, u32 bits) const {
        const Bits index = blockField(block, first + bits * texel - anchorsBefore, bits - anchorsHere);
        return toInts(toFloats(asInts(index)) * (64.0F / static_cast<float>(lowBits(bits))) + 0.5F);
    }

    Bits subset{};

private:
    void addAnchor(Bits anchor) {
        anchorsBefore += asBits(anchor < texel) & 1U;
        anchorsHere += asBits(anchor == texel) & 1U;
    }

    Bits texel;
    Bits anchorsBefore{};
    Bits anchorsHere{};
};

Ints interpolate(Ints first, Ints second, Ints weight) { return (first * (64 - weight) + second * weight + 32) >> 6; }

/// Takes fields that lie at the same place in every lane's block.
struct BitReader {
    const Element& block;
    u32 position = 0;

    Bits take(u32 count) {
        const u32 shift = position % 32;
        Bits bits = block[position / 32] >> shift;
        if (shift + count > 32) bits |= block[position / 32 + 1] << (32 - shift);
        position += count;
        return field(bits, 0, count);
    }
};

struct Bc7Mode {
    u8 subsets, partitionBits, rotationBits, selectionBits, colourBits, alphaBits;
    u8 lowBitsPerSubset; // one that its endpoints share, or one each
    u8 indexBits, secondIndexBits;
};

constexpr std::array<Bc7Mode, 8> bc7Modes{{
    {3, 4, 0, 0, 4, 0, 2, 3, 0},
    {2, 6, 0, 0, 6, 0, 1, 3, 0},
    {3, 6, 0, 0, 5, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 2, 2, 0},
    {1, 0, 2, 1, 5, 6, 0, 2, 3},
    {1, 0, 2, 0, 7, 8, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 2, 4, 0},
    {2, 6, 0, 0, 5, 5, 2, 2, 0},
}};

Bits decodeBc7Mode(u32 number, const Element& block, Bits texel) {
    const Bc7Mode& mode = bc7Modes[number];
    BitReader reader{block, number + 1};
    const Placement placement(mode.subsets, reader.take(mode.partitionBits), texel);
    const Bits rotation = reader.take(mode.rotationBits);
    const Mask swapsIndices = reader.take(mode.selectionBits) != 0;

    const u32 lowBitsAt = reader.position + 2 * mode.subsets * (3 * mode.colourBits + mode.alphaBits);
    const u32 indicesAt = lowBitsAt + mode.subsets * mode.lowBitsPerSubset;
    const Ints weight = placement.weight(block, indicesAt, mode.indexBits);
    const Ints secondWeight = mode.secondIndexBits == 0
                                  ? weight
                                  : placement.weight(block, indicesAt + 16 * mode.indexBits - 1, mode.secondIndexBits);
    const Bits lowBitPair = blockField(block, lowBitsAt + placement.subset * u32{mode.lowBitsPerSubset}, spread(2U));

    const auto decodeChannel = [&](u32 channel, u32 bits, Ints share) {
        const u32 first = reader.position + channel * 2 * mode.subsets * mode.colourBits;
        const Bits pair = blockField(block, first + placement.subset * (2 * bits), spread(2 * bits));
        const auto endpoint = [&](u32 which) {
            Bits code = field(pair, which * bits, bits);
            if (mode.lowBitsPerSubset != 0) code = code << 1 | field(lowBitPair, which % mode.lowBitsPerSubset, 1);
            const u32 precision = bits + (mode.lowBitsPerSubset != 0 ? 1 : 0);
            return asInts(code << (8 - precision) | code >> (2 * precision - 8));
        };
        return asBits(interpolate(endpoint(0), endpoint(1), share));
    };
    const Bits alpha =
        mode.alphaBits == 0 ? spread(255U) : decodeChannel(3, mode.alphaBits, swapsIndices ? weight : secondWeight);
    Bits colours{};
    Bits fourth = alpha;
    for (u32 channel = 0; channel < 3; ++channel) {
        const Bits colour = decodeChannel(channel, mode.colourBits, swapsIndices ? secondWeight : weight);
        const Mask isRotated = rotation == channel + 1;
        colours |= (isRotated ? alpha : colour) << (8 * channel);
        fourth = isRotated ? colour : fourth;
    }
    return colours | fourth << 24;
}

/// Consecutive bits of a block that go to one channel of one endpoint.
struct Run {
    u8 channel = 0;
    u8 endpoint = 0;
    u8 first = 0;
    u8 count = 0;
};

struct Bc6hMode {
    /// Each word of `layout` is a channel, an endpoint, and the first and last of its bits in hexadecimal.
    constexpr Bc6hMode(u8 code, u8 bits, std::array<u8, 3> deltaBits, std::string_view layout)
        : code(code), bits(bits), deltaBits(deltaBits) {
        const auto at = [&](size_t index, std::string_view names) {
            return static_cast<u8>(names.find(layout[index]));
        };
        for (size_t word = 0; word < layout.size(); word += 5) {
            const u8 first = at(word + 2, "0123456789abcdef");
            const auto count = static_cast<u8>(at(word + 3, "0123456789abcdef") - first + 1);
            runs[runCount++] = {at(word, "rgb"), at(word + 1, "wxyz"), first, count};
        }
    }

    u32 codeBits() const { return code < 2 ? 2 : 5; }
    u32 subsets() const { return code % 4 == 3 ? 1 : 2; }

    u8 code;
    u8 bits;                     // of an endpoint
    std::array<u8, 3> deltaBits; // of the later endpoints, which are differences unless they are as wide as the first
    std::array<Run, 24> runs{};
    u32 runCount = 0;
};

// clang-format off
constexpr Bc6hMode bc6hModes[] = {
    {0, 10, {5, 5, 5}, "gy44 by44 bz44 rw09 gw09 bw09 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33"},
    {1, 7, {6, 6, 6}, "gy55 gz45 rw06 bz01 by44 gw06 by55 bz22 gy44 bw06 bz33 bz55 bz44 rx05 gy03 gx05 gz03 bx05 by03 "
                      "ry05 rz05"},
    {2, 11, {5, 4, 4}, "rw09 gw09 bw09 rx04 rwaa gy03 gx03 gwaa bz00 gz03 bx03 bwaa bz11 by03 ry04 bz22 rz04 bz33"},
    {6, 11, {4, 5, 4}, "rw09 gw09 bw09 rx03 rwaa gz44 gy03 gx04 gwaa gz03 bx03 bwaa bz11 by03 ry03 bz00 bz22 rz03 gy44 "
                       "bz33"},
    {10, 11, {4, 4, 5}, "rw09 gw09 bw09 rx03 rwaa by44 gy03 gx03 gwaa bz00 gz03 bx04 bwaa by03 ry03 bz12 rz03 bz44 "
                        "bz33"},
    {14, 9, {5, 5, 5}, "rw08 by44 gw08 gy44 bw08 bz44 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33"},
    {18, 8, {6, 5, 5}, "rw07 gz44 by44 gw07 bz22 gy44 bw07 bz34 rx05 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry05 rz05"},
    {22, 8, {5, 6, 5}, "rw07 bz00 by44 gw07 gy55 gy44 bw07 gz55 bz44 rx04 gz44 gy03 gx05 gz03 bx04 bz11 by03 ry04 bz22 "
                       "rz04 bz33"},
    {26, 8, {5, 5, 6}, "rw07 bz11 by44 gw07 by55 gy44 bw07 bz55 bz44 rx04 gz44 gy03 gx04 bz00 gz03 bx05 by03 ry04 bz22 "
                       "rz04 bz33"},
    {30, 6, {6, 6, 6}, "rw05 gz44 bz01 by44 gw05 gy55 by55 bz22 gy44 bw05 gz55 bz33 bz55 bz44 rx05 gy03 gx05 gz03 bx05 "
                       "by03 ry05 rz05"},
    {3, 10, {10, 10, 10}, "rw09 gw09 bw09 rx09 gx09 bx09"},
    {7, 11, {9, 9, 9}, "rw09 gw09 bw09 rx08 rwaa gx08 gwaa bx08 bwaa"},
    {11, 12, {8, 8, 8}, "rw09 gw09 bw09 rx07 rwbb rwaa gx07 gwbb gwaa bx07 bwbb bwaa"},
    {15, 16, {4, 4, 4}, "rw09 gw09 bw09 rx03 rwff rwee rwdd rwcc rwbb rwaa gx03 gwff gwee gwdd gwcc gwbb gwaa "
                        "bx03 bwff bwee bwdd bwcc bwbb bwaa"},
};
// clang-format on

/// Stretches an endpoint to 16 bits.
Ints unquantise(Bits code, u32 bits, bool isSigned) {
    const Ints value = isSigned ? signedField(code, 0, bits) : asInts(field(code, 0, bits));
    if (bits == 16) return value;
    const u32 magnitudeBits = isSigned ? bits - 1 : bits;
    const Ints magnitude = max(value, -value);
    const Ints between = (2 * magnitude + 1) << (15 - bits);
    const Ints stretched = magnitude == 0                                          ? Ints{}
                           : magnitude >= static_cast<i32>(lowBits(magnitudeBits)) ? spread(isSigned ? 0x7fff : 0xffff)
                                                                                   : between;
    return value < 0 ? -stretched : stretched;
}

Element decodeBc6hMode(const Bc6hMode& mode, const Element& block, Bits texel, bool isSigned) {
    std::array<std::array<Bits, 4>, 3> endpoints{};
    BitReader reader{block, mode.codeBits()};
    for (const Run& run : std::span(mode.runs).first(mode.runCount))
        endpoints[run.channel][run.endpoint] |= reader.take(run.count) << u32{run.first};
    const Placement placement(mode.subsets(), reader.take(mode.subsets() == 2 ? 5 : 0), texel);
    const Ints weight = placement.weight(block, reader.position, mode.subsets() == 2 ? 3 : 4);

    Element halves{};
    for (u32 channel = 0; channel < 3; ++channel) {
        std::array<Bits, 4>& codes = endpoints[channel];
        for (u32 later = 1; later < 4 && mode.deltaBits[channel] != mode.bits; ++later)
            codes[later] = codes[0] + asBits(signedField(codes[later], 0, mode.deltaBits[channel]));
        const auto endpoint = [&](u32 which) {
            return unquantise(placement.subset != 0 ? codes[2 + which] : codes[which], mode.bits, isSigned);
        };
        const Ints value = interpolate(endpoint(0), endpoint(1), weight);
        const Bits magnitude = asBits(max(value, -value)) * 31U >> (isSigned ? 5 : 6);
        halves[channel / 2] |= (value < 0 ? magnitude | 0x8000U : magnitude) << (16 * (channel % 2));
    }
    return halves;
}

} // namespace

// In both formats, a reserved mode gives zeros.
Bits decodeBc7(const Element& block, Bits texel) {
    Bits colour{};
    for (u32 number = 0; number < bc7Modes.size(); ++number)
        if (const Mask lanes = field(block[0], 0, number + 1) == 1U << number; any(lanes))
            colour = lanes ? decodeBc7Mode(number, block, texel) : colour;
    return colour;
}

Element decodeBc6h(const Element& block, Bits texel, bool isSigned) {
    Element halves{};
    for (const Bc6hMode& mode : bc6hModes) {
        const Mask lanes = field(block[0], 0, mode.codeBits()) == u32{mode.code};
        if (!any(lanes)) continue;
        const Element decoded = decodeBc6hMode(mode, block, texel, isSigned);
        for (u32 dword = 0; dword < 2; ++dword) halves[dword] = lanes ? decoded[dword] : halves[dword];
    }
    return halves;
}

} // namespace wavelift::images
