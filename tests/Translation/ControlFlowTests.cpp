// Which code is found, how often it is copied, and that each way of jumping reaches the right place.
#include "Ir/IrPipeline.hpp"
#include "Support/Error.hpp"
#include "Translated.hpp"

#include <gmock/gmock.h>

namespace wavelift {
namespace {

using testing::ElementsAre;

/// Puts the address of a label in a register pair, as compilers do.
std::string addressOf(const std::string& label, unsigned pair) {
    return fmt::format(R"(
        s_getpc_b64 s[{0}:{1}]
     1: s_add_u32 s{0}, s{0}, ({2} - 1b) & 0xffffffff
        s_addc_u32 s{1}, s{1}, (({2} - 1b) >> 32) & 0xffffffff
    )",
                       pair, pair + 1, label);
}

TEST(ControlFlow, OnlyReachableCodeIsDecoded) {
    const Translated kernel(R"(
        s_cbranch_scc1 bad
        s_endpgm
        .long 0xffffffff
   bad: .long 0xffffffff
    )");
    EXPECT_THAT(kernel.result.unsupportedPcs, ElementsAre(12));
    EXPECT_EQ(kernel.result.instructionCount, 3);
}

TEST(ControlFlow, AJumpIntoABlockSplitsItWithoutCopying) {
    Translated kernel(R"(
        s_mov_b32 s4, 0
  loop: s_add_u32 s4, s4, 3
        s_cmp_lt_u32 s4, 10
        s_cbranch_scc1 loop
    )");
    EXPECT_EQ(kernel.result.instructionCount, 5);
    ASSERT_FALSE(kernel.run());
    EXPECT_EQ(kernel.state->scalars[4], 12);
    EXPECT_EQ(kernel.state->backEdgesLeft, yieldInterval - 3);
}

TEST(ControlFlow, NestedCallsNeedNoStateBlock) {
    Translated kernel(R"(
        s_branch main
 inner: s_add_u32 s10, s10, 1
        s_setpc_b64 s[30:31]
 outer: v_writelane_b32 v40, s30, 0
        v_writelane_b32 v40, s31, 1
    )" + addressOf("inner", 4) +
                      R"(
        s_swappc_b64 s[30:31], s[4:5]
        s_swappc_b64 s[30:31], s[4:5]
        v_readlane_b32 s30, v40, 0
        v_readlane_b32 s31, v40, 1
        s_setpc_b64 s[30:31]
  main: s_call_b64 s[30:31], outer
        s_mul_i32 s10, s10, 10
        s_call_b64 s[30:31], outer
    )");
    EXPECT_FALSE(kernel.result.usesState);
    ASSERT_FALSE(kernel.run());
    EXPECT_EQ(kernel.state->scalars[10], 22);
}

TEST(ControlFlow, AReturnAddressThatMayHaveChangedIsChecked) {
    for (const u32 skip : {0, 4}) {
        Translated kernel(R"(
            s_call_b64 s[30:31], callee
            s_mov_b32 s10, 1
            s_endpgm
    callee: s_add_u32 s30, s30, s8
            s_addc_u32 s31, s31, 0
            s_setpc_b64 s[30:31]
        )");
        kernel.state->scalars[8] = skip;
        ASSERT_FALSE(kernel.run());
        EXPECT_EQ(kernel.state->scalars[10], skip == 0 ? 1 : 0);
    }
}

TEST(ControlFlow, AnAddressThatDiffersByPathIsNotAssumed) {
    for (const u32 scc : {0, 1}) {
        Translated kernel("s_cselect_b32 s8, 1, 0\n" + addressOf("first", 4) + R"(
            s_cmp_eq_u32 s8, 1
            s_cbranch_scc1 jump
        )" + addressOf("second", 4) +
                          R"(
      jump: s_setpc_b64 s[4:5]
     first: s_add_u32 s10, s10, 1
    second: s_add_u32 s10, s10, 2
        )");
        kernel.state->scc = scc;
        ASSERT_FALSE(kernel.run());
        EXPECT_EQ(kernel.state->scalars[10], scc != 0 ? 3 : 2);
    }
}

/// It counts the leaves of the Fibonacci recursion, and keeps its stack of return addresses in the lanes of v1 and v2.
TEST(ControlFlow, RecursionIsTranslatedOnce) {
    Translated kernel(R"(
        s_mov_b32 s8, 10
        s_call_b64 s[30:31], count
        s_endpgm
 count: s_cmp_lt_u32 s8, 2
        s_cbranch_scc1 leaf
        v_writelane_b32 v1, s30, s8
        v_writelane_b32 v2, s31, s8
        s_sub_u32 s8, s8, 1
        s_call_b64 s[30:31], count
        s_sub_u32 s8, s8, 1
        s_call_b64 s[30:31], count
        s_add_u32 s8, s8, 2
        v_readlane_b32 s30, v1, s8
        v_readlane_b32 s31, v2, s8
        s_setpc_b64 s[30:31]
  leaf: s_add_u32 s10, s10, 1
        s_setpc_b64 s[30:31]
    )");
    EXPECT_EQ(kernel.result.instructionCount, 17);
    ASSERT_FALSE(kernel.run());
    EXPECT_EQ(kernel.state->scalars[10], 89);
}

/// Each function calls the next twice, so expanding them all would make 2^depth copies of the last.
TEST(ControlFlow, ExpansionIsBounded) {
    constexpr unsigned depth = 16;
    std::string text = "s_call_b64 s[20:21], f0\ns_endpgm\n";
    for (unsigned level = 0; level < depth; ++level) {
        const std::string call = fmt::format("s_call_b64 s[{}:{}], f{}\n", 22 + 2 * level, 23 + 2 * level, level + 1);
        text += fmt::format("f{}: {}{}s_setpc_b64 s[{}:{}]\n", level, call, call, 20 + 2 * level, 21 + 2 * level);
    }
    text += fmt::format("f{}: s_add_u32 s10, s10, 1\ns_setpc_b64 s[{}:{}]", depth, 20 + 2 * depth, 21 + 2 * depth);

    Translated kernel(text);
    EXPECT_EQ(kernel.result.instructionCount, 3 * depth + 4);
    ASSERT_FALSE(kernel.run());
    EXPECT_EQ(kernel.state->scalars[10], 1 << depth);
}

// 1 + 2^-24 is a tie, which goes to 1 unless rounding is upward.
constexpr u32 one = 0x3f800000;

TEST(ControlFlow, CodeIsCopiedForEachMode) {
    for (const u32 scc : {0, 1}) {
        Translated kernel(R"(
            s_getreg_b32 s8, hwreg(HW_REG_MODE)
            v_mov_b32 v0, 0x33800000
            s_cbranch_scc0 add
            s_round_mode 1
       add: v_add_f32 v1, 1.0, v0
            s_setreg_b32 hwreg(HW_REG_MODE), s8
            v_add_f32 v2, 1.0, v0
        )");
        EXPECT_FALSE(kernel.result.usesState);
        EXPECT_EQ(kernel.count(IrOpcode::FAdd), 3);
        kernel.state->scc = scc;
        ASSERT_FALSE(kernel.run());
        EXPECT_EQ(kernel.state->vectors[1][0], one + scc);
        EXPECT_EQ(kernel.state->vectors[2][0], one);
    }
}

TEST(ControlFlow, ARunTimeModeGoesThroughTheStateBlock) {
    Translated kernel(R"(
        v_mov_b32 v0, 0x33800000
        s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s8
        v_add_f32 v1, 1.0, v0
    )");
    EXPECT_TRUE(kernel.result.usesState);
    kernel.state->scalars[8] = 1;
    ASSERT_FALSE(kernel.run());
    EXPECT_EQ(kernel.state->vectors[1][31], one + 1);
    EXPECT_EQ(kernel.state->mode, 0x3f1);
}

TEST(ControlFlow, ASignalAndTheWaitAfterItAreOneBarrier) {
    const auto suspendsAround = [](const std::string& between) {
        Translated kernel("s_barrier_signal -1\n" + between + "\ns_barrier_wait -1", "gfx1200");
        optimise(kernel.result.function, {});
        return kernel.count(IrOpcode::Suspend);
    };
    EXPECT_EQ(suspendsAround(""), 1);
    EXPECT_EQ(suspendsAround("s_nop 0"), 1);
    EXPECT_EQ(suspendsAround("s_barrier_signal -1"), 2);
}

TEST(ControlFlow, TooMuchCodeIsRefused) {
    constexpr u32 nop = 0xbf800000;
    const std::vector<u32> words(maxTranslatedInstructions + 1, nop);
    const RdnaProgram program{.target = targetNamed("gfx1100"),
                              .code = {reinterpret_cast<const u8*>(words.data()), 4 * words.size()}};
    EXPECT_THAT([&] { translate(program, {}); }, testing::ThrowsMessage<Error>(testing::HasSubstr("over the limit")));
}

} // namespace
} // namespace wavelift
