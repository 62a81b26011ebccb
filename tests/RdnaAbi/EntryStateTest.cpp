// Entry registers, against "SGPR Initialization" and "VGPR Initialization" in the ISA manuals.
#include "RdnaAbi/RdnaKernel.hpp"
#include "RdnaAbi/RdnaWaveState.hpp"
#include "RdnaDecoder/RdnaOperand.hpp"
#include "Support/Error.hpp"

#include <gmock/gmock.h>

namespace wavelift {
namespace {

using testing::ElementsAre;

// Two user SGPRs, all three workgroup ids, the workgroup info and all three work-item ids.
constexpr u32 everything = 2 << 1 | 0xf << 7 | 2 << 11;

/// Of workgroup (5,6,7), whose 8x4x3 work-items make three waves.
std::unique_ptr<RdnaWaveState> entryOf(const RdnaKernel& kernel, u32 wave, std::vector<u32> userSgprs = {}) {
    const Dim3 size{8, 4, 3};
    const RdnaDispatch dispatch(kernel, 0, 0, {.globalSize = {80, 40, 30}, .groupSize = size, .userSgprs = userSgprs});
    const Workgroup group{.id = {5, 6, 7}, .size = size, .waveCount = 3};
    auto state = std::make_unique<RdnaWaveState>();
    initialiseWave(*state, makeProgram(kernel, {}, 0), dispatch.get(), group, wave);
    return state;
}

RdnaKernel rawKernel(std::string_view target, u32 rsrc2 = everything, u32 rsrc1 = 0) {
    return RdnaKernel::raw(targetNamed(target), 32, rsrc1, rsrc2, 0);
}

std::vector<u32> scalars(const RdnaWaveState& state, size_t first, size_t count) {
    return {&state.scalars[first], &state.scalars[first + count]};
}

TEST(EntryState, Gfx10HasOneVgprPerWorkItemId) {
    const auto state = entryOf(rawKernel("gfx1010"), 2, {11, 12});
    EXPECT_THAT(scalars(*state, 0, 6), ElementsAre(11, 12, 5, 6, 7, 3));
    EXPECT_EQ(state->vectors[0][29], 5U);
    EXPECT_EQ(state->vectors[1][29], 3U);
    EXPECT_EQ(state->vectors[2][29], 2U);
}

TEST(EntryState, Gfx11PacksOnlyTheEnabledWorkItemIds) {
    EXPECT_EQ(entryOf(rawKernel("gfx1100"), 2)->vectors[0][29], 5U | 3 << 10 | 2 << 20);
    EXPECT_EQ(entryOf(rawKernel("gfx1100", 0), 2)->vectors[0][29], 5U);
}

TEST(EntryState, Gfx11WorkgroupInfoNamesTheWave) {
    EXPECT_EQ(entryOf(rawKernel("gfx1100"), 0)->scalars[5], 0x80000003U);
    EXPECT_EQ(entryOf(rawKernel("gfx1100"), 2)->scalars[5], 0x00200003U);
}

TEST(EntryState, DisabledWorkgroupIdsTakeNoSgpr) {
    EXPECT_THAT(scalars(*entryOf(rawKernel("gfx1100", 1 << 7 | 1 << 9), 0), 0, 3), ElementsAre(5, 7, 0));
}

TEST(EntryState, Gfx12KeepsIdsInTtmps) {
    const auto state = entryOf(rawKernel("gfx1200"), 2, {11, 12});
    EXPECT_THAT(scalars(*state, 0, 4), ElementsAre(11, 12, 3, 0));
    EXPECT_THAT(scalars(*state, ScalarIndex::ttmp0 + 7, 3), ElementsAre(0x00070006, 1 << 30 | 2 << 25, 5));
}

TEST(EntryState, ModeComesFromRsrc1) {
    constexpr u32 rsrc1 = 0xc1 << 12 | 1 << 21 | 1 << 23 | 1 << 26;
    EXPECT_EQ(rawKernel("gfx1030", 0, rsrc1).mode(), 0x8003c1U);
    EXPECT_EQ(rawKernel("gfx1200", 0, rsrc1).mode(), 0x8000c1U);
}

TEST(EntryState, ExceptionEnablesReachModeBeforeGfx12) {
    constexpr u32 invalidAndIntegerDivision = 1 << 24 | 1 << 30;
    EXPECT_EQ(rawKernel("gfx1100", invalidAndIntegerDivision, 0).mode(), 0x41000U);
    EXPECT_EQ(rawKernel("gfx1200", invalidAndIntegerDivision, 0).mode(), 0U);
}

TEST(EntryState, DynamicVgprsReachPastTheFirstBlock) {
    constexpr u32 dynamicVgprs = 1 << 6; // before gfx12, the bit says that there is a trap handler
    EXPECT_EQ(rawKernel("gfx1200", dynamicVgprs, 0).vgprCount(), 256U);
    EXPECT_EQ(rawKernel("gfx1100", dynamicVgprs, 0).vgprCount(), 8U);
}

TEST(EntryState, UserSgprsMustFitTheirCount) {
    RdnaKernel kernel = rawKernel("gfx1030");
    kernel.userValues = {{RdnaUserValue::PrivateSegmentBuffer}};
    EXPECT_THROW(makeProgram(kernel, {}, 0), Error);
}

TEST(RdnaDispatch, LdsIsAllocatedInGranules) {
    const auto allocated = [](std::string_view target, u32 bytes) {
        return RdnaDispatch(rawKernel(target), 0, 0, {.dynamicLdsBytes = bytes}).get().ldsBytes;
    };
    EXPECT_EQ(allocated("gfx1010", 1), 512U);
    EXPECT_EQ(allocated("gfx1030", 1025), 2048U);
    EXPECT_EQ(allocated("gfx1200", 0), 0U);
}

TEST(RdnaDispatch, Gfx12RefusesWorkgroupIdsThatDoNotFitInTtmp7) {
    const RdnaLaunch launch{.globalSize = {1, 65537, 1}};
    EXPECT_THROW(RdnaDispatch(rawKernel("gfx1200"), 0, 0, launch), Error);
    EXPECT_NO_THROW(RdnaDispatch(rawKernel("gfx1100"), 0, 0, launch));
}

} // namespace
} // namespace wavelift
