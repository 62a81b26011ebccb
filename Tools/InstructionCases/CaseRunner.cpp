// Sets up a case's wave, LDS and memory, runs it and compares the outcome.
#include "InstructionCases/CaseRunner.hpp"

#include "Api/Module.hpp"
#include "InstructionCases/Formula.hpp"
#include "Support/Error.hpp"

#include <cstring>

namespace wavelift {
namespace {

std::string joinLines(const std::vector<std::string>& assignments) {
    std::string text;
    for (const std::string& assignment : assignments) text += "  " + assignment + "\n";
    return text;
}

} // namespace

std::vector<u8> assembleCase(std::string_view assembly, const CaseTarget& target) {
    Context context;
    const Module module = Module::assemble(context, assembly, target.target, target.waveSize);
    const std::span<const u8> code = module.kernel(0).program().code;
    return {code.begin(), code.end()};
}

CaseState runWave(std::span<const u8> code, const RdnaTarget& target, const CaseState& initial,
                  const EngineFactory& createEngine) {
    CaseState state = initial;

    AddressSpace space;
    space.map({caseMemoryAddress, CaseState::memoryBytes, reinterpret_cast<u8*>(state.memory.data()), true});

    RdnaWaveState start;
    initial.copyTo(start);
    const RdnaProgram program{.target = target, .waveSize = initial.waveSize, .code = code, .mode = start.mode};
    const auto onStart = [&](const Workgroup& group, u32, RdnaWaveState& wave) {
        initial.copyTo(wave);
        std::memcpy(group.lds, initial.lds.data(), CaseState::ldsBytes);
    };
    const auto onEnd = [&](const Workgroup& group, u32, RdnaWaveState& wave) {
        state.copyFrom(wave);
        std::memcpy(state.lds.data(), group.lds, CaseState::ldsBytes);
    };

    const RdnaKernel kernel{.target = target,
                            .waveSize = initial.waveSize,
                            .ldsBytes = CaseState::ldsBytes,
                            .scratchBytesPerLane = CaseState::scratchBytesPerLane};
    const Dim3 oneWave{initial.waveSize, 1, 1};
    const RdnaDispatch dispatch(kernel, caseCodeAddress, 0, {.globalSize = oneWave, .groupSize = oneWave});
    const auto engine = createEngine(program, {onStart, onEnd});
    state.fault = runDispatch(space, *engine, dispatch.get(), {.timeout = std::chrono::seconds(60)});
    return state;
}

std::optional<std::string> checkCase(const InstructionCase& testCase, const CaseTarget& target,
                                     const EngineFactory& createEngine) {
    const std::vector<u8> code = assembleCase(testCase.assembly, target);
    const CaseState expected = testCase.expectedState(target.waveSize);
    const CaseState actual = runWave(code, target.target, testCase.initialState(target.waveSize), createEngine);
    if (expected.fault && !actual.fault)
        return fmt::format("expected:\n{}but the wave ended normally\n", joinLines(expected.changesFrom(actual)));
    const std::vector<std::string> wrong = actual.changesFrom(expected);
    if (wrong.empty()) return std::nullopt;
    if (actual.fault && !expected.fault) return fmt::format("expected no fault, but got:\n{}", joinLines(wrong));
    return fmt::format("expected:\n{}but got:\n{}", joinLines(expected.changesFrom(actual)), joinLines(wrong));
}

} // namespace wavelift
