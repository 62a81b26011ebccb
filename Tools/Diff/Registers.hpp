// Comparing a wave's registers, and reading an instruction's operands, as named values.
#pragma once

#include "Diff/DiffGuest.hpp"

namespace wavelift::differ {

/// A copy of a wave's registers.
class SavedWave final : public WaveView {
public:
    explicit SavedWave(const WaveView& wave);

    u64 activeLanes() const override { return active; }
    u32 nextPc() const override { return pc; }
    std::span<const u32> scalars() const override { return scalarWords; }
    u32 vectorCount() const override { return vectors.size(); }
    std::span<const u32> lanes(u32 vector) const override { return vectors[vector]; }

private:
    u64 active;
    u32 pc;
    std::vector<u32> scalarWords;
    std::vector<std::vector<u32>> vectors;
};

/// All but the pc.
DiffRegisters allRegisters(const WaveView& wave);
void addRegisters(DiffRegisters& set, const DiffOperand& operand);

/// Those of the set that differ: `results` first, then other vectors, then scalars. Of a vector, only `lanes` count.
std::vector<DiffValue> compareRegisters(const DiffGuest& guest, const WaveView& interpreted, const WaveView& compiled,
                                        DiffRegisters set, u64 lanes, std::span<const DiffOperand> results = {});

/// What the registers that the instruction reads hold in one lane.
std::vector<DiffValue> inputsOf(const InstructionView& instruction, const WaveView& wave, u32 lane);

} // namespace wavelift::differ
