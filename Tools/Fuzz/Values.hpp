// Register and memory contents that are likely to show a fault: limits, ties, denormals and NaN payloads.
#pragma once

#include "Fuzz/Random.hpp"
#include "RdnaDecoder/RdnaOperand.hpp"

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

Flavour flavourOf(RdnaType type, unsigned dword);

u32 randomValue(Random& random, Flavour flavour, Temper temper);
u32 randomNan(Random& random, Flavour flavour);

} // namespace wavelift::fuzz
