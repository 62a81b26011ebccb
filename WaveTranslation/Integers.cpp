// Integer arithmetic, bit operations and moves.
#include "Ir/IrBitFields.hpp"
#include "WaveAbi/Launch.hpp"
#include "WaveTranslation/Operation.hpp"

namespace wavelift::wave {
namespace {

IrU32 negatedIf(IrBool condition, IrU32 value) { return select(condition, -value, value); }

IrBool isNegative(IrU32 value) { return bitCast<i32>(value) < 0; }

IrU32 magnitude(IrU32 value) { return negatedIf(isNegative(value), value); }

IrU32 quotient(IrU32 a, IrU32 b) {
    const IrU32 dividend = magnitude(a);
    const IrU32 size = dividend / magnitude(b);
    const IrBool isDividendNegative = isNegative(a);
    const IrU32 result = negatedIf(isDividendNegative ^ isNegative(b), size);
    return select(b == 0, 0, result);
}

// The IR divides by 1 for 0, which leaves no remainder.
IrU32 remainder(IrU32 a, IrU32 b) {
    const IrU32 dividend = magnitude(a);
    const IrU32 divisor = max(magnitude(b), 1);
    const IrU32 rest = dividend - dividend / divisor * divisor;
    return negatedIf(isNegative(a), rest);
}

IrU32 extractField(IrU32 value, IrU32 offset, IrU32 width) { return lowField(value >> offset, width); }

IrU32 insertField(IrU32 base, IrU32 part, IrU32 offset, IrU32 width) {
    const IrU32 mask = lowOnes<u32>(width) << offset;
    const IrU32 placed = (part << offset) & mask;
    return placed | (base & ~mask);
}

IrU32 specialRegister(IrWavePlace& place, SpecialRegister which) {
    using enum SpecialRegister;
    IrBuilder& builder = place.builder;
    const auto axisFrom = [which](SpecialRegister first) { return static_cast<u32>(which) - static_cast<u32>(first); };
    if (which <= ThreadIdZ) return place.workItemId(axisFrom(ThreadIdX));
    if (which == WaveId) return place.waveIndex();
    if (which == LaneId) return builder.laneId();
    if (which <= GroupIdZ) return place.groupId(axisFrom(GroupIdX));
    if (which <= GroupSizeZ) return place.groupSize(axisFrom(GroupSizeX));
    if (which <= GridSizeZ) return builder.constantWord(Constants::gridSize + 4 * axisFrom(GridSizeX));
    if (which == WaveWidth) return builder.constant(place.waveSize());
    if (which == WaveCount) return place.waveCount();
    return builder.constant(which == MmaSupported ? 1 : fragmentSide);
}

} // namespace

void translateIntegers(const Operation& operation) {
    using enum Opcode;
    using U = IrU32;
    using S = IrI32;
    const Instruction& instruction = operation.instruction;
    switch (instruction.opcode) {
    case Iadd: return operation.apply<U>([](U a, U b) { return a + b; });
    case Isub: return operation.apply<U>([](U a, U b) { return a - b; });
    case Imul: return operation.apply<U>([](U a, U b) { return a * b; });
    case ImulHi: return operation.apply<U>([](U a, U b) { return irEmit<u32>(IrOpcode::UMulHigh, a, b); });
    case Imad: return operation.apply<U>([](U a, U b, U c) { return a * b + c; });
    case Idiv: return operation.apply<U>(quotient);
    case Imod: return operation.apply<U>(remainder);
    case Ineg: return operation.apply<U>([](U a) { return -a; });
    case Iabs: return operation.apply<U>(magnitude);
    case Imin: return operation.apply<S>([](S a, S b) { return min(a, b); });
    case Imax: return operation.apply<S>([](S a, S b) { return max(a, b); });
    case Iclamp: return operation.apply<S>([](S a, S b, S c) { return min(max(a, b), c); });
    case And: return operation.apply<U>([](U a, U b) { return a & b; });
    case Or: return operation.apply<U>([](U a, U b) { return a | b; });
    case Xor: return operation.apply<U>([](U a, U b) { return a ^ b; });
    case Not: return operation.apply<U>([](U a) { return ~a; });
    case Shl: return operation.apply<U>([](U a, U b) { return a << b; });
    case Shr: return operation.apply<U>([](U a, U b) { return a >> b; });
    case Sar: return operation.apply<U>([](U a, U b) { return bitCast<i32>(a) >> b; });
    case Bitcount: return operation.apply<U>(popCount<u32>);
    case Bitfind: return operation.apply<U>(findHighestOne<u32>);
    case Bitrev: return operation.apply<U>(bitReverse<u32>);
    case Bfe: return operation.apply<U>(extractField);
    case Bfi: return operation.apply<U>(insertField);
    case Select: {
        const IrBool condition = operation.predicate(Rs1);
        const IrU32 ifTrue = operation.read(Rs2);
        return operation.write(select(condition, ifTrue, operation.read(Rs3)));
    }
    case MovImm: return operation.write(operation.builder.constant(instruction.immediate));
    case MovSr:
        return operation.write(
            specialRegister(operation.place, static_cast<SpecialRegister>(instruction.operands[Rs1])));
    default: return operation.write(operation.read(Rs1));
    }
}

} // namespace wavelift::wave
