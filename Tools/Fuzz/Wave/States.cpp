#include "Fuzz/Wave/States.hpp"

#include <algorithm>
#include <numeric>

namespace wavelift::wave::fuzzing {
namespace {

constexpr u32 sliceDwords = sliceBytes / 4;

/// With `DoubleHigh`, from the first dword on, pairs are doubles.
void fillValues(std::span<u32> dwords, const fuzz::ValuePool& pool, Random& random, Flavour flavour, Temper temper) {
    pool.copyValues(dwords, random, flavour, temper);
    if (flavour != Flavour::DoubleHigh) return;
    std::array<u32, sliceDwords / 2> lows{};
    pool.copyValues(lows, random, Flavour::DoubleLow, temper);
    for (size_t index = 0; index < dwords.size(); index += 2) dwords[index] = lows[index / 2];
}

void fillSlice(std::span<u32> slice, const fuzz::ValuePool& pool, Random& random, Flavour flavour, Temper temper) {
    fillValues(slice, pool, random, flavour, temper);
    const u32 step = flavour == Flavour::DoubleHigh ? 2 : 1;
    const u32 pattern = random.below(10);
    if (pattern == 0)
        for (size_t index = step; index < slice.size(); ++index) slice[index] = slice[index - step];
    if (pattern == 1 && flavour == Flavour::Integer) std::iota(slice.begin(), slice.end(), slice[0] - random.below(20));
    if (pattern < 2 || pattern > 4) return;
    // Neighbours that are equal or opposite.
    const u32 flipped = random.oneOf({0U, 1U << 31});
    for (size_t index = step; index + step <= slice.size(); index += 3 * step) {
        std::copy_n(&slice[index - step], step, &slice[index]);
        slice[index + step - 1] ^= flipped;
    }
}

void fillParameters(std::span<u32> arguments, const StateHints& hints, Random& random) {
    const u32 alignment = random.oneIn(hints.hasAtomics ? 100 : 4) ? 1 : random.oneOf({4, 16, 64});
    constexpr u32 half = windowBytes / 2;
    // Addresses change sign, or wrap, in the middle of the window.
    const u32 offset = random.oneIn(2) ? half - random.below(sliceBytes) : random.below(half + 1);
    arguments[Reg::middle] = hints.window + (offset & -alignment);
    arguments[Reg::slack] = random.oneIn(40)  ? -random.oneOf({1, 2, 4, 4, 16})
                            : random.oneIn(2) ? 0
                                              : random.below(maxSlack + 1) & -alignment;
    arguments[Reg::small] = random.between(0, maxSmall);
    arguments[Reg::limit] = random.between(0, maxLimit);
    arguments[Reg::trips] = random.oneIn(100) ? maxTrips - random.below(10) : random.below(4);
}

} // namespace

void chooseInput(Input& input, const RandomProgram& program, const fuzz::ValuePool& pool, Random random) {
    using enum Temper;
    const StateHints& hints = program.hints;
    const Temper temper = hints.wantsNans ? random.oneOf({Tame, Tame, Edges, Edges, Wild}) : Tame;
    const bool hasFewNans = hints.wantsNans && temper == Tame && random.oneIn(2);

    input.arguments.assign(program.registerCount(), 0);
    fillParameters(input.arguments, hints, random);
    constexpr u32 firstPair = Reg::data + 1;
    pool.copyValues(std::span(input.arguments).subspan(Reg::data, 1), random, hints.slices[0], temper);
    fillValues(std::span(input.arguments).subspan(firstPair, Reg::dataEnd - firstPair), pool, random, hints.slices[0],
               temper);

    // The results come last, and start as zeros.
    input.memory.assign(program.setup.memoryBytes() / 4, 0);
    for (size_t index = 0; index + resultSlots < input.memory.size() / sliceDwords; ++index) {
        const std::span slice = std::span(input.memory).subspan(index * sliceDwords, sliceDwords);
        const Flavour flavour = hints.slices[index % sliceCount];
        fillSlice(slice, pool, random, flavour, temper);
        if (!hasFewNans || flavour == Flavour::Integer || random.oneIn(2)) continue;
        const u32 nan = randomNan(random, flavour);
        slice[random.below(random.oneOf({16U, sliceDwords})) | (flavour == Flavour::DoubleHigh ? 1 : 0)] = nan;
    }
}

} // namespace wavelift::wave::fuzzing
