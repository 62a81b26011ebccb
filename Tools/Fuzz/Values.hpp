// Register and memory contents that are likely to show a fault: limits, ties, denormals and NaN payloads.
#pragma once

#include "Fuzz/Random.hpp"

#include <array>
#include <span>
#include <vector>

namespace wavelift::fuzz {

/// What a dword will be read as.
enum class Flavour : u8 { Integer, Half, BFloat, Float, DoubleLow, DoubleHigh, SmallFloats, Scales, Count };

/// The JIT leaves its fast code at the first NaN, so most states must have none.
enum class Temper : u8 {
    Tame,  // sums and products stay finite
    Edges, // anything but NaNs
    Wild,  // NaNs too
    Count,
};

u32 randomValue(Random& random, Flavour flavour, Temper temper);
u32 randomNan(Random& random, Flavour flavour);

/// Drawing each value afresh would cost more than running a case, so states are cut from long rows of values.
class ValuePool {
public:
    explicit ValuePool(u64 seed);

    /// Fills fewer than `rowLength` dwords.
    void copyValues(std::span<u32> place, Random& random, Flavour flavour, Temper temper) const;

private:
    static constexpr u32 rowLength = 1 << 14;

    using ByTemper = std::array<std::vector<u32>, static_cast<size_t>(Temper::Count)>;
    std::array<ByTemper, static_cast<size_t>(Flavour::Count)> rows;
};

} // namespace wavelift::fuzz
