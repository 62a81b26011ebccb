// Vector loads and stores, in every space.
#include "Interpreter/MemorySpaces.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

/// A row's parameter is the size in bytes, with this added if the value is signed.
constexpr u32 isSigned = 0x100;

u32 bytesOf(const Step& step) { return step.parameter % isSigned; }

template <size_t rows>
struct alignas(32) Staging : std::array<LaneRow, rows> {};

/// Loads into the destination's registers, from its dword `first` on.
template <class Space>
void loadRegisters(Wave& wave, const Step& step, const Space& space, u32 first, u32 bytes) {
    const RdnaOperand& destination = step.inst.dst[0];
    if (step.directResult && space.lanes == wave.allLanes && bytes >= 4) {
        space.load(bytes, &wave.row(destination, first));
        return;
    }
    if (space.lanes == 0) return;
    Staging<4> loaded;
    const u32 rows = (bytes + 3) / 4;
    std::fill_n(loaded.begin(), rows, LaneRow{});
    space.load(bytes, loaded.data());
    if (step.parameter >= isSigned) {
        const u32 rest = 32 - 8 * bytes;
        for (u32& value : loaded[0]) value = static_cast<i32>(value << rest) >> rest;
    }
    if (step.inst.memory.lds)
        SharedSpace(wave, {}, step.inst.memory.offset, false).store(4, loaded.data());
    else
        for (u32 row = 0; row < rows; ++row) writeRow(wave, destination, first + row, space.lanes, loaded[row]);
}

template <class Space>
void load(Wave& wave, const Step& step) {
    const auto space = spaceOf<Space>(wave, step.inst, bytesOf(step));
    loadRegisters(wave, step, space, 0, bytesOf(step));
    // All memory is resident, so the status is always 0.
    if (step.inst.memory.tfe && step.inst.dst[0].isVector()) {
        LaneRow& status = wave.row(step.inst.dst[0], step.inst.dst[0].dwords - 1);
        forEachLane(space.lanes, [&](u32 lane) { status[lane] = 0; });
    }
}

template <class Space>
void store(Wave& wave, const Step& step) {
    const RdnaOperand& data = step.inst.memory.data;
    const auto space = spaceOf<Space>(wave, step.inst, bytesOf(step));
    if (data.select != RdnaSelect::Word1) {
        space.store(bytesOf(step), &wave.row(data));
        return;
    }
    LaneRow highHalves = wave.row(data);
    for (u32& value : highHalves) value >>= 16;
    space.store(bytesOf(step), &highHalves);
}

/// The offsets of a two-address instruction count units of `stride` accesses.
template <u32 stride>
SharedSpace sharedAt(const Wave& wave, const Step& step, u32 offset) {
    return {wave, step.inst.memory.address, offset * stride * bytesOf(step), step.inst.memory.gds};
}

template <u32 stride>
void loadTwo(Wave& wave, const Step& step) {
    const SharedSpace first = sharedAt<stride>(wave, step, step.inst.memory.offset);
    const SharedSpace second = sharedAt<stride>(wave, step, step.inst.memory.offset2);
    loadRegisters(wave, step, first, 0, bytesOf(step));
    loadRegisters(wave, step, second, bytesOf(step) / 4, bytesOf(step));
}

template <u32 stride>
void storeTwo(Wave& wave, const Step& step) {
    const RdnaMemory& memory = step.inst.memory;
    sharedAt<stride>(wave, step, memory.offset).store(bytesOf(step), &wave.row(memory.data));
    // RDNA2 manual, 10.4: equal offsets are one store.
    if (wave.generation < RdnaGeneration::Rdna3 && memory.offset == memory.offset2) return;
    sharedAt<stride>(wave, step, memory.offset2).store(bytesOf(step), &wave.row(memory.data2));
}

/// Up to 32 registers, of which M0 picks some.
template <class Space, Access access>
void moveBlock(Wave& wave, const Step& step) {
    Space space(wave, step.inst, 4);
    for (u32 dword = 0; dword < 32; ++dword, space.advance(4)) {
        if (!hasLane(wave.m0(), dword)) continue;
        if (access == Access::Read)
            loadRegisters(wave, step, space, dword, 4);
        else
            space.store(4, &wave.row(step.inst.memory.data, dword));
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ROWS(name, ds, handler, parameter)                                                                             \
    table.add({GLOBAL_##name}, handler<GlobalSpace>, parameter);                                                       \
    table.add({FLAT_##name}, handler<FlatSpace>, parameter);                                                           \
    table.add({SCRATCH_##name}, handler<ScratchSpace>, parameter);                                                     \
    table.add({BUFFER_##name}, handler<BufferSpace>, parameter);                                                       \
    table.add({ds}, handler<SharedSpace>, parameter)
// NOLINTEND(bugprone-macro-parentheses)

} // namespace

void addVectorMemory(OpcodeTable& table) {
    ROWS(LOAD_U8, DS_LOAD_U8, load, 1);
    ROWS(LOAD_I8, DS_LOAD_I8, load, 1 + isSigned);
    ROWS(LOAD_U16, DS_LOAD_U16, load, 2);
    ROWS(LOAD_I16, DS_LOAD_I16, load, 2 + isSigned);
    ROWS(LOAD_B32, DS_LOAD_B32, load, 4);
    ROWS(LOAD_B64, DS_LOAD_B64, load, 8);
    ROWS(LOAD_B96, DS_LOAD_B96, load, 12);
    ROWS(LOAD_B128, DS_LOAD_B128, load, 16);
    ROWS(LOAD_D16_U8, DS_LOAD_U8_D16, load, 1);
    ROWS(LOAD_D16_I8, DS_LOAD_I8_D16, load, 1 + isSigned);
    ROWS(LOAD_D16_B16, DS_LOAD_U16_D16, load, 2);
    ROWS(LOAD_D16_HI_U8, DS_LOAD_U8_D16_HI, load, 1);
    ROWS(LOAD_D16_HI_I8, DS_LOAD_I8_D16_HI, load, 1 + isSigned);
    ROWS(LOAD_D16_HI_B16, DS_LOAD_U16_D16_HI, load, 2);

    ROWS(STORE_B8, DS_STORE_B8, store, 1);
    ROWS(STORE_B16, DS_STORE_B16, store, 2);
    ROWS(STORE_B32, DS_STORE_B32, store, 4);
    ROWS(STORE_B64, DS_STORE_B64, store, 8);
    ROWS(STORE_B96, DS_STORE_B96, store, 12);
    ROWS(STORE_B128, DS_STORE_B128, store, 16);
    ROWS(STORE_D16_HI_B8, DS_STORE_B8_D16_HI, store, 1);
    ROWS(STORE_D16_HI_B16, DS_STORE_B16_D16_HI, store, 2);

    // A multicast mask only lets hardware merge requests, and a sleeping wave needs no monitor to wake it.
    table.add({CLUSTER_LOAD_B32, GLOBAL_LOAD_MONITOR_B32}, load<GlobalSpace>, 4);
    table.add({CLUSTER_LOAD_B64, GLOBAL_LOAD_MONITOR_B64}, load<GlobalSpace>, 8);
    table.add({CLUSTER_LOAD_B128, GLOBAL_LOAD_MONITOR_B128}, load<GlobalSpace>, 16);
    table.add({FLAT_LOAD_MONITOR_B32}, load<FlatSpace>, 4);
    table.add({FLAT_LOAD_MONITOR_B64}, load<FlatSpace>, 8);
    table.add({FLAT_LOAD_MONITOR_B128}, load<FlatSpace>, 16);

    table.add({GLOBAL_LOAD_ADDTID_B32}, load<GlobalSpace>, 4);
    table.add({GLOBAL_STORE_ADDTID_B32}, store<GlobalSpace>, 4);
    table.add({DS_LOAD_ADDTID_B32}, load<SharedSpace>, 4);
    table.add({DS_STORE_ADDTID_B32}, store<SharedSpace>, 4);

    table.add({DS_LOAD_2ADDR_B32}, loadTwo<1>, 4);
    table.add({DS_LOAD_2ADDR_B64}, loadTwo<1>, 8);
    table.add({DS_LOAD_2ADDR_STRIDE64_B32}, loadTwo<64>, 4);
    table.add({DS_LOAD_2ADDR_STRIDE64_B64}, loadTwo<64>, 8);
    table.add({DS_STORE_2ADDR_B32}, storeTwo<1>, 4);
    table.add({DS_STORE_2ADDR_B64}, storeTwo<1>, 8);
    table.add({DS_STORE_2ADDR_STRIDE64_B32}, storeTwo<64>, 4);
    table.add({DS_STORE_2ADDR_STRIDE64_B64}, storeTwo<64>, 8);

    table.add({GLOBAL_LOAD_BLOCK}, moveBlock<GlobalSpace, Access::Read>);
    table.add({GLOBAL_STORE_BLOCK}, moveBlock<GlobalSpace, Access::Write>);
    table.add({SCRATCH_LOAD_BLOCK}, moveBlock<ScratchSpace, Access::Read>);
    table.add({SCRATCH_STORE_BLOCK}, moveBlock<ScratchSpace, Access::Write>);
}

} // namespace wavelift::interpreter
