// Random programs whose workgroups move from the interpreter to the JIT between two rounds, as under `auto`.
#include "Fuzz/Campaign.hpp"
#include "Interpreter/Interpreter.hpp"

#include <gtest/gtest.h>

namespace wavelift::fuzz {
namespace {

struct BothEngines final : Engine {
    std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) override;

    std::unique_ptr<InterpretingEngine> interpreter;
    std::unique_ptr<JitEngine> jit;
    u32 startCount = 0;
};

/// Moves its waves after one, two or three rounds, in turn.
class HandingOver final : public WaveRunner {
public:
    HandingOver(BothEngines& engines, const Dispatch& dispatch, Workgroup& group)
        : engines(engines), group(group), first(engines.interpreter->createInterpreterRunner(dispatch, group)),
          second(engines.jit->createJitRunner(dispatch, group)) {}

    void start() override {
        roundsLeft = 1 + engines.startCount++ % 3;
        hasMoved = false;
        first->start();
    }

    void runRound() override {
        if (!hasMoved && roundsLeft-- <= 0) move();
        hasMoved ? second->runRound() : first->runRound();
    }

private:
    void move() {
        const auto isUnfinished = [this](u32 wave) { return group.waves[wave].status != WaveStatus::Done; };
        for (u32 wave = 0; wave < group.waveCount; ++wave)
            if (isUnfinished(wave) && !first->restOf(wave)) return;
        for (u32 wave = 0; wave < group.waveCount; ++wave) {
            if (const auto rest = isUnfinished(wave) ? first->restOf(wave) : std::nullopt) {
                second->adopt(wave, *rest);
                hasMoved = true;
            }
        }
    }

    BothEngines& engines;
    Workgroup& group;
    std::unique_ptr<InterpreterRunner> first;
    std::unique_ptr<JitRunner> second;
    i64 roundsLeft = 0;
    bool hasMoved = false;
};

std::unique_ptr<WaveRunner> BothEngines::createRunner(const Dispatch& dispatch, Workgroup& group) {
    return std::make_unique<HandingOver>(*this, dispatch, group);
}

// Each repetition of --gtest_repeat with --gtest_shuffle tries other programs.
TEST(HandOver, ChangesNoResult) {
    constexpr u64 programs = 300;
    const auto compiler = createHostCompiler();
    const auto create = [&](const RdnaProgram& program, const RdnaWaveHooks& hooks, const JitOptions& options) {
        auto engines = std::make_unique<BothEngines>();
        engines->interpreter = createInterpreter(program, hooks);
        engines->jit = createJitEngine(compiler, program, hooks, options);
        return engines;
    };
    const int seed = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
    const CampaignResult result =
        runCampaign({.targets = {allTargets().begin(), allTargets().end()},
                     .seed = static_cast<u64>(seed),
                     .cases = programs * statesPerProgram,
                     .createJit = create,
                     .onFailure = [](const CampaignFailure& failure) { ADD_FAILURE() << failure.reproducer; }});
    EXPECT_EQ(result.totals.cases, programs * statesPerProgram);
}

} // namespace
} // namespace wavelift::fuzz
