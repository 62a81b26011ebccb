// Seeded campaigns: the engines agree, and a JIT that is made wrong is caught, shrunk and written down.
#include "../Common/Sanitized.hpp"
#include "Fuzz/Campaign.hpp"
#include "Fuzz/Rdna/RdnaSubject.hpp"
#include "Fuzz/Wave/WaveSubject.hpp"
#include "InstructionCases/CaseRunner.hpp"
#include "Interpreter/Interpreter.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace wavelift::fuzz {
namespace {

using testing::HasSubstr;

CampaignResult runAgreeing(u64 programs, u64 seed, bool limitToAvx2) {
    return runCampaign(*rdnaSubject(allTargets(), seed, jitOn(createHostCompiler(limitToAvx2))),
                       {.seed = seed,
                        .cases = programs * statesPerProgram,
                        .onFailure = [](const CampaignFailure& failure) { ADD_FAILURE() << failure.reproducer.text; }});
}

bool contains(const RdnaProgram& program, RdnaOpcode opcode) {
    for (u64 pc = 0; pc < program.code.size();) {
        const RdnaInstruction instruction =
            decode(program.target, program.waveSize, program.code.subspan(pc), pc).instruction;
        if (instruction.opcode == opcode) return true;
        pc = instruction.nextPc();
    }
    return false;
}

/// Of a campaign whose JIT is handed programs and hooks that `spoil` has changed.
Reproducer firstFailure(const std::function<void(const RdnaProgram&, RdnaWaveHooks&)>& spoil) {
    const auto createJit = [&, inner = jitOn(createHostCompiler())](const RdnaProgram& program, RdnaWaveHooks hooks,
                                                                    const JitOptions& jit) {
        spoil(program, hooks);
        return inner(program, hooks, jit);
    };
    Reproducer first;
    const CampaignOptions options{.seed = 1,
                                  .cases = 500 * statesPerProgram,
                                  .onFailure = [&](const CampaignFailure& failure) { first = failure.reproducer; }};
    EXPECT_EQ(runCampaign(*rdnaSubject(allTargets(), options.seed, createJit), options).totals.mismatches, 1);
    return first;
}

TEST(Campaign, FindsTheEnginesInAgreement) {
    const CampaignResult result = runAgreeing(400, 1, false);
    EXPECT_EQ(result.totals.cases, 400 * statesPerProgram);
    EXPECT_LT(result.totals.faultedCases, result.totals.cases / 20);
    EXPECT_GT(result.totals.faultedCases, 0);
    EXPECT_LT(result.opcodesMissed.size(), result.opcodeCount * 3 / 4);
}

TEST(Campaign, FindsThemInAgreementOnAvx2) {
    EXPECT_EQ(runAgreeing(sampled(120), 2, true).totals.programs, sampled(120));
}

TEST(Campaign, FindsThemInAgreementOnWave) {
    for (const wave::Encoding encoding : {wave::Encoding::Wide, wave::Encoding::Narrow}) {
        const bool limitToAvx2 = encoding == wave::Encoding::Narrow;
        const u64 cases = sampled(limitToAvx2 ? 30 : 90) * statesPerProgram;
        const CampaignResult result =
            runCampaign(*waveSubject(encoding, 1, waveJitOn(createHostCompiler(limitToAvx2))),
                        {.seed = 1, .cases = cases, .onFailure = [](const CampaignFailure& failure) {
                             ADD_FAILURE() << failure.reproducer.text;
                         }});
        EXPECT_EQ(result.totals.cases, cases);
        EXPECT_GT(result.totals.nestedCases, cases / 3);
    }
}

TEST(Campaign, ShrinksAWrongResultToACaseThatTheInterpreterPasses) {
    // The wrong JIT sees VCC's low bit flipped, in programs that select.
    const auto spoil = [](const RdnaProgram& program, RdnaWaveHooks& hooks) {
        if (!hooks.onStart || !contains(program, RdnaOpcode::V_CNDMASK_B32)) return;
        hooks.onStart = [inner = hooks.onStart](const Workgroup& group, u32 wave, RdnaWaveState& state) {
            inner(group, wave, state);
            state.scalars[ScalarIndex::vccLo] ^= 1;
        };
    };
    const Reproducer failure = firstFailure(spoil);
    EXPECT_EQ(failure.instructions, 1) << failure.text;

    const InstructionCase saved = parseCases(failure.text, "reproducer").at(0);
    EXPECT_THAT(saved.assembly, HasSubstr("cndmask_b32"));
    const auto interpreter = [](const RdnaProgram& program, RdnaWaveHooks hooks) {
        return createInterpreter(program, std::move(hooks));
    };
    const auto spoilt = [&](const RdnaProgram& program, RdnaWaveHooks hooks) {
        spoil(program, hooks);
        return interpreter(program, std::move(hooks));
    };
    EXPECT_EQ(checkCase(saved, saved.targets[0], interpreter), std::nullopt);
    EXPECT_NE(checkCase(saved, saved.targets[0], spoilt), std::nullopt);
}

TEST(Campaign, SurvivesAndShrinksACrash) {
    const Reproducer failure = firstFailure([](const RdnaProgram& program, RdnaWaveHooks&) {
        if (contains(program, RdnaOpcode::V_MUL_F32)) std::raise(SIGKILL);
    });
    EXPECT_EQ(failure.instructions, 1) << failure.text;
    EXPECT_THAT(failure.text, HasSubstr("mul_f32"));
    EXPECT_THAT(failure.text, HasSubstr("Killed"));
}

} // namespace
} // namespace wavelift::fuzz
