// Descriptors for images, samplers and BVHs that lie in a case's memory. Most are valid, and a few are corrupt.
#pragma once

#include "Fuzz/Random.hpp"
#include "RdnaDecoder/RdnaTarget.hpp"

#include <array>

namespace wavelift::fuzz {

/// What a program's first image instruction needs of its image.
struct ImageUse {
    u32 dim = 1;
    u32 atomicBytes = 0;
    bool isStored = false;
};

/// An image, a sampler and a BVH, one after another. A state has them in memory, from `offset` on.
struct Resources {
    static constexpr u32 offset = 128;
    static constexpr u32 image = 0, sampler = 8, bvh = 12;

    Resources(Random& random, RdnaGeneration generation, const ImageUse& use);

    std::array<u32, 16> dwords{};
};

/// Node pointers within this mask stay in memory.
constexpr u32 nodePointerMask = 0x1ff;

u32 randomBufferFormat(Random& random, RdnaGeneration generation);
/// The four channel selects of a buffer or an image.
u32 randomSelects(Random& random);

} // namespace wavelift::fuzz
