// Between masks and rows.
#include "WaveInterpreter/Wave.hpp"

namespace wavelift::wave::interpreter {
namespace {

constexpr u32 chunkLanes = 8;
using Chunk = u32 __attribute__((vector_size(4 * chunkLanes), may_alias));
constexpr Chunk laneBits{1, 2, 4, 8, 16, 32, 64, 128};

} // namespace

void Wave::merge(Row& __restrict into, const Row& __restrict values, u64 lanes) const {
    auto* old = reinterpret_cast<Chunk*>(into.data());
    const auto* fresh = reinterpret_cast<const Chunk*>(values.data());
    for (; lanes != 0; lanes >>= chunkLanes, ++old, ++fresh) {
        if (static_cast<u8>(~lanes) == 0)
            *old = *fresh;
        else
            *old = (laneBits & static_cast<u32>(lanes)) == 0 ? *old : *fresh;
    }
}

u64 Wave::maskOf(const Row& truths) const {
    const auto* chunks = reinterpret_cast<const Chunk*>(truths.data());
    u64 mask = 0;
    for (u32 half = 0; half < laneCount; half += 32) {
        Chunk bits{};
        for (u32 first = 0; first < std::min(laneCount, 32U); first += chunkLanes)
            bits |= *chunks++ & (laneBits << first);
        u32 folded = 0;
        for (u32 lane = 0; lane < chunkLanes; ++lane) folded |= bits[lane];
        mask |= u64{folded} << half;
    }
    return mask;
}

} // namespace wavelift::wave::interpreter
