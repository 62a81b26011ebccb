#include "Diff/Registers.hpp"

#include <algorithm>

namespace wavelift::differ {
namespace {

u64 read(const DiffOperand& operand, const WaveView& wave, u32 lane) {
    u64 bits = 0;
    for (u32 index = operand.index + operand.dwords; index-- > operand.index;)
        bits = bits << 32 | (operand.isVector ? wave.lanes(index)[lane] : wave.scalars()[index]);
    return bits;
}

} // namespace

SavedWave::SavedWave(const WaveView& wave) : active(wave.activeLanes()), pc(wave.nextPc()) {
    const auto copy = [](std::span<const u32> words) { return std::vector(words.begin(), words.end()); };
    scalarWords = copy(wave.scalars());
    for (u32 index = 0; index < wave.vectorCount(); ++index) vectors.push_back(copy(wave.lanes(index)));
}

DiffRegisters allRegisters(const WaveView& wave) {
    DiffRegisters set;
    for (u32 index = 0, count = wave.scalars().size(); index < count; ++index) set.scalars.insert(index);
    for (u32 index = 0; index < wave.vectorCount(); ++index) set.vectors.insert(index);
    return set;
}

void addRegisters(DiffRegisters& set, const DiffOperand& operand) {
    for (u16 dword = 0; dword < operand.dwords; ++dword)
        (operand.isVector ? set.vectors : set.scalars).insert(operand.index + dword);
}

std::vector<DiffValue> compareRegisters(const DiffGuest& guest, const WaveView& interpreted, const WaveView& compiled,
                                        DiffRegisters set, u64 lanes, std::span<const DiffOperand> results) {
    std::vector<DiffValue> found;
    const auto compare = [&](const DiffOperand& operand) {
        for (u64 left = operand.isVector ? lanes : 1; left != 0; left &= left - 1) {
            const u32 lane = std::countr_zero(left);
            const u64 expected = read(operand, interpreted, lane), actual = read(operand, compiled, lane);
            if (expected == actual) continue;
            found.push_back({operand.name, operand.type, expected, actual});
            if (operand.isVector) found.back().lane = lane;
            if (operand.isMask) found.back().lane = std::countr_zero(expected ^ actual);
            return;
        }
    };
    const auto compareOnce = [&](const DiffOperand& operand) {
        compare(operand);
        for (u16 dword = 0; dword < operand.dwords; ++dword)
            (operand.isVector ? set.vectors : set.scalars).erase(operand.index + dword);
    };
    for (const DiffOperand& result : results) compareOnce(result);
    while (!set.vectors.empty()) compareOnce(guest.oneRegister(true, *set.vectors.begin()));
    while (!set.scalars.empty()) compareOnce(guest.oneRegister(false, *set.scalars.begin()));
    if (set.pc && interpreted.nextPc() != compiled.nextPc())
        found.push_back({"next pc", {DiffType::Kind::Unsigned}, interpreted.nextPc(), compiled.nextPc()});
    return found;
}

std::vector<DiffValue> inputsOf(const InstructionView& instruction, const WaveView& wave, u32 lane) {
    std::vector<DiffValue> inputs;
    for (const DiffOperand& operand : instruction.inputs())
        if (std::ranges::count(inputs, operand.name, &DiffValue::place) == 0)
            inputs.push_back({operand.name, operand.type, read(operand, wave, lane)});
    return inputs;
}

} // namespace wavelift::differ
