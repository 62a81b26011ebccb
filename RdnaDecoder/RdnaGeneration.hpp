// The generations of chips, and what each one has.
#pragma once

#include "Support/Bits.hpp"

#include <array>

namespace wavelift {

/// In order of age, so `generation >= RdnaGeneration::Rdna3` works. RDNA 3.5 (gfx115x) counts as Rdna3.
/// gfx1250 is a compute chip, CDNA 5, whose instructions are RDNA4's with additions and without graphics.
enum class RdnaGeneration : u8 { Rdna1, Rdna2, Rdna3, Rdna4, Gfx1250, Count };

constexpr size_t rdnaGenerationCount = static_cast<size_t>(RdnaGeneration::Count);

/// What several layers must agree on. A change to one instruction or field is a test of the generation, in its place.
struct RdnaFeatures {
    u32 maxVgprs = 256;      // of a wave
    u32 vgprBlock = 8;       // the unit of RSRC1's count in wave32; half of it in wave64
    u32 userSgprBits = 5;    // the width of RSRC2's count
    u32 ldsLimit = 64 << 10; // of a workgroup, in bytes
    u32 ldsUnit = 512;       // of RSRC2's size
    u32 ldsGranule = 512;    // in which it is allocated

    bool hasWave64 = true;
    bool hasGraphics = true;
    bool hasWgpMode = true;
    bool hasIeeeMode = true;      // MODE's IEEE and DX10_CLAMP bits
    bool hasScratchBuffer = true; // compilers reach scratch through a buffer descriptor
    bool hasTrue16 = false;       // operands name the halves of a VGPR
    bool hasPackedWorkItemIds = false;
    bool hasGroupIdsInTtmps = false;
    bool hasClusters = false;
    bool hasNamedBarriers = false;
    bool hasVgprMsbs = false;      // MODE supplies bits 9:8 of VGPR numbers
    bool hasWideBuffers = false;   // a buffer descriptor has a 57-bit base and a 45-bit size
    bool hasSharedScratch = false; // a flat address can name any lane's scratch
    bool hasLiteral64 = false;
    bool hasArgumentPreload = false;
};

/// Each generation starts from the one before. RDNA1 has the values above.
constexpr RdnaFeatures featuresAfter(RdnaFeatures chip, RdnaGeneration generation) {
    switch (generation) {
    case RdnaGeneration::Rdna1:
    case RdnaGeneration::Count: break;
    case RdnaGeneration::Rdna2: chip.ldsGranule = 1024; break;
    case RdnaGeneration::Rdna3:
        chip.hasScratchBuffer = false;
        chip.hasTrue16 = chip.hasPackedWorkItemIds = true;
        break;
    case RdnaGeneration::Rdna4:
        chip.hasIeeeMode = false;
        chip.hasGroupIdsInTtmps = true;
        break;
    case RdnaGeneration::Gfx1250:
        chip.maxVgprs = 1024;
        chip.vgprBlock = 16;
        chip.userSgprBits = 6;
        chip.ldsLimit = 320 << 10;
        chip.ldsUnit = chip.ldsGranule = 2048;
        chip.hasWave64 = chip.hasGraphics = chip.hasWgpMode = false;
        chip.hasClusters = chip.hasNamedBarriers = chip.hasVgprMsbs = chip.hasWideBuffers = true;
        chip.hasSharedScratch = chip.hasLiteral64 = chip.hasArgumentPreload = true;
        break;
    }
    return chip;
}

inline constexpr auto rdnaFeatures = [] {
    std::array<RdnaFeatures, rdnaGenerationCount> table{};
    for (size_t index = 1; index < table.size(); ++index)
        table[index] = featuresAfter(table[index - 1], static_cast<RdnaGeneration>(index));
    return table;
}();

constexpr const RdnaFeatures& featuresOf(RdnaGeneration generation) {
    return rdnaFeatures[static_cast<size_t>(generation)];
}

constexpr unsigned maxVgprs(RdnaGeneration generation) { return featuresOf(generation).maxVgprs; }

} // namespace wavelift
