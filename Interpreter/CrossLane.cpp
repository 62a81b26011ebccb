// Instructions that move values between lanes. DPP is a modifier, so it is in Operands.cpp.
#include "Interpreter/IntegerBits.hpp"
#include "Interpreter/LaneCopies.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

u32 readLane(const Wave& wave, const RdnaOperand& source, u32 lane) {
    return source.isVector() ? wave.row(source)[lane] : readScalar<u32>(wave, source);
}

u32 selectedLane(const Wave& wave, const Step& step) {
    return readScalar<u32>(wave, step.inst.src[1]) % wave.laneCount;
}

/// The row's parameter is the first of the 32 lanes that the mask covers.
void countLowerLanes(Wave& wave, const Step& step) {
    forEachPass(wave, step, [&](Pass pass) {
        std::array<LaneValues, 2> storage;
        const Source<u32> mask(wave, step, 0, pass, storage[0]);
        const Source<u32> addend(wave, step, 1, pass, storage[1]);
        Lanes counts;
        for (u32 lane = 0; lane < passLanes; ++lane) {
            const u32 lower = lowBits(pass.first + lane) >> step.parameter;
            counts[lane] = std::popcount(mask[lane] & lower) + addend[lane];
        }
        writeResult(wave, step, 0, pass, counts);
    });
}

enum class InactiveSource { IsRead, ReadsZero, StopsWrite };

/// Each active lane takes `data` from the lane `sourceOf` names.
template <class SourceOf>
void gather(Wave& wave, const Step& step, const RdnaOperand& data, InactiveSource inactive, SourceOf sourceOf) {
    const u64 readable = inactive == InactiveSource::IsRead ? wave.allLanes : wave.exec();
    alignas(32) LaneRow uniform;
    if (!data.isVector()) uniform.fill(readScalar<u32>(wave, data));
    std::array<Lanes, 2> values;
    u64 written = wave.exec();
    for (u32 first = 0; first < wave.laneCount; first += passLanes) {
        const Lanes sources = eachLane([&](u32 lane) { return sourceOf(first + lane); });
        values[first / passLanes] = takeFromLanes(data.isVector() ? wave.row(data) : uniform, readable, sources);
        if (inactive == InactiveSource::StopsWrite) written &= ~(u64{~suppliedLanes(readable, sources)} << first);
    }
    for (u32 first = 0; first < wave.laneCount; first += passLanes)
        writeLanes(wave, step.inst.dst[0], 0, {first, static_cast<u32>(written >> first)},
                   values[first / passLanes].data());
}

constexpr u32 ownRow = 0;
constexpr u32 otherRow = 16;

/// The row's parameter is one of the two above.
template <class Selector>
void permuteRows(Wave& wave, const Step& step, Selector selector) {
    const RdnaDpp& dpp = step.inst.dpp;
    InactiveSource inactive = dpp.boundControl ? InactiveSource::ReadsZero : InactiveSource::StopsWrite;
    if (dpp.fetchInactive) inactive = InactiveSource::IsRead;
    gather(wave, step, step.inst.src[0], inactive,
           [&](u32 lane) { return ((lane & ~15U) ^ step.parameter) | (selector(lane) & 15); });
}

void permuteByScalars(Wave& wave, const Step& step) {
    const u64 selectors = readScalar<u32>(wave, step.inst.src[1]) | u64{readScalar<u32>(wave, step.inst.src[2])} << 32;
    permuteRows(wave, step, [&](u32 lane) { return static_cast<u32>(selectors >> (4 * (lane % 16))); });
}

void permuteByVector(Wave& wave, const Step& step) {
    permuteRows(wave, step, [&](u32 lane) { return readLane(wave, step.inst.src[1], lane); });
}

void swapHalves(Wave& wave, const Step& step) {
    if (wave.laneCount == 64)
        gather(wave, step, step.inst.src[0], InactiveSource::IsRead, [](u32 lane) { return lane ^ 32; });
}

/// The source's low row of lanes changes places with the destination's high row.
void swapRows(Wave& wave, const Step& step) {
    const RdnaOperand& source = step.inst.src[0];
    const RdnaOperand& destination = step.inst.dst[0];
    for (u32 lane = 0; lane < otherRow; ++lane) {
        const u32 low = wave.row(source)[lane];
        if (hasLane(wave.exec(), lane)) wave.row(source)[lane] = wave.row(destination)[lane + otherRow];
        if (hasLane(wave.exec(), lane + otherRow)) wave.row(destination)[lane + otherRow] = low;
    }
}

/// Within groups of lanes. `sourceOf(lane, argument, last)` gets the highest number in a group, which is also a mask.
template <class SourceOf>
Handler permuteGroups(SourceOf) {
    return [](Wave& wave, const Step& step) {
        const u32 argument = readScalar<u32>(wave, step.inst.src[1]);
        const u32 last = (readScalar<u32>(wave, step.inst.src[2]) - 1) % passLanes;
        gather(wave, step, step.inst.src[0], InactiveSource::IsRead,
               [&](u32 lane) { return SourceOf{}(lane, argument, last) % passLanes; });
    };
}

void addGroupPermutes(OpcodeTable& table) {
    table.add({V_PERMLANE_BCAST_B32},
              permuteGroups([](u32 lane, u32 chosen, u32 last) { return (lane & ~last) | (chosen & last); }));
    table.add({V_PERMLANE_UP_B32},
              permuteGroups([](u32 lane, u32 by, u32 last) { return by > (lane & last) ? lane : lane - by; }));
    table.add({V_PERMLANE_DOWN_B32},
              permuteGroups([](u32 lane, u32 by, u32 last) { return by > (~lane & last) ? lane : lane + by; }));
    table.add({V_PERMLANE_XOR_B32},
              permuteGroups([](u32 lane, u32 by, u32 last) { return (lane ^ by) > (lane | last) ? lane : lane ^ by; }));
    table.add({V_PERMLANE_IDX_GEN_B32}, [](Wave& wave, const Step& step) {
        const u32 last = readScalar<u32>(wave, step.inst.src[1]) - 1;
        LaneRow addresses{};
        for (u32 lane = 0; lane < wave.laneCount; ++lane)
            addresses[lane] = 4 * ((lane & ~last) + (readLane(wave, step.inst.src[0], lane) % 64 & last));
        writeRow(wave, step.inst.dst[0], 0, wave.exec(), addresses);
    });
}

/// The lane that a lane's address names. Before RDNA4, each half of a wave64 is on its own.
u32 addressedLane(const Wave& wave, const RdnaMemory& memory, u32 lane) {
    const u32 reach = wave.generation >= RdnaGeneration::Rdna4 ? wave.laneCount - 1 : 31;
    return (lane & ~reach) | (((wave.row(memory.address)[lane] + memory.offset) / 4) & reach);
}

template <InactiveSource inactive>
void permuteBackward(Wave& wave, const Step& step) {
    const RdnaMemory& memory = step.inst.memory;
    gather(wave, step, memory.data, inactive, [&](u32 lane) { return addressedLane(wave, memory, lane); });
}

void permuteForward(Wave& wave, const Step& step) {
    const RdnaMemory& memory = step.inst.memory;
    LaneRow values{};
    forEachLane(wave.exec(),
                [&](u32 lane) { values[addressedLane(wave, memory, lane)] = wave.row(memory.data)[lane]; });
    writeRow(wave, step.inst.dst[0], 0, wave.exec(), values);
}

/// Within 32 lanes (RDNA4 manual, DS_SWIZZLE_B32).
u32 swizzledLane(u32 pattern, u32 lane) {
    constexpr u32 fftPatterns = 0xe000;
    constexpr u32 rotatePatterns = 0xc000;
    constexpr u32 quadPatterns = 0x8000;
    const u32 mask = bitField(pattern, 0, 5);
    const u32 middle = bitField(pattern, 5, 5);
    if (pattern >= fftPatterns) return reverseBits(lane) >> 27 >> std::popcount(mask) | (lane & mask);
    if (pattern >= rotatePatterns) {
        const u32 rotated = bitField(pattern, 10, 1) != 0 ? lane - middle : lane + middle;
        return ((lane & mask) | (rotated & ~mask)) % 32;
    }
    if (pattern >= quadPatterns) return (lane & ~3U) | bitField(pattern, 2 * (lane % 4), 2);
    return ((lane & mask) | middle) ^ bitField(pattern, 10, 5);
}

void swizzle(Wave& wave, const Step& step) {
    const RdnaMemory& memory = step.inst.memory;
    gather(wave, step, memory.address, InactiveSource::ReadsZero,
           [&](u32 lane) { return (lane & 32) | swizzledLane(memory.offset, lane % 32); });
}

} // namespace

void addCrossLane(OpcodeTable& table) {
    table.add({V_READFIRSTLANE_B32}, [](Wave& wave, const Step& step) {
        writeScalar(wave, step.inst.dst[0], readLane(wave, step.inst.src[0], lowestLane(wave.exec())));
    });
    table.add({V_READLANE_B32}, [](Wave& wave, const Step& step) {
        writeScalar(wave, step.inst.dst[0], readLane(wave, step.inst.src[0], selectedLane(wave, step)));
    });
    table.add({V_WRITELANE_B32}, [](Wave& wave, const Step& step) {
        wave.row(step.inst.dst[0])[selectedLane(wave, step)] = readScalar<u32>(wave, step.inst.src[0]);
    });
    table.add({V_MBCNT_LO_U32_B32}, countLowerLanes, 0);
    table.add({V_MBCNT_HI_U32_B32}, countLowerLanes, 32);
    table.add({V_PERMLANE16_B32}, permuteByScalars, ownRow);
    table.add({V_PERMLANEX16_B32}, permuteByScalars, otherRow);
    table.add({V_PERMLANE16_VAR_B32}, permuteByVector, ownRow);
    table.add({V_PERMLANEX16_VAR_B32}, permuteByVector, otherRow);
    table.add({V_PERMLANE64_B32}, swapHalves);
    table.add({V_PERMLANE16_SWAP_B32}, swapRows);
    addGroupPermutes(table);
    table.add({DS_PERMUTE_B32}, permuteForward);
    table.add({DS_BPERMUTE_B32}, permuteBackward<InactiveSource::ReadsZero>);
    table.add({DS_BPERMUTE_FI_B32}, permuteBackward<InactiveSource::IsRead>);
    table.add({DS_SWIZZLE_B32}, swizzle);
}

} // namespace wavelift::interpreter
