// What only the program that embeds us knows about its images.
#pragma once

#include "Runtime/Engine.hpp"

#include <array>
#include <functional>
#include <optional>

namespace wavelift {

/// Each array has `count` values. For a compressed format, x and y count blocks. Slices and levels are the resource's,
/// not the view's.
struct TexelPlaces {
    u32 count = 0;
    const u32* x = nullptr;
    const u32* y = nullptr;
    const u32* slice = nullptr;
    const u32* level = nullptr;
    const u32* sample = nullptr;
};

/// The functions may be empty. They are called on the threads that run waves, and must not throw.
struct ImageHooks : BuiltinHooks {
    using Descriptor = std::array<u32, 8>;

    /// The guest address of a linear copy of a tiled or compressed image, if there is one. Asked first.
    std::function<std::optional<u64>(const Descriptor&, bool writes)> findLinearCopy;
    /// Gives the guest address of each texel of a tiled image, or false if it cannot.
    std::function<bool(const Descriptor&, const TexelPlaces&, u64* addresses)> locateTexels;
    /// The guest address of the samplers' border colours, four dwords each.
    std::optional<u64> borderColours;
};

} // namespace wavelift
