#include "Interpreter/LaneCopies.hpp"

#include "Support/Opaque.hpp"

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace wavelift::interpreter {
namespace {

/// `bytes` as some number of integers, one for each row.
template <u32 bytes>
struct Access {
    using Unit = std::conditional_t<bytes == 1, u8, std::conditional_t<bytes == 2, u16, u32>>;
    static constexpr u32 rows = bytes / sizeof(Unit);

    static void read(const u8* __restrict from, LaneRow* __restrict out, u32 lane) {
        for (u32 row = 0; row < rows; ++row) {
            Unit unit;
            std::memcpy(&unit, from + row * sizeof unit, sizeof unit);
            out[row][lane] = unit;
        }
    }

    static void write(u8* __restrict to, const LaneRow* __restrict data, u32 lane) {
        for (u32 row = 0; row < rows; ++row) {
            const auto unit = static_cast<Unit>(data[row][lane]);
            std::memcpy(to + row * sizeof unit, &unit, sizeof unit);
        }
    }
};

/// Whether the offsets of one pass rise by `stride` from lane to lane.
bool hasStride(const u32* offsets, u32 stride) {
    u32 differences = 0;
    for (u32 lane = 0; lane < passLanes; ++lane) differences |= (offsets[lane] - lane * stride) ^ offsets[0];
    return differences == 0;
}

template <u32 bytes>
void readPass(const u8* __restrict start, u32 first, LaneRow* __restrict out) {
    for (size_t lane = 0; lane < passLanes; ++lane) Access<bytes>::read(start + lane * bytes, out, first + lane);
}

template <u32 bytes>
void writePass(u8* __restrict start, Pass pass, const LaneRow* __restrict data) {
    const auto write = [&](size_t lane) { Access<bytes>::write(start + lane * bytes, data, pass.first + lane); };
    if (pass.active != ~0U) return forEachLane(pass.active, write);
    for (size_t lane = 0; lane < passLanes; ++lane) write(lane);
}

template <u32 bytes>
void gatherPass(const u8* __restrict block, const u32* __restrict offsets, u32 first, LaneRow* __restrict out) {
    const u8* start = block + offsets[0];
    if (offsets[1] == offsets[0] + bytes && hasStride(offsets, bytes)) {
        readPass<bytes>(start, first, out);
    } else if (offsets[1] == offsets[0] && hasStride(offsets, 0)) {
        for (size_t lane = 0; lane < passLanes; ++lane) Access<bytes>::read(start, out, first + lane);
    } else {
        for (size_t lane = 0; lane < passLanes; ++lane) Access<bytes>::read(block + offsets[lane], out, first + lane);
    }
}

template <u32 bytes>
void scatterPass(u8* __restrict block, const u32* __restrict offsets, Pass pass, const LaneRow* __restrict data) {
    if (pass.active == ~0U && hasStride(offsets, bytes)) {
        writePass<bytes>(block + offsets[0], pass, data);
    } else {
        forEachLane(pass.active,
                    [&](u32 lane) { Access<bytes>::write(block + offsets[lane], data, pass.first + lane); });
    }
}

/// Calls `body` for each pass, with the size as a template argument.
template <class Body>
void forEachPassOfSize(u32 laneCount, u32 bytes, Body body) {
    const auto run = [&]<u32 size>() {
        body.template operator()<size>(0);
        if (laneCount > passLanes) body.template operator()<size>(passLanes);
    };
    switch (bytes) {
    case 1: return run.template operator()<1>();
    case 2: return run.template operator()<2>();
    case 4: return run.template operator()<4>();
    case 8: return run.template operator()<8>();
    case 12: return run.template operator()<12>();
    default: return run.template operator()<16>();
    }
}

/// All ones or zero.
u32 isReadable(u64 readable, u32 source) {
    const u32 half = source < passLanes ? static_cast<u32>(readable) : static_cast<u32>(readable >> passLanes);
    return -(u32{source < noLane} & half >> source % passLanes);
}

/// `sources` count modulo `count`.
template <u32 count>
Lanes permute(const LaneRow& row, const Lanes& sources) {
#ifdef __AVX2__
    constexpr u32 width = 8;
    const auto load = [](const u32& first) { return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(&first)); };
    Lanes taken;
    for (u32 first = 0; first < passLanes; first += width) {
        const __m256i index = load(sources[first]);
        __m256 parts[count / width];
        for (u32 part = 0; part < count / width; ++part)
            parts[part] = _mm256_permutevar8x32_ps(_mm256_castsi256_ps(load(row[part * width])), index);
        for (u32 step = 1; step < count / width; step *= 2) {
            const __m256 isUpper = _mm256_castsi256_ps(_mm256_slli_epi32(index, std::countl_zero(step * width)));
            for (u32 part = 0; part < count / width; part += 2 * step)
                parts[part] = _mm256_blendv_ps(parts[part], parts[part + step], isUpper);
        }
        std::memcpy(&taken[first], parts, sizeof parts[0]);
    }
    return taken;
#else
    return eachLane([&](u32 lane) { return row[sources[lane] % count]; });
#endif
}

} // namespace

Lanes takeFromLanes(const LaneRow& row, u64 readable, const Lanes& sources) {
    const Lanes taken = readable >> passLanes == 0 ? permute<passLanes>(row, sources) : permute<noLane>(row, sources);
    return eachLane([&](u32 lane) { return taken[lane] & isReadable(readable, sources[lane]); });
}

u32 suppliedLanes(u64 readable, const Lanes& sources) {
    return lanesWhere(passLanes, [&](size_t lane) { return isReadable(readable, sources[lane]) != 0; });
}

void copyDwords(void* to, const void* from, u32 laneCount, u64 lanes) {
    for (size_t first = 0; first < laneCount; first += passLanes) {
        u8* target = static_cast<u8*>(to) + 4 * first;
        const auto active = static_cast<u32>(lanes >> first);
        Lanes values;
        std::memcpy(values.data(), static_cast<const u8*>(from) + 4 * first, sizeof values);
        if (active != ~0U) {
            Lanes olds;
            std::memcpy(olds.data(), &opaque(*target), sizeof olds);
            values = eachLane([&](u32 lane) { return (active & laneBits[lane]) != 0 ? +values[lane] : +olds[lane]; });
        }
        std::memcpy(target, values.data(), sizeof values);
    }
}

void readConsecutive(const u8* start, u32 laneCount, u32 bytes, LaneRow* out) {
    forEachPassOfSize(laneCount, bytes, [&]<u32 size>(u32 first) { readPass<size>(start + first * size, first, out); });
}

void writeConsecutive(u8* start, u32 laneCount, u64 lanes, u32 bytes, const LaneRow* data) {
    forEachPassOfSize(laneCount, bytes, [&]<u32 size>(u32 first) {
        writePass<size>(start + first * size, {first, static_cast<u32>(lanes >> first)}, data);
    });
}

void gatherLanes(const u8* block, const LaneRow& offsets, u32 laneCount, u32 bytes, LaneRow* out) {
    forEachPassOfSize(laneCount, bytes,
                      [&]<u32 size>(u32 first) { gatherPass<size>(block, &offsets[first], first, out); });
}

void scatterLanes(u8* block, const LaneRow& offsets, u32 laneCount, u64 lanes, u32 bytes, const LaneRow* data) {
    forEachPassOfSize(laneCount, bytes, [&]<u32 size>(u32 first) {
        scatterPass<size>(block, &offsets[first], {first, static_cast<u32>(lanes >> first)}, data);
    });
}

} // namespace wavelift::interpreter
