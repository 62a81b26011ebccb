#include "Interpreter/LaneCopies.hpp"

#include "Interpreter/Operands.hpp"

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
void gatherPass(const u8* __restrict block, const u32* __restrict offsets, u32 first, LaneRow* __restrict out) {
    const u8* start = block + offsets[0];
    if (offsets[1] == offsets[0] + bytes && hasStride(offsets, bytes)) {
        for (size_t lane = 0; lane < passLanes; ++lane) Access<bytes>::read(start + lane * bytes, out, first + lane);
    } else if (offsets[1] == offsets[0] && hasStride(offsets, 0)) {
        for (size_t lane = 0; lane < passLanes; ++lane) Access<bytes>::read(start, out, first + lane);
    } else {
        for (size_t lane = 0; lane < passLanes; ++lane) Access<bytes>::read(block + offsets[lane], out, first + lane);
    }
}

template <u32 bytes>
void scatterPass(u8* __restrict block, const u32* __restrict offsets, Pass pass, const LaneRow* __restrict data) {
    if (pass.active == ~0U && hasStride(offsets, bytes)) {
        u8* start = block + offsets[0];
        for (size_t lane = 0; lane < passLanes; ++lane)
            Access<bytes>::write(start + lane * bytes, data, pass.first + lane);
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

} // namespace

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
