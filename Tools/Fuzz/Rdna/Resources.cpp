// The fields are those of "Image Resource", "Image Sampler" and "Ray Tracing" in each manual.
#include "Fuzz/Rdna/Resources.hpp"

#include "InstructionCases/Formula.hpp"

#include <span>

namespace wavelift::fuzz {
namespace {

using enum RdnaGeneration;

constexpr u64 resourceBase = caseMemoryAddress + 256;

enum Dimension : u32 { Line, Plane, Volume, Cube, LineArray, PlaneArray, Multisample, MultisampleArray };

/// Sets a field that is still zero. It may span two dwords.
void put(std::span<u32> dwords, u32 firstBit, u64 value) {
    const u64 shifted = value << firstBit % 32;
    dwords[firstBit / 32] |= static_cast<u32>(shifted);
    if (shifted >> 32 != 0) dwords[firstBit / 32 + 1] |= shifted >> 32;
}

u32 randomImageFormat(Random& random, RdnaGeneration generation, const ImageUse& use) {
    const bool isGfx10 = generation < Rdna3;
    if (use.atomicBytes == 4) return random.between(20, 22);
    if (use.atomicBytes == 8) return (isGfx10 ? 62 : 48) + random.below(3);
    const u32 firstPacked = isGfx10 ? 128 : 64, firstCompressed = isGfx10 ? 169 : 109;
    return random.oneOf({randomBufferFormat(random, generation), randomBufferFormat(random, generation),
                         isGfx10 ? 56U : 42U, firstPacked + random.below(9),
                         use.isStored ? 22 : firstCompressed + random.below(14)});
}

// Each row takes 256 bytes, so there is room for 30.
void fillImage(std::span<u32> dwords, Random& random, RdnaGeneration generation, const ImageUse& use) {
    const u32 dim = random.oneIn(24) ? random.below(8) : use.dim;
    const bool hasSlices = dim == Volume || dim == LineArray || dim == PlaneArray || dim == MultisampleArray;
    const u32 slices = dim == Cube ? 6 : hasSlices ? random.between(1, 2) : 1;
    const u32 height = dim == Line || dim == LineArray ? 1 : random.between(1, dim == Plane ? 8 : dim == Cube ? 2 : 3);
    const u32 width = dim == Cube ? height : random.between(1, 16);
    const u32 lastMip = random.below(dim == Cube ? height : width < 4 ? 1 : 3);
    const u32 lastLevel = dim >= Multisample ? lastMip : random.below(lastMip + 1);
    const u32 baseLevel = dim >= Multisample ? 0 : random.below(lastLevel + 1);
    const bool isRdna4 = generation >= Rdna4;
    put(dwords, 0, resourceBase >> 8);
    put(dwords, isRdna4 ? 49 : 52, randomImageFormat(random, generation, use));
    put(dwords, 62, width - 1);
    put(dwords, 78, height - 1);
    put(dwords, 95, generation < Rdna3 ? 1 : 0);
    put(dwords, 96, randomSelects(random));
    put(dwords, isRdna4 ? 57 : 108, baseLevel);
    put(dwords, isRdna4 ? 111 : 112, lastLevel);
    put(dwords, isRdna4 ? 44 : generation == Rdna3 ? 48 : 164, lastMip);
    put(dwords, 121, random.below(6));
    put(dwords, 124, 8 + dim);
    put(dwords, 128, slices - 1);
}

void fillSampler(std::span<u32> dwords, Random& random) {
    put(dwords, 0, random.below(1 << 9)); // address modes
    put(dwords, 9, random.below(5));      // anisotropy
    put(dwords, 12, random.below(8));     // comparison
    put(dwords, 15, random.oneIn(6));     // unnormalised
    put(dwords, 28, random.oneIn(4));     // cube faces apart
    put(dwords, 29, random.oneOf({0, 0, 1, 2}));
    put(dwords, 32, random.oneOf({0U, 0U, random.below(512)}));
    put(dwords, 45, random.oneOf({0x7ffU, random.below(512)})); // RDNA4's highest LOD starts a bit later
    put(dwords, 64, random.oneIn(2) ? 0 : random.between(-512, 512) & 0x3fff);
    put(dwords, 84, random.below(16)); // magnification and minification
    put(dwords, 88, random.below(3));
    put(dwords, 90, random.below(3));
    put(dwords, 126, random.below(3)); // border
}

void fillBvh(std::span<u32> dwords, Random& random) {
    put(dwords, 0, resourceBase >> 8);
    put(dwords, 52, random.below(1 << 12)); // sorting and growth
    put(dwords, 64, random.oneOf({random.below(64), 100U, ~0U}));
    put(dwords, 115, random.below(1 << 6)); // formats, flags and what triangles return
    put(dwords, 124, 8);
}

} // namespace

Resources::Resources(Random& random, RdnaGeneration generation, const ImageUse& use) {
    const std::span all(dwords);
    if (!random.oneIn(50)) fillImage(all.subspan(image), random, generation, use);
    fillSampler(all.subspan(sampler), random);
    fillBvh(all.subspan(bvh), random);
    if (!random.oneIn(8)) return;
    const u32 damaged = random.below(dwords.size());
    dwords[damaged] ^= random.oneIn(2) ? random.bits() : 1U << random.below(32);
}

u32 randomBufferFormat(Random& random, RdnaGeneration generation) {
    return random.between(1, generation < Rdna3 ? 77 : 63);
}

u32 randomSelects(Random& random) {
    constexpr u32 identity = 0xfac;
    if (random.oneIn(2)) return identity;
    u32 selects = 0;
    for (u32 channel = 0; channel < 4; ++channel) selects |= random.oneOf({0, 1, 4, 5, 6, 7}) << 3 * channel;
    return selects;
}

} // namespace wavelift::fuzz
