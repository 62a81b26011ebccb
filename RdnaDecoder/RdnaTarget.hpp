// The chips we decode for.
#pragma once

#include "Support/Bits.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace wavelift {

/// In order of age, so `generation >= RdnaGeneration::Rdna3` works. RDNA 3.5 (gfx115x) counts as Rdna3.
/// gfx1250 is a compute chip, CDNA 5, whose instructions are RDNA4's with additions and without graphics.
enum class RdnaGeneration : u8 { Rdna1, Rdna2, Rdna3, Rdna4, Gfx1250 };

/// How many VGPRs a wave can have.
constexpr unsigned maxVgprs(RdnaGeneration generation) { return generation == RdnaGeneration::Gfx1250 ? 1024 : 256; }

/// A small value; obtain one from the functions below.
struct RdnaTarget {
    std::string_view name; // "gfx1030", "gfx11-generic"
    RdnaGeneration generation = RdnaGeneration::Rdna1;
    u8 elfMach = 0;        // e_flags & 0xff
    u8 instructionSet = 0; // targets with the same number have the same instructions

    bool isGfx1250() const { return generation == RdnaGeneration::Gfx1250; }
    bool hasWave64() const { return !isGfx1250(); }
    bool operator==(const RdnaTarget& other) const { return elfMach == other.elfMach; }
};

std::span<const RdnaTarget> allTargets();

/// Letter case is ignored.
std::optional<RdnaTarget> findTarget(std::string_view name);
std::optional<RdnaTarget> findTargetByElfMach(unsigned elfMach);

/// As findTarget, but an unknown name is an Unsupported error that lists the known ones.
RdnaTarget targetNamed(std::string_view name);

} // namespace wavelift
