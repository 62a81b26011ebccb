// Eight lanes of a wave in one host vector, which is what the image routines compute on.
#pragma once

#include "RdnaAbi/Images/Images.hpp"
#include "Support/Opaque.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace wavelift::images {

/// Two quads.
constexpr u32 vectorLanes = 8;

using Bits = u32 __attribute__((vector_size(4 * vectorLanes)));
using Ints = i32 __attribute__((vector_size(4 * vectorLanes)));
using Floats = float __attribute__((vector_size(4 * vectorLanes)));
/// All ones or zero in each lane, as comparisons give.
using Mask = Ints;

/// What memory holds for a texel or a block of them: up to 16 bytes.
using Element = std::array<Bits, 4>;
/// Four channels, each as a VGPR holds it.
using Texel = std::array<Bits, 4>;

template <class V>
Bits asBits(V lanes) {
    return std::bit_cast<Bits>(lanes);
}
inline Ints asInts(Bits lanes) { return std::bit_cast<Ints>(lanes); }
inline Floats asFloats(Bits lanes) { return std::bit_cast<Floats>(lanes); }

inline Bits spread(u32 number) { return Bits{} + number; }
inline Ints spread(i32 number) { return Ints{} + number; }
inline Floats spread(float number) { return asFloats(spread(std::bit_cast<u32>(number))); }

inline Floats toFloats(Ints lanes) { return __builtin_convertvector(lanes, Floats); }
/// Truncates. Every lane must fit.
inline Ints toInts(Floats lanes) { return __builtin_convertvector(lanes, Ints); }

/// `ofLane(lane)` in each lane. The compiler makes vector code of plain arithmetic.
template <class V, class OfLane>
[[gnu::always_inline]] inline V eachLane(OfLane ofLane) {
    V result{};
#pragma GCC unroll 8
    for (u32 lane = 0; lane < vectorLanes; ++lane) result[lane] = ofLane(lane);
    return result;
}

inline Floats floor(Floats a) {
    return eachLane<Floats>([&](u32 lane) { return std::floor(a[lane]); });
}
inline Floats roundEven(Floats a) {
    return eachLane<Floats>([&](u32 lane) { return std::nearbyint(a[lane]); });
}
inline Floats sqrt(Floats a) {
    return eachLane<Floats>([&](u32 lane) { return std::sqrt(a[lane]); });
}
inline Floats fma(Floats a, Floats b, Floats c) {
    return eachLane<Floats>([&](u32 lane) { return std::fma(a[lane], b[lane], c[lane]); });
}
inline Floats abs(Floats a) { return asFloats(asBits(a) & 0x7fffffffU); }

/// Of floats, these give `b` if either is a NaN.
template <class V>
V min(V a, V b) {
    return a < b ? a : b;
}
template <class V>
V max(V a, V b) {
    return a > b ? a : b;
}
template <class V>
V clamp(V a, V lowest, V highest) {
    return min(max(a, lowest), highest);
}

// Templates that IR values go through too are written in these, which have namesakes there.
inline Floats select(Mask condition, Floats ifTrue, Floats ifFalse) { return condition ? ifTrue : ifFalse; }
inline Floats select(Mask condition, Floats ifTrue, float ifFalse) { return condition ? ifTrue : spread(ifFalse); }
inline Ints select(Mask condition, i32 ifTrue, Ints ifFalse) { return condition ? spread(ifTrue) : ifFalse; }
inline Ints max(Ints a, i32 b) { return max(a, spread(b)); }
inline Floats max(Floats a, float b) { return max(a, spread(b)); }
inline Floats min(Floats a, float b) { return min(a, spread(b)); }
inline Floats fma(Floats a, float b, Floats c) { return fma(a, spread(b), c); }

/// A NaN counts as zero.
template <class F>
F limit(F a, float lowest, float highest) {
    return min(max(select(abs(a) >= 0.0F, a, 0.0F), lowest), highest);
}

inline bool any(Mask mask) {
    const auto pairs = std::bit_cast<std::array<u64, vectorLanes / 2>>(mask);
    return (pairs[0] | pairs[1] | pairs[2] | pairs[3]) != 0;
}

inline Bits field(Bits lanes, u32 first, u32 count) { return (lanes >> first) & static_cast<u32>(lowBits(count)); }
inline Ints signedField(Bits lanes, u32 first, u32 count) {
    return asInts(lanes << (32 - first - count)) >> (32 - count);
}

/// Every index must be inside the table.
template <class Table>
Bits lookUp(const Table& table, Bits index) {
    return eachLane<Bits>([&](u32 lane) { return table[index[lane]]; });
}

/// A T from each lane's host address, extended by zeros.
template <class T, class PlaceOf>
[[gnu::always_inline]] inline Bits readEach(PlaceOf placeOf) {
    return eachLane<Bits>([&](u32 lane) {
        T value;
        std::memcpy(&value, placeOf(lane), sizeof value);
        return value;
    });
}

/// Each lane takes the value of this place in its quad.
template <u32 place, class V>
V fromQuad(V lanes) {
    return eachLane<V>([&](u32 lane) { return lanes[(lane & ~3U) + place]; });
}

/// One vector's share of a wave.
struct Part {
    u32 first = 0;
    Mask active{};

    Bits read(const Row& row) const {
        Bits lanes;
        std::memcpy(&lanes, &row[first], sizeof lanes);
        return lanes;
    }
    void write(Row& row, Bits lanes) const { std::memcpy(&row[first], &lanes, sizeof lanes); }
};

/// Calls `serve(part)` for each part with an active lane, in ascending order, until it returns false.
template <class Serve>
void forEachPart(u64 lanes, Serve serve) {
    const Bits laneBits = eachLane<Bits>([](u32 lane) { return 1U << lane; });
    for (u32 first = 0; lanes != 0; first += vectorLanes, lanes >>= vectorLanes)
        if ((lanes & lowBits(vectorLanes)) != 0 && !serve(Part{first, (laneBits & static_cast<u32>(lanes)) != 0}))
            return;
}

} // namespace wavelift::images
