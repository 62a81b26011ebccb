// Runs an instruction case as one wave on an engine.
#pragma once

#include "InstructionCases/InstructionCase.hpp"

namespace wavelift {

/// What s_getpc_b64 counts from. Nothing is mapped there.
constexpr u64 caseCodeAddress = 0x7000'0000;

using EngineFactory = std::function<std::unique_ptr<Engine>(const RdnaProgram& program, RdnaWaveHooks hooks)>;

/// The assembly, followed by s_endpgm.
std::vector<u8> assembleCase(std::string_view assembly, const CaseTarget& target);

/// The state in which the wave ends. A wave that never does gets a TimedOut fault.
CaseState runWave(std::span<const u8> code, const RdnaTarget& target, const CaseState& initial,
                  const EngineFactory& createEngine);

/// Nothing if the case passes; otherwise what differs, expected and actual.
std::optional<std::string> checkCase(const InstructionCase& testCase, const CaseTarget& target,
                                     const EngineFactory& createEngine);

} // namespace wavelift
