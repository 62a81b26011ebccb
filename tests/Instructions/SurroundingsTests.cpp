// Rules about what lies around a wave, which a case cannot set up: earlier runs, the host, and the size of memory.
#include "Guest.hpp"

#include "../Common/RunWave.hpp"
#include "Api/Module.hpp"

#include <gmock/gmock.h>

#include <cfenv>

namespace wavelift {
namespace {

TEST(Surroundings, CodeCompiledForOneModeIsNotUsedForAnother) {
    Context context;
    const Module module = Module::assemble(context, "v_mul_f32 v1, 1.0, v0", targetNamed("gfx1030"));
    constexpr u32 denormal = 0x00400000;
    constexpr u32 keeping = 0x3f0;
    constexpr u32 flushing = 0x3c0;
    for (const EngineKind engine : {EngineKind::Interpreter, EngineKind::Jit}) {
        for (const u32 mode : {keeping, flushing, keeping}) {
            const auto state = makeWaveState(32);
            state->mode = mode;
            state->vectors[0][0] = denormal;
            ASSERT_FALSE(runWave(module.kernel(0), *state, engine));
            EXPECT_EQ(state->vectors[1][0], mode == keeping ? denormal : 0);
        }
    }
}

// 1 + 2^-30 is 1 to nearest, and the next float when rounded up.
TEST(Surroundings, TheHostsRoundingAndTheGuestsStayApart) {
    const std::vector<std::string> sum{"v_add_f32 v10, v2, v4"};
    const std::vector<Operands> inputs{{0x3f800000, 0x30800000}};
    for (const TestEngine& engine : testEngines()) {
        EXPECT_EQ(sweep(engine, "gfx1030", 0x3f1, sum, inputs)[0][0], 0x3f800001U) << engine.name;
        EXPECT_EQ(std::fegetround(), FE_TONEAREST) << engine.name;
        std::fesetround(FE_UPWARD);
        EXPECT_EQ(sweep(engine, "gfx1030", 0x3f0, sum, inputs)[0][0], 0x3f800000U) << engine.name;
        EXPECT_EQ(std::fegetround(), FE_UPWARD) << engine.name;
        std::fesetround(FE_TONEAREST);
    }
}

TEST(Surroundings, AWidenedScalarLoadReadsZerosPastTheEndOfMemory) {
    const std::string assembly = R"(
        s_mov_b32 s7, 9
        s_load_dwordx4 s[4:7], s[0:1], 0
        v_mov_b32 v2, s6
        v_mov_b32 v3, s7
        global_store_dwordx2 v1, v[2:3], s[0:1])";
    for (const TestEngine& engine : testEngines()) {
        std::vector<u32> memory{1, 2, 3};
        runKernel(engine, {.target = "gfx1030", .assembly = assembly}, std::as_writable_bytes(std::span(memory)));
        EXPECT_THAT(memory, testing::ElementsAre(3, 0, 3)) << engine.name;
    }
}

} // namespace
} // namespace wavelift
