// Shuffles, votes, sums and reductions.
#include "WaveTranslation/Operation.hpp"

namespace wavelift::wave {
namespace {

/// rs1 in the lane that each lane names, whether that is active or not; 0 where it names none.
IrU32 fetch(const Operation& operation, IrU32 lane, IrBool isInWave) {
    const u32 row = operation.instruction.operands[Rs1];
    if (row >= operation.program.registerCount) return operation.builder.constant(0U);
    return select(isInWave, shuffle(operation.registers.wholeRow(row), lane), 0);
}

IrU32 shuffled(const Operation& operation) {
    const u32 width = operation.place.waveSize();
    const IrU32 lane = operation.builder.laneId();
    const IrU32 n = operation.read(Rs2);
    IrU32 source = n;
    IrU32 limit = operation.builder.constant(width);
    switch (operation.instruction.opcode) {
    case Opcode::WaveShuffleUp:
        source = lane - n;
        limit = lane + 1;
        break;
    case Opcode::WaveShuffleDown:
        source = lane + n;
        limit = width - lane;
        break;
    case Opcode::WaveShuffleXor: source = lane ^ n; break;
    case Opcode::WaveBroadcast:
        source = readLane(n, low(trailingZeros(operation.place.laneBits(operation.lanes()))));
        return fetch(operation, source, source < limit);
    default: break;
    }
    return fetch(operation, source, n < limit);
}

/// rs1, but `neutral` in the lanes that take no part.
IrU32 contribution(const Operation& operation, u32 neutral) {
    const IrBool lanes = operation.lanes();
    return select(lanes, operation.read(Rs1), neutral);
}

// The longest distance comes first, after which all the host vectors of a wave hold the same, and only one is computed.
template <class Combine>
IrU32 reduced(const Operation& operation, u32 neutral, Combine combine) {
    IrBuilder& builder = operation.builder;
    IrU32 value = contribution(operation, neutral);
    for (u32 distance = operation.place.waveSize() / 2; distance != 0; distance /= 2)
        value = combine(value, shuffle(value, builder.lanes([=](u32 lane) { return lane ^ distance; })));
    return readLane(value, builder.constant(0U));
}

IrU32 prefixSum(const Operation& operation) {
    const IrU32 lane = operation.builder.laneId();
    const IrU32 own = contribution(operation, 0);
    IrU32 sum = own;
    for (u32 distance = 1; distance < operation.place.waveSize(); distance *= 2) {
        const IrU32 earlier = shuffle(sum, lane - distance);
        sum = sum + select(lane < distance, 0, earlier);
    }
    return sum - own;
}

IrBool lanesWhere(const Operation& operation, bool value) {
    const IrBool lanes = operation.lanes();
    const IrBool predicate = operation.predicate(Rs1);
    return lanes & (value ? predicate : !predicate);
}

} // namespace

void translateCrossLane(const Operation& operation) {
    using enum Opcode;
    using U = IrU32;
    switch (operation.instruction.opcode) {
    case WaveBallot:
        if (operation.place.waveSize() > 32) return operation.write(ballot<u64>(lanesWhere(operation, true)));
        return operation.write(ballot<u32>(lanesWhere(operation, true)));
    case WaveAny: return operation.write(anyLane(lanesWhere(operation, true)));
    case WaveAll: return operation.write(!anyLane(lanesWhere(operation, false)));
    case WavePrefixSum: return operation.write(prefixSum(operation));
    case WaveReduceAdd: return operation.write(reduced(operation, 0, [](U a, U b) { return a + b; }));
    case WaveReduceMin: return operation.write(reduced(operation, ~0U, [](U a, U b) { return min(a, b); }));
    case WaveReduceMax: return operation.write(reduced(operation, 0, [](U a, U b) { return max(a, b); }));
    default: return operation.write(shuffled(operation));
    }
}

} // namespace wavelift::wave
