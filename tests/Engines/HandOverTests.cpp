// Random programs whose workgroups move from the interpreter to the JIT between two rounds, as under `auto`.
#include "../Common/Sanitized.hpp"
#include "Fuzz/Campaign.hpp"
#include "Fuzz/HandOver.hpp"
#include "Fuzz/Rdna/RdnaSubject.hpp"
#include "Interpreter/Interpreter.hpp"

#include <gtest/gtest.h>

namespace wavelift::fuzz {
namespace {

// Each repetition of --gtest_repeat with --gtest_shuffle tries other programs.
TEST(HandOver, ChangesNoResult) {
    constexpr u64 programs = sampled(300);
    const auto compiler = createHostCompiler();
    const auto create = [&](const RdnaProgram& program, const RdnaWaveHooks& hooks, const JitOptions& options) {
        return handOver(createInterpreter(program, hooks), createJitEngine(compiler, program, hooks, options),
                        [starts = 0U]() mutable { return 1 + starts++ % 3; });
    };
    const u64 seed = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
    const CampaignResult result =
        runCampaign(*rdnaSubject(allTargets(), seed, create),
                    {.seed = seed,
                     .cases = programs * statesPerProgram,

                     .onFailure = [](const CampaignFailure& failure) { ADD_FAILURE() << failure.reproducer.text; }});
    EXPECT_EQ(result.totals.cases, programs * statesPerProgram);
}

} // namespace
} // namespace wavelift::fuzz
