#include "Fuzz/Rdna/States.hpp"

#include "InstructionCases/Formula.hpp"

#include <algorithm>
#include <numeric>

namespace wavelift::fuzz {
namespace {

constexpr u32 signBit = 1U << 31;

void setPair(std::span<u32> scalars, u32 first, u64 value) {
    scalars[first] = value;
    scalars[first + 1] = value >> 32;
}

u64 randomMask(Random& random, u32 lanes) {
    const u64 all = lowBits(lanes);
    const u64 noise = random.next();
    const u64 sparse = noise & random.next();
    const u32 lane = random.below(lanes);
    const u64 quarter = lowBits(lanes / 4) << lane / (lanes / 4) * (lanes / 4);
    return all & random.oneOf({all, all, all, all, noise, noise, noise, ~sparse, sparse, lowBits(lane), ~lowBits(lane),
                               u64{1} << lane, ~(u64{1} << lane), quarter, ~quarter, u64{0}});
}

Flavour flavourFor(Random& random, std::optional<Flavour> hint, Flavour usual, Temper temper) {
    if (temper == Temper::Wild && random.oneIn(6))
        return static_cast<Flavour>(random.below(static_cast<u32>(Flavour::Count)));
    return hint.value_or(usual);
}

void fillParameters(std::span<u32> scalars, const Program& program, Random& random) {
    const bool isAligned = !random.oneIn(program.hints.hasAtomics ? 50 : 4);
    const u32 alignment = isAligned ? 16 : random.oneOf({1, 4, 4});
    // The high dword of an address changes in the middle of memory.
    constexpr i32 crossing = CaseState::memoryBytes / 2;
    const i32 middle = random.oneIn(2)
                           ? crossing - random.between(-roomBelow, roomAbove)
                           : random.between(roomBelow + CaseSetup::argumentBytes, CaseState::memoryBytes - roomAbove);
    setPair(scalars, Sgpr::middle, caseMemoryAddress + (middle & -alignment));
    const auto slack = [&]() -> i64 {
        if (random.oneIn(24)) return -random.oneOf({1, 1, 2, 4, 16});
        return random.oneIn(2) ? 0 : random.below(64) & -alignment;
    };
    setPair(scalars, Sgpr::end, caseMemoryAddress + CaseState::memoryBytes - slack());
    setPair(scalars, Sgpr::start, caseMemoryAddress + slack());
    scalars[Sgpr::small] = random.between(0, maxSmall);
    scalars[Sgpr::limit] = random.between(0, maxLimit);
    scalars[Sgpr::trips] = random.oneIn(100) ? yieldInterval + random.between(-2, 3) : random.below(4);
    std::ranges::copy(randomDescriptor(random, program.target.target.generation, isAligned),
                      &scalars[Sgpr::descriptor]);
}

} // namespace

std::array<u32, 4> randomDescriptor(Random& random, RdnaGeneration generation, bool isAligned) {
    const u64 base = caseMemoryAddress + (random.between(128, 1024) & (isAligned ? -16 : -1));
    const u32 stride = random.oneOf({0, 0, 8, 8, 16, isAligned ? 16 : 4, isAligned ? 8 : 13});
    const bool isGfx10 = generation < RdnaGeneration::Rdna3;
    const u32 swizzle = !random.oneIn(4) ? 0 : isGfx10 ? 2 : random.oneOf({1, 3});
    const u32 records = random.oneOf({0U, random.below(40), random.below(40), random.below(100), 1024U, ~0U});
    const u32 format = random.oneIn(16) ? 0 : randomBufferFormat(random, generation);
    const u32 selects = random.oneIn(32) ? random.below(1 << 12) : randomSelects(random);
    const u32 strideScale = generation >= RdnaGeneration::Rdna4 && swizzle == 0 ? random.below(2) : 0;
    const u32 indexStride = random.below(4);
    const u32 addsLane = random.oneIn(4);
    const u32 rangeRule = random.below(4);
    const u32 type = random.oneIn(32) ? 2 : 0;
    if (generation == RdnaGeneration::Gfx1250) {
        const u64 bytes = records == ~0U ? lowBits(random.between(26, 45)) : records * random.oneOf({1, 4, 8});
        return {static_cast<u32>(base), static_cast<u32>(base >> 32 | bytes << 25), static_cast<u32>(bytes >> 7),
                static_cast<u32>(bytes >> 39) | stride << 12 | strideScale << 26 | swizzle % 2 << 28 |
                    rangeRule % 2 << 29 | type << 30};
    }
    return {static_cast<u32>(base), static_cast<u32>(base >> 32) | stride << 16 | swizzle << 30, records,
            selects | format << 12 | strideScale << 18 | indexStride << 21 | addsLane << 23 | rangeRule << 28 |
                type << 30};
}

void StateMaker::fillVectors(CaseState& state, const StateHints& hints, Random& random, Temper temper) const {
    const auto lanesOf = [&](u32 index) {
        return std::span(state.vectors).subspan(index * state.waveSize, state.waveSize);
    };
    std::iota(lanesOf(Vgpr::ids).begin(), lanesOf(Vgpr::ids).end(), 0);
    for (u32 index = Vgpr::data; index < hints.vectors.size(); ++index) {
        const std::span<u32> lanes = lanesOf(index);
        const Flavour flavour = flavourFor(random, hints.vectors[index], hints.usual, temper);
        pool.copyValues(lanes, random, flavour, temper);
        const u32 pattern = random.below(12);
        if (pattern == 0) std::ranges::fill(lanes, u32{lanes[0]});
        if (pattern == 1 && flavour == Flavour::Integer)
            std::iota(lanes.begin(), lanes.end(), lanes[0] - random.below(20));
        // Operands that are equal, opposite or neighbours.
        const u32 other = Vgpr::data + random.below(index - Vgpr::data + 1);
        if (pattern < 2 || pattern > 4 || hints.vectors[other] != hints.vectors[index]) continue;
        const u32 flipped = random.oneOf({0U, 0U, signBit, 0x8000U, 1U});
        for (u32 lane = random.below(2); lane < lanes.size(); lane += 2)
            lanes[lane] = lanesOf(other)[lane] ^ (temper == Temper::Wild ? flipped : flipped & signBit);
    }
}

void StateMaker::fill(CaseState& state, const Program& program, Random random) const {
    const StateHints& hints = program.hints;
    const Temper temper = !hints.wantsNans
                              ? Temper::Tame
                              : random.oneOf({Temper::Tame, Temper::Tame, Temper::Edges, Temper::Edges, Temper::Wild});
    const bool hasOneNan = hints.wantsNans && temper == Temper::Tame && random.oneIn(2);
    const std::span scalars(state.scalars);
    scalars[CaseState::modeIndex] = program.mode;

    pool.copyValues(state.memory, random, hints.usual, temper);
    for (u32 count = hasOneNan ? 8 : 0; count > 0; --count) {
        const u32 nan = randomNan(random, hints.usual);
        state.memory[random.below(state.memory.size())] = nan;
    }
    if (hints.hasResources)
        std::ranges::copy(Resources(random, program.target.target.generation, hints.image.value_or(ImageUse{})).dwords,
                          &state.memory[Resources::offset / 4]);
    const std::span parameters = program.setup.isLaunch() ? std::span(state.memory) : scalars;
    fillParameters(parameters, program, random);
    for (u32 index = Sgpr::data; index < hints.scalars.size(); ++index) {
        const Flavour flavour = flavourFor(random, hints.scalars[index], hints.usual, temper);
        pool.copyValues(parameters.subspan(index, 1), random, flavour, temper);
        if (index > Sgpr::data + 1 && temper == Temper::Wild && random.oneIn(6))
            parameters[index] = parameters[index - random.between(1, 2)];
    }
    if (program.setup.isLaunch()) return;

    pool.copyValues(state.lds, random, hints.usual, temper);
    fillVectors(state, hints, random, temper);
    if (hasOneNan) {
        const u32 index = Vgpr::data + random.below(8);
        const u32 lane = random.below(state.waveSize);
        state.vectors[index * state.waveSize + lane] = randomNan(random, hints.vectors[index].value_or(hints.usual));
    }
    setPair(scalars, ScalarIndex::execLo, randomMask(random, state.waveSize));
    setPair(scalars, ScalarIndex::vccLo, random.oneIn(2) ? randomMask(random, state.waveSize) : random.next());
    scalars[ScalarIndex::m0] = randomValue(random, Flavour::Integer, random.oneOf({Temper::Tame, Temper::Wild}));
    scalars[CaseState::sccIndex] = random.below(2);
}

} // namespace wavelift::fuzz
