// BC1 to BC5, and the formats with two or eight texels in a row.
#include "RdnaAbi/Images/Blocks.hpp"

namespace wavelift::images {
namespace {

/// An interpolated colour as three bytes, and a fourth for whether it is opaque.
Bits decodeColour(Bits endpoints, Bits indices, Bits texel, bool hasThreeColourMode) {
    const Bits first = endpoints & 0xffffU;
    const Bits second = endpoints >> 16;
    const Bits index = indices >> (2U * texel) & 3U;
    const Mask hasThree = hasThreeColourMode ? first <= second : Mask{};
    // The second endpoint's share, in sixths.
    const Bits share = field((hasThree ? spread(0x0360U) : spread(0x4260U)) >> (4U * index), 0, 4);

    Bits colour = spread(0xff000000U);
    constexpr std::array<std::pair<u32, u32>, 3> fields{{{11, 5}, {5, 6}, {0, 5}}};
    for (u32 channel = 0; channel < 3; ++channel) {
        const auto toByte = [&](Bits endpoint) {
            const u32 bits = fields[channel].second;
            const Bits code = field(endpoint, fields[channel].first, bits);
            return code << (8 - bits) | code >> (2 * bits - 8);
        };
        colour |= (toByte(first) * (6U - share) + toByte(second) * share + 3U) / 6U << (8 * channel);
    }
    return (hasThree & (index == 3)) ? Bits{} : colour;
}

/// A BC4 block's value, on the scale of its endpoints.
Floats decodeRamp(Bits lower, Bits upper, Bits texel, bool isSigned) {
    const auto endpoint = [&](u32 first) {
        return isSigned ? signedField(lower, first, 8) : asInts(field(lower, first, 8));
    };
    const Floats lowest = spread(isSigned ? -127.0F : 0.0F);
    const Floats highest = spread(isSigned ? 127.0F : 255.0F);
    const Floats first = max(toFloats(endpoint(0)), lowest);
    const Floats second = max(toFloats(endpoint(8)), lowest);
    const Ints index = asInts(blockField({lower, upper}, 16U + 3U * texel, spread(3U)));

    const Floats steps = endpoint(0) > endpoint(8) ? spread(7.0F) : spread(5.0F);
    const Floats share = index == 0 ? Floats{} : index == 1 ? steps : toFloats(index - 1);
    const Floats between = (first * (steps - share) + second * share) / steps;
    return ((steps == 7.0F) | (index < 6)) ? between : index == 6 ? lowest : highest;
}

Bits decodeFraction(Bits lower, Bits upper, Bits texel, bool isSigned) {
    return asBits(decodeRamp(lower, upper, texel, isSigned) / (isSigned ? 127.0F : 255.0F));
}

Bits colourWithAlpha(const Element& block, Bits texel, Bits alpha) {
    return field(decodeColour(block[2], block[3], texel, false), 0, 24) | alpha << 24;
}

/// From the bytes R, G, B, G.
Bits withOwnGreen(Bits pair, Bits x) { return (pair & 0xff00ffU) | (((x & 1U) != 0 ? pair >> 16 : pair) & 0xff00U); }

} // namespace

Element unpackTexel(Packing packing, const Element& block, Bits x, Bits y) {
    using enum Packing;
    const Bits texel = 4U * (y & 3U) + (x & 3U);
    switch (packing) {
    case Bc1: return {decodeColour(block[0], block[1], texel, true)};
    case Bc2: return {colourWithAlpha(block, texel, blockField(block, 4U * texel, spread(4U)) * 0x11U)};
    case Bc3:
        return {colourWithAlpha(block, texel, asBits(toInts(decodeRamp(block[0], block[1], texel, false) + 0.5F)))};
    case Bc4:
    case Bc4Signed: return {decodeFraction(block[0], block[1], texel, packing == Bc4Signed)};
    case Bc5:
    case Bc5Signed:
        return {decodeFraction(block[0], block[1], texel, packing == Bc5Signed),
                decodeFraction(block[2], block[3], texel, packing == Bc5Signed)};
    case Bc6h:
    case Bc6hSigned: return decodeBc6h(block, texel, packing == Bc6hSigned);
    case Bc7: return {decodeBc7(block, texel)};
    case GreenSecond: return {withOwnGreen(block[0], x)};
    case GreenFirst: return {withOwnGreen((block[0] & 0xff00ffU) << 8 | (block[0] >> 8 & 0xff00ffU), x)};
    case LowBitFirst: return {block[0] >> (x & 7U)};
    case HighBitFirst: return {block[0] >> (~x & 7U)};
    case None: break;
    }
    return block;
}

} // namespace wavelift::images
