// How matrix instructions are fed: copies between global memory and LDS, the barriers in LDS that announce
// them, and loads that transpose (CDNA5 manual, 10.7 to 10.11 and 11.2). A copy is complete when its instruction is.
#include "Interpreter/LaneCopies.hpp"
#include "Interpreter/MemorySpaces.hpp"
#include "Interpreter/PackedFields.hpp"
#include "RdnaAbi/LdsBarrier.hpp"
#include "RdnaAbi/TensorDma.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

struct alignas(32) Rows : std::array<LaneRow, 4> {};

/// The row's parameter is the size in bytes.
template <Access globalAccess>
void copyLanes(Wave& wave, const Step& step) {
    const RdnaMemory& memory = step.inst.memory;
    const GlobalSpace global(wave, step.inst, step.parameter);
    const SharedSpace lds(wave, memory.data, memory.offset, false);
    Rows data{};
    if (globalAccess == Access::Read) {
        global.load(step.parameter, data.data());
        lds.store(step.parameter, data.data());
    } else {
        lds.load(step.parameter, data.data());
        global.store(step.parameter, data.data());
    }
}

void copyMulticast(Wave& wave, const Step& step) {
    if (receivesMulticast(wave.group, wave.m0())) copyLanes<Access::Read>(wave, step);
}

template <TensorDirection direction>
void copyTensor(Wave& wave, const Step& step) {
    std::array<u32, tensorDescriptorDwords> descriptor{};
    u32* next = descriptor.data();
    for (const RdnaOperand& group : step.inst.src) {
        if (group.isScalar()) std::copy_n(&wave.state.scalars[group.index], group.dwords, next);
        next += &group == &step.inst.src[1] ? 8 : 4;
    }
    if (const auto fault = moveTensor(wave.group, direction, descriptor, ldsBarrierWidthOf(wave.dispatch.constants),
                                      RoutineReports(wave).ifObserved()))
        throw GuestFault{fault->kind, fault->lane, fault->address, fault->size};
}

/// Without data, each lane arrives once.
void arriveAtBarrier(Wave& wave, const Step& step) {
    const RdnaMemory& memory = step.inst.memory;
    const SharedSpace lds(wave, step.inst);
    LanePlaces places{};
    lds.locate(sizeof(u64), places);
    const u32 width = ldsBarrierWidthOf(wave.dispatch.constants);
    std::array<LaneRow, 2> olds{};
    forEachLane(wave.exec(), [&](u32 lane) {
        const u32 arrivals = memory.data.isVector() ? wave.row(memory.data)[lane] : 1;
        setLaneValue(olds[0].data(), olds[1].data(), lane,
                     arriveAtLdsBarrier(wave.group, lds.addresses[lane], arrivals, width));
    });
    for (u32 dword = 0; dword < olds.size(); ++dword) writeRow(wave, step.inst.dst[0], dword, wave.exec(), olds[dword]);
}

/// The lane whose load holds this element of a lane's result (the figure in section 10.9.2).
u32 sourceLane(unsigned width, u32 lane, u32 element) {
    switch (width) {
    case 16: return lane / 8 * 8 + element;
    case 8: return lane / 16 * 16 + element / 4 * 8 + lane / 8 % 2 * 4 + element % 4;
    case 6: return element / 4 * 8 + lane / 16 * 4 + element % 4;
    default: return element / 8 * 16 + lane / 16 * 8 + element % 8;
    }
}

/// `width` is that of an element, in bits. Lanes 0 to 31 load, and an inactive one supplies zeros. In
/// a wave64, the second half of a lane's result goes to the lane 32 above it.
template <class Space, unsigned width>
void loadTransposed(Wave& wave, const Step& step) {
    constexpr u32 count = width < 8 ? 16 : 8;
    constexpr u32 bytes = count * width / 8;
    const u64 written = std::is_same_v<Space, SharedSpace> ? wave.allLanes : wave.exec();
    Space space = spaceOf<Space>(wave, step.inst, bytes);
    space.lanes = written & lowBits(passLanes);
    Rows rows{};
    space.load(bytes, rows.data());

    PackedFields loaded;
    for (u32 dword = 0; dword < bytes / 4; ++dword) {
        forEachLane(~space.lanes & lowBits(passLanes), [&](u32 lane) { rows[dword][lane] = 0; });
        loaded.append(rows[dword].data());
    }
    std::array<Lanes, count> fields;
    for (u32 index = 0; index < count; ++index) fields[index] = loaded.get(index, width);

    const u32 perLane = count * passLanes / wave.laneCount;
    for (u32 first = 0; first < wave.laneCount; first += passLanes) {
        PackedFields result;
        for (u32 index = 0; index < perLane; ++index) {
            const u32 element = first / passLanes * perLane + index;
            Lanes elements;
#pragma GCC unroll 32
            for (u32 lane = 0; lane < passLanes; ++lane)
                elements[lane] = fields[lane % count][sourceLane(width, lane, element)];
            result.set(index, width, elements);
        }
        result.write(wave, step.inst.dst[0], {first, static_cast<u32>(written >> first)});
    }
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define COPIES(bits)                                                                                                   \
    table.add({GLOBAL_LOAD_ASYNC_TO_LDS_B##bits}, copyLanes<Access::Read>, bits / 8);                                  \
    table.add({GLOBAL_STORE_ASYNC_FROM_LDS_B##bits}, copyLanes<Access::Write>, bits / 8);                              \
    table.add({CLUSTER_LOAD_ASYNC_TO_LDS_B##bits}, copyMulticast, bits / 8)
#define TRANSPOSED(width, bits)                                                                                        \
    table.add({GLOBAL_LOAD_TR##width##_B##bits}, loadTransposed<GlobalSpace, width>);                                  \
    table.add({DS_LOAD_TR##width##_B##bits}, loadTransposed<SharedSpace, width>)
// NOLINTEND(bugprone-macro-parentheses)

void addTileMemory(OpcodeTable& table) {
    COPIES(8);
    COPIES(32);
    COPIES(64);
    COPIES(128);
    TRANSPOSED(4, 64);
    TRANSPOSED(6, 96);
    TRANSPOSED(8, 64);
    TRANSPOSED(16, 128);
    table.add({GLOBAL_LOAD_TR_B64}, loadTransposed<GlobalSpace, 8>);
    table.add({GLOBAL_LOAD_TR_B128}, loadTransposed<GlobalSpace, 16>);
    table.add({TENSOR_LOAD_TO_LDS}, copyTensor<TensorDirection::Load>);
    table.add({TENSOR_STORE_FROM_LDS}, copyTensor<TensorDirection::Store>);
    // These are for a context switch, and no copy is ever in flight.
    table.add({TENSOR_SAVE, TENSOR_STOP}, doNothing);
    table.add({DS_ATOMIC_ASYNC_BARRIER_ARRIVE_B64, DS_ATOMIC_BARRIER_ARRIVE_RTN_B64}, arriveAtBarrier);
}

} // namespace wavelift::interpreter
