// Launches test kernels straight on the runtime, with no code object.
#include "Guest.hpp"

#include "Api/JitEngine.hpp"
#include "Interpreter/Interpreter.hpp"
#include "RdnaAbi/RdnaKernel.hpp"
#include "Runtime/Dispatcher.hpp"
#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {
namespace {

constexpr u32 waveSize = 32;

EngineFactory jitWith(const std::shared_ptr<HostCompiler>& compiler, std::optional<u32> cutInterval) {
    return [=](const RdnaProgram& program, const RdnaWaveHooks& hooks) {
        return createJitEngine(compiler, program, hooks, {.verify = true, .cutInterval = cutInterval});
    };
}

TestEngine jit(const std::string& name, bool limitToAvx2) {
    const std::shared_ptr<HostCompiler> compiler = createHostCompiler(limitToAvx2);
    return {name, jitWith(compiler, std::nullopt), !limitToAvx2, compiler};
}

} // namespace

EngineFactory TestEngine::createFor(const CaseSetup& setup) const {
    return compiler && setup.cutInterval != 0 ? jitWith(compiler, setup.cutInterval) : create;
}

const std::vector<TestEngine>& testEngines() {
    static const std::vector<TestEngine> engines{
        {"interpreter",
         [](const RdnaProgram& program, RdnaWaveHooks hooks) { return createInterpreter(program, std::move(hooks)); }},
        jit("jit", false),
        jit("avx2", true),
    };
    return engines;
}

void runKernel(const TestEngine& engine, const TestKernel& kernel, std::span<std::byte> memory) {
    constexpr u64 memoryAddress = u64{5} << 32;
    AddressSpace space;
    space.map({memoryAddress, memory.size(), reinterpret_cast<u8*>(memory.data()), true});

    const RdnaTarget target = targetNamed(kernel.target);
    const std::vector<u8> code = assembleCase(kernel.assembly, {target, waveSize});
    using enum RdnaEntrySource;
    const RdnaProgram program{.target = target,
                              .waveSize = waveSize,
                              .code = code,
                              .mode = kernel.mode,
                              .entryTerms = {{.index = 1, .source = Immediate, .argument = memoryAddress >> 32},
                                             {.index = 2, .source = GroupId},
                                             {.index = 3, .source = WaveIndex},
                                             {.isVector = true, .index = 0, .source = WorkItemId}}};
    const u32 groupSize = kernel.wavesPerGroup * waveSize;
    const RdnaDispatch dispatch({.target = target, .waveSize = waveSize, .ldsBytes = 1024, .scratchBytesPerLane = 1024},
                                caseCodeAddress, 0,
                                {.globalSize = {kernel.workgroups * groupSize, 1, 1}, .groupSize = {groupSize, 1, 1}});
    const auto fault = runDispatch(space, *engine.create(program, {}), dispatch.get(),
                                   {.threads = kernel.threads, .timeout = std::chrono::seconds(60)});
    if (fault)
        fail(ErrorCode::Internal, "the {} stopped at pc {:#x} with FaultKind {}", engine.name, fault->pc,
             static_cast<u32>(fault->kind));
}

std::vector<std::vector<u64>> sweep(const TestEngine& engine, std::string_view target, u32 mode,
                                    const std::vector<std::string>& snippets, const std::vector<Operands>& inputs) {
    // Each work-item has one record: its operands, then its results.
    constexpr size_t operandCount = std::tuple_size_v<Operands>;
    const size_t recordSize = operandCount + snippets.size();
    std::string assembly = fmt::format("v_lshl_add_u32 v0, s2, 5, v0\n"
                                       "v_mul_lo_u32 v0, {}, v0\n"
                                       "global_load_dwordx4 v[2:5], v0, s[0:1]\n"
                                       "global_load_dwordx2 v[6:7], v0, s[0:1] offset:16\n",
                                       8 * recordSize);
    for (size_t index = 0; index < snippets.size(); ++index)
        assembly += fmt::format("v_mov_b32 v10, 0\nv_mov_b32 v11, 0\n{}\n"
                                "global_store_dwordx2 v0, v[10:11], s[0:1] offset:{}\n",
                                snippets[index], 8 * (operandCount + index));

    const u32 workgroups = divideRoundingUp(inputs.size(), waveSize);
    std::vector<u64> records(workgroups * waveSize * recordSize);
    for (size_t row = 0; row < inputs.size(); ++row) std::ranges::copy(inputs[row], &records[row * recordSize]);
    runKernel(engine, {.target = target, .assembly = assembly, .workgroups = workgroups, .mode = mode},
              std::as_writable_bytes(std::span(records)));

    std::vector results(snippets.size(), std::vector<u64>(inputs.size()));
    for (size_t index = 0; index < snippets.size(); ++index)
        for (size_t row = 0; row < inputs.size(); ++row)
            results[index][row] = records[row * recordSize + operandCount + index];
    return results;
}

} // namespace wavelift
