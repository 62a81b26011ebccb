// A wave's registers, and an instruction's operands, as named values.
#pragma once

#include "Diff/Differ.hpp"

namespace wavelift::differ {

std::string scalarName(u16 index);
u64 execOf(const RdnaWaveState& state, u32 waveSize);

/// All but the pc.
RdnaRegisterSet allRegisters(const RdnaWaveState& state);
/// Those that its operands name as destinations.
RdnaRegisterSet destinationsOf(const RdnaInstruction& inst);

/// Those of the set that differ, VGPRs first. Of a VGPR, only `lanes` count.
std::vector<DiffValue> compareRegisters(const RdnaWaveState& interpreted, const RdnaWaveState& compiled,
                                        const RdnaRegisterSet& set, u64 lanes);
/// Likewise, with the types of the instruction's destinations, and a 64-bit one as one value.
std::vector<DiffValue> compareResults(const RdnaInstruction& inst, const RdnaWaveState& interpreted,
                                      const RdnaWaveState& compiled, const RdnaRegisterSet& set, u64 lanes);

/// What the registers that the instruction reads hold in one lane, before any modifier.
std::vector<DiffValue> inputsOf(const RdnaInstruction& inst, const RdnaWaveState& state, u32 lane);

} // namespace wavelift::differ
