// Shuffles, votes, sums and reductions over a wave's lanes.
#include "WaveInterpreter/Wave.hpp"

namespace wavelift::wave::interpreter {
namespace {

using enum Opcode;

/// `sourceOf(lane, n)` is the lane to read.
template <class SourceOf>
Operation shuffle(SourceOf) {
    return [](Wave& wave, const Instruction& instruction, u64 lanes) {
        const Row &values = wave.read(instruction.operands[Rs1]), &numbers = wave.read(instruction.operands[Rs2]);
        wave.writeEach(instruction.operands[Rd], lanes, [&, count = wave.laneCount](u32 lane) {
            const u32 source = SourceOf{}(lane, numbers[lane]);
            const u32 value = values[source & (count - 1)];
            return numbers[lane] < count && source < count ? value : 0;
        });
    };
}

void writeUniform(Wave& wave, u32 reg, u64 lanes, u32 value) {
    wave.writeEach(reg, lanes, [value](size_t) { return value; });
}

void broadcast(Wave& wave, const Instruction& instruction, u64 lanes) {
    const u32 source = wave.read(instruction.operands[Rs2])[lowestLane(lanes)];
    const u32 value = source < wave.laneCount ? wave.read(instruction.operands[Rs1])[source] : 0;
    writeUniform(wave, instruction.operands[Rd], lanes, value);
}

u64 trueLanes(const Wave& wave, const Instruction& instruction, u64 lanes) {
    return wave.state.predicates[instruction.operands[Rs1]] & lanes;
}

void ballot(Wave& wave, const Instruction& instruction, u64 lanes) {
    const u64 bits = trueLanes(wave, instruction, lanes);
    writeUniform(wave, instruction.operands[Rd], lanes, bits);
    if (wave.laneCount > 32) writeUniform(wave, instruction.operands[Rd] + 1, lanes, bits >> 32);
}

void voteAny(Wave& wave, const Instruction& instruction, u64 lanes) {
    wave.writePredicate(instruction.operands[Rd], trueLanes(wave, instruction, lanes) != 0 ? lanes : 0, lanes);
}

void voteAll(Wave& wave, const Instruction& instruction, u64 lanes) {
    wave.writePredicate(instruction.operands[Rd], trueLanes(wave, instruction, lanes) == lanes ? lanes : 0, lanes);
}

void prefixSum(Wave& wave, const Instruction& instruction, u64 lanes) {
    const Row& values = wave.read(instruction.operands[Rs1]);
    Row sums{};
    u32 sum = 0;
    forEachLaneIn(lanes, [&](u32 lane) {
        sums[lane] = sum;
        sum += values[lane];
    });
    wave.write(instruction.operands[Rd], sums, lanes);
}

template <u32 identity, class Combine>
Operation reduction(Combine) {
    return [](Wave& wave, const Instruction& instruction, u64 lanes) {
        const Row& values = wave.read(instruction.operands[Rs1]);
        u32 result = identity;
        forEachLaneIn(lanes, [&](u32 lane) { result = Combine{}(result, values[lane]); });
        writeUniform(wave, instruction.operands[Rd], lanes, result);
    };
}

} // namespace

void addCrossLaneOperations(Operations& operations) {
    operations[WaveShuffle] = shuffle([](u32, u32 n) { return n; });
    operations[WaveShuffleUp] = shuffle([](u32 lane, u32 n) { return lane - n; });
    operations[WaveShuffleDown] = shuffle([](u32 lane, u32 n) { return lane + n; });
    operations[WaveShuffleXor] = shuffle([](u32 lane, u32 n) { return lane ^ n; });
    operations[WaveBroadcast] = broadcast;
    operations[WaveBallot] = ballot;
    operations[WaveAny] = voteAny;
    operations[WaveAll] = voteAll;
    operations[WavePrefixSum] = prefixSum;
    operations[WaveReduceAdd] = reduction<0>([](u32 a, u32 b) { return a + b; });
    operations[WaveReduceMin] = reduction<~0U>([](u32 a, u32 b) { return std::min(a, b); });
    operations[WaveReduceMax] = reduction<0>([](u32 a, u32 b) { return std::max(a, b); });
}

} // namespace wavelift::wave::interpreter
