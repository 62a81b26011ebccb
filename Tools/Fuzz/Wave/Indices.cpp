// Bounded values with every kind of pattern across lanes, and conditions on them.
#include "Fuzz/Wave/Generator.hpp"

#include <algorithm>

namespace wavelift::wave::fuzzing {
namespace {

using enum Opcode;
using enum SpecialRegister;

SpecialRegister alongAxis(SpecialRegister first, u32 axis) {
    return static_cast<SpecialRegister>(static_cast<u8>(first) + axis);
}

} // namespace

Index Generator::itemInGroup() {
    const Dim3& size = program.declared.groupSize;
    const u8 reg = keepOnly([&] {
        if (size[1] * size[2] == 1) return special(ThreadIdX);
        if (size[2] == 1) return compute(Imad, {special(ThreadIdY), special(GroupSizeX), special(ThreadIdX)});
        return compute(Imad, {special(WaveId), special(WaveWidth), special(LaneId)});
    });
    return {reg, size[0] * size[1] * size[2] - 1};
}

Index Generator::itemInGrid() {
    u32 count = 0;
    const u8 reg = keepOnly([&] {
        const Index inGroup = itemInGroup();
        u8 item = inGroup.reg;
        count = inGroup.high + 1;
        for (u32 axis = 0; axis < 3; count *= program.setup.grid[axis++])
            if (program.setup.grid[axis] > 1)
                item = keepOnly(
                    [&] { return compute(Imad, {special(alongAxis(GroupIdX, axis)), constant(count), item}); });
        return item;
    });
    return {reg, count - 1};
}

Index Generator::rootIndex() {
    if (!scope.indices.empty() && random.oneIn(2)) return random.among(scope.indices);
    const u32 lanes = program.setup.laneCount, axis = random.oneOf({0, 0, 1, 2});
    switch (random.below(12)) {
    case 0:
    case 1: return {special(LaneId), lanes - 1};
    case 2:
    case 3: return {special(alongAxis(ThreadIdX, axis)), program.declared.groupSize[axis] - 1};
    case 4: return random.oneOf<Index>({{Reg::small, maxSmall}, {Reg::limit, maxLimit}});
    case 5: return {special(alongAxis(GroupIdX, axis)), program.setup.grid[axis] - 1};
    case 6: {
        const u32 mask = random.oneOf({1, 3, 15, 63, 0x35});
        return {apply(And, random.among(written), mask), mask};
    }
    case 7: return {compute(WavePrefixSum, {constant(1)}), lanes - 1};
    case 8:
    case 9: return itemInGroup();
    default: return itemInGrid();
    }
}

Index Generator::vary(const Index& index) {
    const auto [reg, high] = index;
    const u32 some = random.oneOf({1, 1, 2, 3, 4, 7, 16});
    switch (random.below(9)) {
    case 0: return {apply(Iadd, reg, some), high + some};
    case 1: return {compute(Isub, {constant(high), reg}), high};
    case 2: return {apply(random.oneOf({Xor, Or}), reg, some), std::bit_ceil((high | some) + 1) - 1};
    case 3: return {apply(random.oneOf({Shr, Sar}), reg, some % 4), high >> some % 4};
    case 4: return {apply(Idiv, reg, some), high / some};
    case 5: return {compute(Imin, {reg, Reg::limit}), std::min(high, maxLimit)};
    case 6: {
        // One lane is out of step. A narrow select's second value must be a low register.
        const u8 predicate = compare(IcmpNe, {reg, constant(random.below(high + 1))});
        return {compute(Select, {predicate, reg, Reg::small}), std::max(high, maxSmall)};
    }
    default: {
        const Index other = rootIndex();
        return {compute(Imad, {other.reg, constant(some), reg}), high + some * other.high};
    }
    }
}

Index Generator::confine(const Index& index, u32 high) {
    if (index.high <= high) return index;
    switch (random.below(4)) {
    case 0: return {apply(Imin, index.reg, high), high};
    case 1: return {apply(Imod, index.reg, high + 1), high};
    default: return {apply(And, index.reg, std::bit_floor(high + 1) - 1), std::bit_floor(high + 1) - 1};
    }
}

Index Generator::randomIndex(u32 high) {
    Index index;
    const u8 reg = keepOnly([&] {
        index = rootIndex();
        for (u32 count = random.oneOf({0, 0, 0, 1, 1, 2}); count > 0; --count)
            index.reg = keepOnly([&] { return (index = vary(index)).reg; });
        return (index = confine(index, high)).reg;
    });
    return {reg, index.high};
}

u8 Generator::scale(u8 reg, i32 factor) {
    if (factor == 1) return reg;
    const bool isPower = factor > 0 && std::has_single_bit<u32>(factor);
    return isPower && !random.oneIn(3) ? apply(Shl, reg, std::countr_zero<u32>(factor)) : apply(Imul, reg, factor);
}

u8 Generator::compare(Opcode opcode, std::array<u8, 2> sources) {
    return emit(opcode, {anyPredicate(), sources[0], sources[1]}).operands[Rd];
}

u8 Generator::uniformCondition() {
    if (random.oneIn(3)) {
        const Opcode vote = random.oneOf({WaveAny, WaveAll});
        return emit(vote, {anyPredicate(), condition()}).operands[Rd];
    }
    const Opcode opcode = random.oneOf({IcmpLt, IcmpGe, IcmpNe, IcmpEq, UcmpLe, UcmpGt});
    const u8 other = random.oneIn(2) ? constant(random.below(maxSmall)) : special(random.oneOf({WaveId, GroupIdX}));
    return compare(opcode, {Reg::small, other});
}

u8 Generator::condition() {
    u8 predicate = 0;
    nested([&] {
        const u32 kind = random.below(8);
        if (kind < 2) {
            predicate = uniformCondition();
        } else if (kind < 4) {
            const bool isFloat = program.hints.slices[0] == Flavour::Float;
            const Opcode opcode =
                isFloat ? random.oneOf({FcmpLt, FcmpGe, FcmpGt, FcmpNe}) : random.oneOf({IcmpLt, UcmpGe});
            const u8 other = random.between(Reg::data, Reg::dataEnd - 1);
            predicate = compare(opcode, {written.back(), other});
        } else if (const Index index = randomIndex(); kind < 6) {
            const Opcode opcode = random.oneOf({IcmpEq, IcmpNe});
            const u8 bits = apply(And, index.reg, random.oneOf({1, 1, 2, 3, 4, 8}));
            predicate = compare(opcode, {bits, constant(0)});
        } else {
            const Opcode opcode =
                random.oneOf({IcmpLt, IcmpLt, IcmpGe, IcmpGe, UcmpLt, IcmpLe, IcmpGt, IcmpEq, IcmpNe});
            const u8 bound = random.oneIn(2) ? constant(random.below(index.high + 2))
                                             : (index.high > 4 * maxSmall ? Reg::limit : Reg::small);
            predicate = compare(opcode, {index.reg, bound});
        }
    });
    return predicate;
}

} // namespace wavelift::wave::fuzzing
