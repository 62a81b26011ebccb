// Runs an instruction case on an engine.
#pragma once

#include "InstructionCases/InstructionCase.hpp"
#include "RdnaAbi/RdnaKernel.hpp"
#include "Runtime/Dispatcher.hpp"

namespace wavelift {

/// What s_getpc_b64 counts from. Nothing is mapped there.
constexpr u64 caseCodeAddress = 0x7000'0000;

using EngineFactory = std::function<std::unique_ptr<Engine>(const RdnaProgram& program, RdnaWaveHooks hooks)>;

/// The assembly, followed by s_endpgm.
std::vector<u8> assembleCase(std::string_view assembly, const CaseTarget& target);

/// The memory, program and dispatch of a case, for any number of states that start in the same MODE. The code must
/// outlive it.
class CaseMachine {
public:
    CaseMachine(std::span<const u8> code, const CaseTarget& target, u32 mode, const CaseSetup& setup);
    CaseMachine(const CaseMachine&) = delete;
    CaseMachine& operator=(const CaseMachine&) = delete;

    /// Fills the memory, and gives the dispatch to run. `initial` must outlive that run.
    RdnaDispatch load(const CaseState& initial);

    AddressSpace space;
    std::vector<u32> memory;
    RdnaProgram program;
    RdnaWaveHooks::Hook onStart; // empty for a launch

private:
    CaseSetup setup;
    RdnaKernel kernel;
    RdnaStage stage; // takes the exports
    const CaseState* loaded = nullptr;
};

/// Such a machine with an engine.
class CaseRunner {
public:
    CaseRunner(std::span<const u8> code, const CaseTarget& target, u32 mode, const CaseSetup& setup,
               const EngineFactory& createEngine);
    CaseRunner(const CaseRunner&) = delete;
    CaseRunner& operator=(const CaseRunner&) = delete;

    /// Makes `final` the state in which a run from `initial` ends.
    void run(const CaseState& initial, CaseState& final, DispatchOptions options = {});

private:
    CaseMachine machine;
    std::unique_ptr<Engine> engine;
    CaseState* result = nullptr; // during a run
};

/// The state in which the wave ends. A wave that never does gets a TimedOut fault.
CaseState runWave(std::span<const u8> code, const RdnaTarget& target, const CaseState& initial,
                  const EngineFactory& createEngine, const CaseSetup& setup = {});

/// Nothing if the case passes; otherwise what differs, expected and actual.
std::optional<std::string> checkCase(const InstructionCase& testCase, const CaseTarget& target,
                                     const EngineFactory& createEngine);

} // namespace wavelift
