#include "Analysis/Check/Propagation.hpp"

#include <algorithm>

namespace wavelift::analysis {
namespace {

constexpr u32 trials = 4;

/// All zeros, all ones, then a huge float and its complement's mantissa below zero. Those two differ between registers.
u32 fillingOf(u32 trial, u16 index) {
    if (index == sccRegister) return -((trial ^ trial >> 1) & 1);
    if (trial < 2) return -trial;
    const u32 noise = (index + 1) * 0x9e3779b1U >> 8;
    return trial == 2 ? 0x7e000000 | noise : 0xfd000000 | (~noise & 0xffffff);
}

template <class State>
auto* valuesOf(State& state, u16 index) {
    if (index >= firstVgpr) return state.vectors[index - firstVgpr].data();
    return index == sccRegister ? &state.scc : &state.scalars[index];
}

} // namespace

void Propagation::addSlot(u16 index, bool isWritten, const RdnaWaveState& state, const UndefinedRegisters& undefined) {
    if (const auto found = std::ranges::find(slots, index, &Slot::index); found != slots.end()) return;
    slots = {storage.data(), slots.size() + 1};
    Slot& slot = slots.back();
    slot.index = index;
    slot.isWritten = isWritten;
    slot.actual = valuesOf(state, index);
    slot.rehearsed = valuesOf(rehearsal.state(), index);
    slot.width = index < firstVgpr ? 1 : laneCount;
    slot.hasUndefinedBits = undefined.lanesOf({index}, lowBits(laneCount)) != 0;
    if (index < firstVgpr) {
        slot.mask[0] = undefined.scalars[index];
    } else if (!slot.hasUndefinedBits) {
        std::fill_n(slot.mask.begin(), laneCount, 0);
    } else {
        const UndefinedRegisters::ByteLanes& bytes = undefined.vector(index);
        for (u32 first = 0; first < laneCount; first += 32) {
            std::array<u32, 4> half{};
            for (u32 byte = 0; byte < 4; ++byte) half[byte] = bytes[byte] >> first;
            for (u32 lane = 0; lane < 32; ++lane) {
                const auto bit = [&](u32 byte) { return (half[byte] >> lane & 1) << 8 * byte; };
                slot.mask[first + lane] = (bit(0) | bit(1) | bit(2) | bit(3)) * 0xff;
            }
        }
    }
}

void Propagation::rehearse(u32 trial) {
    for (Slot& slot : slots) {
        if (trial != 0 && !slot.isWritten && !slot.hasUndefinedBits) continue;
        const u32 filling = fillingOf(trial, slot.index);
        u32* __restrict values = slot.rehearsed;
        for (size_t lane = 0, width = slot.width; lane < width; ++lane)
            values[lane] = (slot.actual[lane] & ~slot.mask[lane]) | (filling & slot.mask[lane]);
    }
    rehearsal.run();
    for (Slot& slot : slots) {
        if (!slot.isWritten) break;
        const u32* __restrict values = slot.rehearsed;
        for (size_t lane = 0, width = slot.width; lane < width; ++lane) {
            if (trial == 0) slot.first[lane] = values[lane];
            slot.varying[lane] = trial == 0 ? 0 : slot.varying[lane] | (slot.first[lane] ^ values[lane]);
        }
    }
}

/// A few trials would seldom hit the one value that makes a test for equality true.
void Propagation::taintComparison(const CheckedWave& wave, const InstructionFacts& facts,
                                  const UndefinedRegisters& undefined) {
    u64 lanes = 0;
    for (const RegisterUse& use : facts.reads) lanes |= undefined.lanesOf(use, wave.exec);
    if (facts.followsExec) {
        for (size_t half = 0; half < facts.writes.size(); ++half)
            slots[half].varying[0] |= (lanes & wave.exec) >> 32 * half;
        return;
    }
    // A lane mask with one defined bit set is known not to be zero.
    const auto hasDefinedBit = [](const Slot& slot) { return !slot.isWritten && (*slot.actual & ~slot.mask[0]) != 0; };
    const RdnaOperand& second = facts.inst.src[1];
    const bool isNotZero = second.isConstant() && second.value == 0 && std::ranges::any_of(slots, hasDefinedBit);
    if (lanes != 0 && !isNotZero) slots[0].varying[0] = 1;
}

void Propagation::follow(const CheckedWave& wave, const InstructionFacts& facts, const RdnaWaveState& state,
                         UndefinedRegisters& undefined) {
    if (wave.running->isFloatArithmetic) {
        u64 lanes = 0;
        for (const RegisterUse& use : facts.reads) lanes |= undefined.lanesOf(use, wave.exec);
        for (const RegisterUse& use : facts.writes)
            for (u64& byte : undefined.vector(use.index)) byte = (byte & ~wave.exec) | (lanes & wave.exec);
        return;
    }
    storage.resize(std::max(storage.size(), facts.reads.size() + facts.writes.size()));
    slots = {};
    // A destination is an input too: what stays of it stays undefined.
    for (const RegisterUse& use : facts.writes) addSlot(use.index, true, state, undefined);
    for (const RegisterUse& use : facts.reads) addSlot(use.index, false, state, undefined);
    for (const u16 index : {ScalarIndex::execLo, ScalarIndex::execHi, ScalarIndex::m0})
        rehearsal.state().scalars[index] = state.scalars[index];
    rehearsal.choose(facts.inst, state.mode);
    for (u32 trial = 0; trial < trials; ++trial) rehearse(trial);
    if (wave.running->isCompare && facts.inst.dpp.kind == RdnaDppKind::None) taintComparison(wave, facts, undefined);

    // A byte is undefined if any of its bits is; but a spilled lane mask must not come back with more undefined lanes.
    const u32 leastBits = wave.running->inst.opcode == RdnaOpcode::V_WRITELANE_B32 ? 0xff : 1;
    for (const Slot& slot : slots) {
        if (!slot.isWritten) break;
        if (slot.index < firstVgpr) {
            undefined.scalars[slot.index] = slot.varying[0];
            continue;
        }
        for (u32 byte = 0; byte < 4; ++byte) {
            u64 lanes = 0;
            for (u32 first = 0; first < laneCount; first += 32) {
                u32 half = 0;
                for (u32 lane = 0; lane < 32; ++lane)
                    half |= u32{(slot.varying[first + lane] >> 8 * byte & 0xff) >= leastBits} << lane;
                lanes |= u64{half} << first;
            }
            undefined.vector(slot.index)[byte] = lanes;
        }
    }
}

} // namespace wavelift::analysis
