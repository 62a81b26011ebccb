// Instructions that move data between lanes. DPP is an operand modifier, and so is in WaveAccess.cpp.
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

void writeLane(Context& context, IrU32 value, IrU32 lane) {
    const unsigned index = context.inst().dst[0].index;
    const IrBool chosen = context.builder.laneId() == (lane & (context.waveSize() - 1));
    context.registers.setVector(index, select(chosen, value, context.registers.vector(index)));
}

/// Counts the bits, in one half of a lane mask, that are below the lane's own.
template <unsigned firstLane>
IrU32 countLanesBelow(Context& context, IrU32 mask, IrU32 addend) {
    return popCount(mask & context.builder.lanes([](u32 lane) { return bitField(lowBits(lane), firstLane, 32); })) +
           addend;
}

/// Each lane reads the lane at `place` in its own row of 16, or in the row beside it.
IrU32 permuteRows(Context& context, IrU32 data, IrU32 place, bool otherRow) {
    const IrU32 row = context.builder.lanes([&](u32 lane) { return (lane & ~15U) ^ (otherRow ? 16 : 0); });
    const RdnaDpp& options = context.inst().dpp;
    const Gathered moved = context.gather(data, row | (place & 15), options.fetchInactive, options.boundControl);
    context.narrowWriteMask(moved.enabled);
    return moved.value;
}

template <bool otherRow>
IrU32 permuteByScalars(Context& context, IrU32 data, IrU32 lowPlaces, IrU32 highPlaces) {
    const IrU32 places = select(context.lanesWhere([](u32 lane) { return lane % 16 < 8; }), lowPlaces, highPlaces);
    return permuteRows(context, data, places >> context.builder.lanes([](u32 lane) { return lane % 8 * 4; }), otherRow);
}

template <bool otherRow>
IrU32 permuteByVector(Context& context, IrU32 data, IrU32 place) {
    return permuteRows(context, data, place, otherRow);
}

void swapHalves(Context& context, IrU32 data) {
    if (context.waveSize() == 64)
        context.writeResult(shuffle(data, context.builder.lanes([](u32 lane) { return lane ^ 32; })));
}

/// The second row of dst[0] changes places with the first row of src[0].
void swapRows(Context& context, IrU32 source) {
    const RdnaInstruction& inst = context.inst();
    const IrU32 opposite = context.builder.lanes([](u32 lane) { return lane ^ 16; });
    const IrBool inFirstRow = context.lanesWhere([](u32 lane) { return lane < 16; });
    const IrU32 moved = shuffle(context.fetch(inst.dst[0]), opposite);
    context.put(inst.src[0], 0, select(inFirstRow, moved, source));
    const IrU32 kept = context.fetch(inst.dst[0]);
    context.put(inst.dst[0], 0, select(inFirstRow, kept, shuffle(source, opposite)));
}

/// Within groups of src[2] lanes. `sourceLane` gets the lane, a mask of its place in the group, and src[1].
Rule permuteInGroups(IrU32 (*sourceLane)(IrU32 lane, IrU32 mask, IrU32 argument)) {
    return [sourceLane](Context& context) {
        const IrU32 mask = (context.source<IrU32>(2) - 1) & 31;
        const IrU32 argument = context.source<IrU32>(1);
        const IrU32 lanes = sourceLane(context.builder.laneId(), mask, argument);
        context.writeResult(shuffle(context.source<IrU32>(0), lanes));
    };
}

IrU32 placeInGroup(IrU32 lane, IrU32 mask, IrU32 place) {
    const IrU32 first = lane & ~mask;
    return first | (place & mask);
}

void addGroupPermutes(Rules& rules) {
    rules.custom({V_PERMLANE_BCAST_B32}, permuteInGroups(placeInGroup));
    rules.custom({V_PERMLANE_UP_B32}, permuteInGroups([](IrU32 lane, IrU32 mask, IrU32 distance) {
                     return lane - select(distance > (lane & mask), 0, distance);
                 }));
    rules.custom({V_PERMLANE_DOWN_B32}, permuteInGroups([](IrU32 lane, IrU32 mask, IrU32 distance) {
                     return lane + select(distance > (~lane & mask), 0, distance);
                 }));
    rules.custom({V_PERMLANE_XOR_B32}, permuteInGroups([](IrU32 lane, IrU32 mask, IrU32 flipped) {
                     const IrU32 other = lane ^ flipped;
                     return select(other > (lane | mask), lane, other);
                 }));
    rules.add({V_PERMLANE_IDX_GEN_B32}, [](Context& context, IrU32 place, IrU32 width) {
        const IrU32 mask = width - 1;
        return placeInGroup(context.builder.laneId(), mask, place & 63) << 2;
    });
}

/// The lane that a ds_permute or ds_bpermute names. Before RDNA4, the halves of a wave64 do not mix.
IrU32 addressedLane(Context& context) {
    const RdnaMemory& memory = context.inst().memory;
    const IrU32 lane = offsetBy(context.fetch(memory.address), memory.offset) >> 2;
    if (context.waveSize() == 32 || context.isAtLeast(RdnaGeneration::Rdna4)) return lane;
    return (lane & 31) | context.builder.lanes([](u32 own) { return own & 32; });
}

template <bool fetchInactive>
IrU32 permuteBackward(Context& context) {
    const IrU32 data = context.fetch(context.inst().memory.data);
    return context.gather(data, addressedLane(context), fetchInactive, true).value;
}

/// Each lane finds those that name it, a bit of its number at a time, and takes from the highest of them.
IrU32 permuteForward(Context& context) {
    const IrU32 data = context.fetch(context.inst().memory.data);
    const IrU32 destinations = addressedLane(context);
    std::vector<IrU64> namingBit(std::countr_zero(context.waveSize()));
    for (u32 bit = 0; bit < namingBit.size(); ++bit) namingBit[bit] = context.laneBits(testBit(destinations, bit));
    const IrU64 active = context.laneBits(context.exec());
    IrU32 result = context.constant(0U);
    for (u32 first = 0; first < context.waveSize(); first += 32) {
        IrU32 senders = low(active >> first);
        for (u32 bit = 0; bit < namingBit.size(); ++bit) {
            const IrU32 ifClear = context.builder.lanes([&](u32 lane) { return (lane >> bit & 1) - 1; });
            senders = senders & (low(namingBit[bit] >> first) ^ ifClear);
        }
        const IrU32 sent = shuffle(data, first + 31 - leadingZeros(senders));
        result = select(senders != 0, sent, result);
    }
    return result;
}

/// For a lane among 32. RDNA2 manual 12.13.1.
u32 swizzledLane(u32 pattern, u32 lane) {
    constexpr u32 fftMode = 0xe000, rotateMode = 0xc000, quadMode = 0x8000;
    const u32 kept = bitField(pattern, 0, 5);
    const u32 middle = bitField(pattern, 5, 5);
    if (pattern >= fftMode) {
        u32 reversed = 0;
        for (unsigned bit = 0; bit < 5; ++bit) reversed = reversed << 1 | bitField(lane, bit, 1);
        return reversed >> std::popcount(kept) | (lane & kept);
    }
    if (pattern >= rotateMode) {
        const u32 rotated = bitField(pattern, 10, 1) != 0 ? lane - middle : lane + middle;
        return ((lane & kept) | (rotated & ~kept)) % 32;
    }
    if (pattern >= quadMode) return (lane & ~3U) | bitField(pattern, 2 * (lane % 4), 2);
    return ((lane & kept) | middle) ^ bitField(pattern, 10, 5);
}

IrU32 swizzle(Context& context) {
    const RdnaMemory& memory = context.inst().memory;
    const IrU32 lanes =
        context.builder.lanes([&](u32 lane) { return (lane & 32) | swizzledLane(memory.offset, lane % 32); });
    return context.gather(context.fetch(memory.address), lanes, false, true).value;
}

} // namespace

void addCrossLaneRules(Rules& rules) {
    rules.add({V_READLANE_B32}, readLane);
    rules.add({V_READFIRSTLANE_B32},
              [](Context& context, IrU32 data) { return readLane(data, context.firstActiveLane()); });
    rules.add({V_WRITELANE_B32}, writeLane);
    rules.add({V_MBCNT_LO_U32_B32}, countLanesBelow<0>);
    rules.add({V_MBCNT_HI_U32_B32}, countLanesBelow<32>);
    rules.add({V_PERMLANE16_B32}, permuteByScalars<false>);
    rules.add({V_PERMLANEX16_B32}, permuteByScalars<true>);
    rules.add({V_PERMLANE16_VAR_B32}, permuteByVector<false>);
    rules.add({V_PERMLANEX16_VAR_B32}, permuteByVector<true>);
    rules.add({V_PERMLANE16_SWAP_B32}, swapRows);
    addGroupPermutes(rules);
    rules.add({V_PERMLANE64_B32}, swapHalves);
    rules.add({DS_BPERMUTE_B32}, permuteBackward<false>);
    rules.add({DS_BPERMUTE_FI_B32}, permuteBackward<true>);
    rules.add({DS_PERMUTE_B32}, permuteForward);
    rules.add({DS_SWIZZLE_B32}, swizzle);
}

} // namespace wavelift
