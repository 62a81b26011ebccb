// Sets up a case's wave, LDS and memory, runs it and compares the outcome.
#include "InstructionCases/CaseRunner.hpp"

#include "Api/Module.hpp"
#include "InstructionCases/Formula.hpp"
#include "Support/Error.hpp"

#include <algorithm>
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

CaseMachine::CaseMachine(std::span<const u8> code, const CaseTarget& target, u32 mode, const CaseSetup& setup)
    : memory(CaseState::memoryBytes / 4), setup(setup), kernel(RdnaKernel::bare(target.target, target.waveSize)) {
    kernel.ldsBytes = setup.ldsBytes;
    kernel.scratchBytesPerLane = CaseState::scratchBytesPerLane;
    space.map({caseMemoryAddress, CaseState::memoryBytes, reinterpret_cast<u8*>(memory.data()), true});

    program = makeProgram(kernel, code, 0);
    program.mode = mode;
    program.vgprCount = setup.vgprCount;
    if (setup.isLaunch()) return;
    program.entryTerms.clear();
    onStart = [this](const Workgroup& group, u32, RdnaWaveState& wave) {
        loaded->copyTo(wave);
        std::memcpy(group.lds, loaded->lds.data(), group.ldsBytes);
    };
}

RdnaDispatch CaseMachine::load(const CaseState& initial) {
    loaded = &initial;
    std::ranges::copy(initial.memory, memory.begin());
    RdnaLaunch launch{.globalSize = {setup.repeat * kernel.waveSize, 1, 1}, .groupSize = {kernel.waveSize, 1, 1}};
    launch.stage = &stage;
    if (setup.isLaunch()) {
        launch.groupSize = *setup.groupSize;
        launch.globalSize = setup.globalSize.value_or(launch.groupSize);
        launch.arguments = {reinterpret_cast<const u8*>(initial.memory.data()), CaseSetup::argumentBytes};
    }
    launch.clusterSize = setup.clusterSize;
    launch.ldsBarrierWidth = setup.ldsBarrierWidth;
    return {kernel, caseCodeAddress, 0, launch};
}

CaseRunner::CaseRunner(std::span<const u8> code, const CaseTarget& target, u32 mode, const CaseSetup& setup,
                       const EngineFactory& createEngine)
    : machine(code, target, mode, setup) {
    RdnaWaveHooks hooks{.onStart = machine.onStart};
    if (setup.observesRegisters())
        hooks.onEnd = [this](const Workgroup&, u32, RdnaWaveState& wave) { result->copyFrom(wave); };
    engine = createEngine(machine.program, std::move(hooks));
}

void CaseRunner::run(const CaseState& initial, CaseState& final, DispatchOptions options) {
    result = &final;
    final = initial;
    options.onWorkgroupEnd = [&](const Workgroup& group) {
        std::memcpy(final.lds.data(), group.lds, group.ldsBytes);
        for (const RdnaOutput& output : portOf(group).outputs) final.add(output);
    };
    final.fault = runDispatch(machine.space, *engine, machine.load(initial).get(), options);
    final.memory = machine.memory;
}

CaseState runWave(std::span<const u8> code, const RdnaTarget& target, const CaseState& initial,
                  const EngineFactory& createEngine, const CaseSetup& setup) {
    CaseState state = initial;
    CaseRunner(code, {target, initial.waveSize}, initial.scalars[CaseState::modeIndex], setup, createEngine)
        .run(initial, state, {.timeout = std::chrono::seconds(60)});
    return state;
}

std::optional<std::string> checkCase(const InstructionCase& testCase, const CaseTarget& target,
                                     const EngineFactory& createEngine) {
    const std::vector<u8> code = assembleCase(testCase.assembly, target);
    const CaseState expected = testCase.expectedState(target.waveSize);
    CaseState actual =
        runWave(code, target.target, testCase.initialState(target.waveSize), createEngine, testCase.setup);
    // A case does not say which workgroup or wave faults.
    if (actual.fault) actual.fault->workgroup = {}, actual.fault->wave = 0;
    if (expected.fault && !actual.fault)
        return fmt::format("expected:\n{}but the wave ended normally\n", joinLines(expected.changesFrom(actual)));
    const std::vector<std::string> wrong = actual.changesFrom(expected);
    if (wrong.empty()) return std::nullopt;
    if (actual.fault && !expected.fault) return fmt::format("expected no fault, but got:\n{}", joinLines(wrong));
    return fmt::format("expected:\n{}but got:\n{}", joinLines(expected.changesFrom(actual)), joinLines(wrong));
}

} // namespace wavelift
