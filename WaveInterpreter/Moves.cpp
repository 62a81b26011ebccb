// Copies: of registers, constants and special registers.
#include "WaveInterpreter/LaneOperation.hpp"

namespace wavelift::wave::interpreter {
namespace {

void selectValue(Wave& wave, const Instruction& instruction, u64 lanes) {
    const auto& operands = instruction.operands;
    const Row& ifFalse = wave.read(operands[Rs3]);
    Row chosen = wave.rowOf([&](size_t lane) { return ifFalse[lane]; });
    wave.merge(chosen, wave.read(operands[Rs2]), wave.state.predicates[operands[Rs1]] & lanes);
    wave.write(operands[Rd], chosen, lanes);
}

Row threadIds(const Wave& wave, u32 axis) {
    const Dim3& size = wave.dispatch.groupSize;
    const auto stride = static_cast<float>(axis == 0 ? 1 : axis == 1 ? size[0] : size[0] * size[1]);
    const auto extent = static_cast<i32>(size[axis]), first = static_cast<i32>(wave.index * wave.laneCount);
    // Floats divide numbers as small as these exactly enough, and a vector at a time.
    return wave.rowOf([=](i32 lane) {
        const auto steps = static_cast<i32>(static_cast<float>(first + lane) / stride);
        return steps - static_cast<i32>(static_cast<float>(steps) / static_cast<float>(extent)) * extent;
    });
}

Row specialRegister(const Wave& wave, SpecialRegister which) {
    using enum SpecialRegister;
    const auto axisFrom = [which](SpecialRegister x) { return static_cast<u32>(which) - static_cast<u32>(x); };
    const auto uniform = [&wave](u32 value) { return wave.rowOf([value](size_t) { return value; }); };
    switch (which) {
    case ThreadIdX:
    case ThreadIdY:
    case ThreadIdZ: return threadIds(wave, axisFrom(ThreadIdX));
    case WaveId: return uniform(wave.index);
    case LaneId: return wave.rowOf([](u32 lane) { return lane; });
    case GroupIdX:
    case GroupIdY:
    case GroupIdZ: return uniform(wave.group.id[axisFrom(GroupIdX)]);
    case GroupSizeX:
    case GroupSizeY:
    case GroupSizeZ: return uniform(wave.dispatch.groupSize[axisFrom(GroupSizeX)]);
    case GridSizeX:
    case GridSizeY:
    case GridSizeZ: return uniform(wave.dispatch.groupCount()[axisFrom(GridSizeX)]);
    case WaveWidth: return uniform(wave.laneCount);
    case WaveCount: return uniform(wave.group.waveCount);
    case MmaSupported: return uniform(1);
    case MmaM:
    case MmaN:
    case MmaK: break;
    }
    return uniform(fragmentSide);
}

} // namespace

void addMoves(Operations& operations) {
    operations[Opcode::Select] = selectValue;
    operations[Opcode::Mov] = inEachLane([](u32 a) { return a; });
    operations[Opcode::MovImm] = [](Wave& wave, const Instruction& instruction, u64 lanes) {
        wave.writeEach(instruction.operands[Rd], lanes, [value = instruction.immediate](size_t) { return value; });
    };
    operations[Opcode::MovSr] = [](Wave& wave, const Instruction& instruction, u64 lanes) {
        const auto which = static_cast<SpecialRegister>(instruction.operands[Rs1]);
        wave.write(instruction.operands[Rd], specialRegister(wave, which), lanes);
    };
    operations[Opcode::Nop] = operations[Opcode::Wait] = [](Wave&, const Instruction&, u64) {};
}

} // namespace wavelift::wave::interpreter
