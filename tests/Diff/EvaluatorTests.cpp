// The differ's own instruments must not see a difference where there is none.
#include "../Common/Sanitized.hpp"
#include "Diff/DiffText.hpp"
#include "Fuzz/Campaign.hpp"
#include "Fuzz/Rdna/RdnaSubject.hpp"
#include "InstructionCases/CaseRunner.hpp"
#include "InstructionCases/Formula.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

namespace wavelift {
namespace {

std::vector<InstructionCase> allCases() {
    std::set<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(TEST_FOLDER "/../Instructions/Cases"))
        files.insert(entry.path());
    std::vector<InstructionCase> cases;
    for (const auto& file : files) {
        std::ostringstream text;
        text << std::ifstream(file).rdbuf();
        std::ranges::move(parseCases(text.str(), file.string()), std::back_inserter(cases));
    }
    return cases;
}

TEST(IrEvaluator, PassesEveryInstructionCase) {
    for (const InstructionCase& each : allCases())
        EXPECT_EQ(checkCase(each, each.targets.back(), createIrEvaluator).value_or(""), "") << each.title;
}

TEST(IrEvaluator, AgreesWithTheInterpreterOnRandomPrograms) {
    const auto evaluate = [](const auto& program, const auto& hooks, const JitOptions&) {
        return createIrEvaluator(program, hooks);
    };
    const fuzz::CampaignResult result =
        fuzz::runCampaign(*fuzz::rdnaSubject(allTargets(), 0, evaluate),
                          {.cases = 20 * fuzz::statesPerProgram,

                           .onFailure = [](const auto& failure) { ADD_FAILURE() << failure.reproducer.text; }});
    EXPECT_EQ(result.totals.programs, 20);
}

// Each case gets one more instruction, which is wrong on the JIT. All that comes before it is watched, and is right.
TEST(Watching, ClearsTheInstructionsOfEveryFamily) {
    constexpr size_t stride = isSanitized ? 31 : 9;
    const auto compiler = createHostCompiler();
    const std::vector<InstructionCase> cases = allCases();
    size_t found = 0;
    for (size_t index = 0; index < cases.size(); index += stride) {
        const InstructionCase& each = cases[index];
        const CaseTarget& target = each.targets[index % each.targets.size()];
        const std::vector<u8> right = assembleCase(each.assembly + "\ns_mov_b32 s99, 1", target);
        const std::vector<u8> wrong = assembleCase(each.assembly + "\ns_mov_b32 s99, 2", target);
        CaseState initial = each.initialState(target.waveSize);
        AddressSpace space;
        space.map({caseMemoryAddress, CaseState::memoryBytes, reinterpret_cast<u8*>(initial.memory.data()), true});
        RdnaKernel kernel = RdnaKernel::bare(target.target, target.waveSize);
        kernel.ldsBytes = each.setup.ldsBytes;
        kernel.scratchBytesPerLane = CaseState::scratchBytesPerLane;
        const Dim3 size{target.waveSize, 1, 1};
        const RdnaDispatch dispatch(kernel, caseCodeAddress, 0, {.globalSize = size, .groupSize = size});
        const RdnaProgram program = makeProgram(kernel, right, 0);

        const auto createJit = [&](RdnaProgram changed, const RdnaWaveHooks& hooks, const JitOptions& options) {
            changed.code = wrong;
            return createJitEngine(compiler, changed, hooks, options);
        };
        const auto onStart = [&](const Workgroup&, u32, RdnaWaveState& wave) { initial.copyTo(wave); };
        const RdnaDiffGuest guest(program, createJit, onStart);
        const DiffReport report = diffEngines({space, guest, dispatch.get(), {}, 100});
        if (report.agrees()) continue; // the wave ends earlier
        ++found;
        EXPECT_EQ(report.divergence.value().pc, right.size() - 8) << each.title << "\n" << describe(report, guest);
    }
    EXPECT_GT(found, cases.size() / stride / 2);
}

} // namespace
} // namespace wavelift
