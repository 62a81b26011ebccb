// Image and export instructions.
#include "RdnaDecoder/Decoding.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace wavelift {
namespace {

using enum RdnaField;
using Trait = RdnaTrait;

/// Dwords in each part of an address that may have its own first register; zeros after the last.
using AddressParts = std::array<u8, 13>;

struct Dimension {
    u8 coordinates;
    u8 gradients; // in each of the two screen directions
};

// 1D, 2D, 3D, cube, 1D array, 2D array, 2D MSAA, 2D MSAA array.
constexpr Dimension dimensions[] = {{1, 1}, {2, 2}, {3, 3}, {3, 2}, {2, 1}, {3, 2}, {3, 2}, {4, 2}};

unsigned packedDwords(unsigned values, bool halves) { return halves ? divideRoundingUp(values, 2) : values; }

unsigned texelAddressDwords(const Decoding& decoding) {
    const Dimension dimension = dimensions[decoding[Dim]];
    const unsigned body = (decoding.has(Trait::Coordinates) ? dimension.coordinates : 0) + decoding.has(Trait::Level);
    unsigned dwords = decoding.has(Trait::TexelOffset) + decoding.has(Trait::Bias) + decoding.has(Trait::Comparand);
    if (decoding.has(Trait::Gradients))
        dwords += 2 * packedDwords(dimension.gradients, decoding.has(Trait::HalfGradients));
    return dwords + packedDwords(body, decoding[A16] != 0);
}

/// Node, extent, origin, direction, and the inverse direction or an index.
AddressParts rayParts(const Decoding& decoding) {
    const u8 inverse = decoding[A16] ? 0 : 3; // as halves it shares the direction's registers
    switch (decoding.row.opcode) {
    case RdnaOpcode::IMAGE_BVH_INTERSECT_RAY: return {1, 1, 3, 3, inverse};
    case RdnaOpcode::IMAGE_BVH64_INTERSECT_RAY: return {2, 1, 3, 3, inverse};
    case RdnaOpcode::IMAGE_BVH_DUAL_INTERSECT_RAY: return {2, 2, 3, 3, 2};
    default: return {2, 2, 3, 3, 1};
    }
}

unsigned addressFieldCount(const Decoding& decoding) {
    if (decoding.generation() < RdnaGeneration::Rdna4) return 1 + 4 * decoding[Nsa];
    return decoding.format.bitsOf(Address4) ? 5 : 4;
}

/// Each address field starts one part, and the last field takes all that remain.
void decodeAddresses(Decoding& decoding) {
    const bool isGfx10 = decoding.generation() < RdnaGeneration::Rdna3;
    AddressParts parts = decoding.has(Trait::Ray) ? rayParts(decoding) : AddressParts{};
    unsigned left =
        decoding.has(Trait::Ray) ? std::reduce(parts.begin(), parts.end(), 0U) : texelAddressDwords(decoding);
    if (!decoding.has(Trait::Ray) || isGfx10) parts.fill(1);
    const unsigned fields = addressFieldCount(decoding);
    if (isGfx10 && fields > 1 && left > fields) decoding.reject(RdnaDecodeStatus::InvalidOperand);

    RdnaImage& image = decoding.instruction.image;
    for (unsigned part = 0; left != 0; ++part) {
        const auto index = static_cast<u16>(decoding[part == 0 ? Address : Address1 + (part - 1)]);
        const auto dwords = static_cast<u8>(part + 1 == fields ? left : parts[part]);
        if (index + dwords > rdnaVgprCount) decoding.reject(RdnaDecodeStatus::InvalidOperand);
        image.addresses[image.addressCount++] = {index, dwords};
        left -= dwords;
    }
}

unsigned dataDwords(const Decoding& decoding, const RdnaSlot& slot) {
    if (decoding.has(Trait::Ray)) return slot.dwords;
    const RdnaInstruction& instruction = decoding.instruction;
    const unsigned values = decoding.has(Trait::Gather) ? 4 : std::max(1, std::popcount(decoding[Dmask]));
    const unsigned status = instruction.memory.tfe ? 1 : 0;
    if (slot.role == RdnaRole::Dst0 && decoding.has(Trait::Atomic)) {
        const bool compares = decoding.row.mnemonic().ends_with("cmpswap");
        return instruction.memory.returns ? packedDwords(values, compares) + status : 0;
    }
    return packedDwords(values, instruction.image.d16) + status;
}

} // namespace

void decodeImage(Decoding& decoding) {
    RdnaImage& image = decoding.instruction.image;
    decodeCachePolicy(decoding);
    decoding.instruction.memory.tfe = decoding[Tfe] && !decoding.has(Trait::Ray);
    image.dmask = decoding[Dmask];
    image.dim = decoding[Dim];
    image.unorm = decoding[Unorm] != 0;
    image.r128 = decoding[R128] != 0;
    image.a16 = decoding[A16] != 0;
    image.d16 = decoding[D16] && decoding.has(Trait::D16);
    image.lwe = decoding[Lwe] != 0;
    decodeAddresses(decoding);
    for (const RdnaSlot& slot : decoding.row.slots()) {
        if (slot.role == RdnaRole::Address) continue;
        const unsigned dwords = slot.field == Data ? dataDwords(decoding, slot) : slot.dwords;
        if (dwords != 0) decoding.decodeSlot(slot, dwords);
    }
}

void decodeExport(Decoding& decoding) {
    RdnaGraphics& graphics = decoding.instruction.graphics;
    graphics.exportTarget = decoding[ExportTarget];
    graphics.done = decoding[Done] != 0;
    graphics.compressed = decoding[Compressed] != 0;
    graphics.validMask = decoding[ValidMask] != 0;
    graphics.perRow = decoding[PerRow] != 0;
    for (unsigned channel = 0; channel < 4; ++channel) {
        RdnaSlot slot = decoding.row.slots()[channel];
        if (graphics.compressed) slot.field = Src0 + channel / 2;
        if (decoding.bit(Enable, channel)) decoding.decodeSlot(slot);
    }
}

} // namespace wavelift
