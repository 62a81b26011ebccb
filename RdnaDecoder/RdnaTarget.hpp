// The chips we decode for.
#pragma once

#include "RdnaDecoder/RdnaGeneration.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace wavelift {

/// A small value; obtain one from the functions below.
struct RdnaTarget {
    std::string_view name; // "gfx1030", "gfx11-generic"
    RdnaGeneration generation = RdnaGeneration::Rdna1;
    u8 elfMach = 0;        // e_flags & 0xff
    u8 instructionSet = 0; // targets with the same number have the same instructions

    const RdnaFeatures& features() const { return featuresOf(generation); }
    bool isGfx1250() const { return generation == RdnaGeneration::Gfx1250; }
    bool hasWave64() const { return features().hasWave64; }
    bool operator==(const RdnaTarget& other) const { return elfMach == other.elfMach; }
};

std::span<const RdnaTarget> allTargets();

/// Letter case is ignored.
std::optional<RdnaTarget> findTarget(std::string_view name);
std::optional<RdnaTarget> findTargetByElfMach(unsigned elfMach);

/// As findTarget, but an unknown name is an Unsupported error that lists the known ones.
RdnaTarget targetNamed(std::string_view name);

} // namespace wavelift
