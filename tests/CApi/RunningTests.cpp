// The ways to run a kernel besides waiting for it: jobs, ranges of workgroups, and single waves.
#include "Embedding.hpp"

#include <numeric>

namespace wavelift {
namespace {

using testing::ElementsAre;

class Running : public Embedding {
protected:
    void SetUp() override { ASSERT_OK(context.map(address, words.data(), sizeof words)); }

    std::array<uint32_t, 8> words{};
};

TEST_P(Running, AJobOutlivesItsArgumentsModuleAndContext) {
    Module module = moduleOf(countItems);
    int calls = 0;
    const auto onEnd = [](void* user, const wavelift_error* error) { *static_cast<int*>(user) += error ? 100 : 1; };
    const Job job = valueOf(module.kernel().dispatchAsync(launchOf(10000), onEnd, &calls));
    address = 0;
    module = {};
    context = {};
    EXPECT_OK(job.wait());
    EXPECT_TRUE(job.poll());
    EXPECT_EQ(words[0], 10000U);
    EXPECT_EQ(calls, 1);
}

TEST_P(Running, AJobEndsByCancellingByItsLaunchsFlagOrByTimingOut) {
    const Kernel kernel = kernelOf(countForever);
    const Cancel cancel = valueOf(Cancel::create());
    Launch launch = launchOf(64);
    const Job first = valueOf(kernel.dispatchAsync(launch));
    launch.cancel = cancel.get();
    const Job second = valueOf(kernel.dispatchAsync(launch));
    launch.timeout_seconds = 0.001;
    EXPECT_EQ(faultKindOf(valueOf(kernel.dispatchAsync(launch)).wait()), WAVELIFT_FAULT_TIMED_OUT);
    cancel.trigger();
    EXPECT_EQ(faultKindOf(second.wait()), WAVELIFT_FAULT_CANCELLED);
    EXPECT_FALSE(first.poll(0.001));
    first.cancel();
    EXPECT_TRUE(first.poll(1e300));
    EXPECT_EQ(faultKindOf(first.wait()), WAVELIFT_FAULT_CANCELLED);
    EXPECT_ERROR(first.wait(), "was cancelled");
    EXPECT_ERROR(kernel.dispatchAsync(launchOf(0)), "empty");
}

TEST_P(Running, AJobThatWaitsBehindEndlessOnesCanBeDestroyed) {
    const Kernel kernel = kernelOf(countForever);
    ASSERT_OK(kernel.prepare(launchOf(1)));
    std::vector<Job> jobs(66);
    for (Job& job : jobs) job = valueOf(kernel.dispatchAsync(launchOf(1)));
    jobs.back().cancel();
    EXPECT_EQ(faultKindOf(jobs.back().wait()), WAVELIFT_FAULT_CANCELLED);
    for (const Job& job : jobs) job.cancel();
}

TEST_P(Running, ARangeIsThoseWorkgroupsOfTheWholeGrid) {
    // Workgroup (x, y) counts its work-items in word x + 4 y.
    const Kernel kernel = kernelOf("s_lshl2_add_u32 s2, s3, s2\n s_lshl2_add_u32 s0, s2, s0\n" + countItems);
    Launch launch = launchOf(100);
    launch.global[1] = 2;
    EXPECT_OK(kernel.dispatchRange(launch, 2, 3));
    EXPECT_OK(kernel.dispatchRange(launch, 8, 0));
    EXPECT_THAT(words, ElementsAre(0, 0, 32, 4, 32, 0, 0, 0));
    EXPECT_ERROR(kernel.dispatchRange(launch, 7, 2), "a grid of 8");
    EXPECT_ERROR(kernel.dispatchRange(launch, 1, UINT64_MAX), "a grid of 8");
}

TEST_P(Running, ARepeatedDispatchStartsFromNothing) {
    // It adds up what an SGPR, a VGPR, the LDS, the GDS and scratch hold, and then fills them.
    const Kernel kernel = kernelOf(R"(
        s_mov_b32 m0, 64
        ds_load_b32 v1, v0
        ds_load_b32 v2, v0 gds
        scratch_load_b32 v3, off, off
        v_add3_u32 v1, v1, v2, v3
        v_add3_u32 v1, v1, v9, s9
        global_atomic_add_u32 v0, v1, s[0:1]
        s_mov_b32 s9, 1
        v_mov_b32 v9, 1
        ds_store_b32 v0, v9
        ds_store_b32 v0, v9 gds
        scratch_store_b32 off, v9, off
        global_atomic_add_u32 v0, v9, s[0:1] offset:4)");
    Launch launch = launchOf(1);
    launch.lds_bytes = launch.stack_bytes = 16;
    for (int round = 0; round < 3; ++round, address += 8) EXPECT_OK(kernel.dispatch(launch));
    EXPECT_THAT(words, ElementsAre(0, 1, 0, 1, 0, 1, 0, 0));
}

TEST_P(Running, ADispatchThatWasShortGetsItsThreadsWhenItNeedsThem) {
    // Each workgroup counts itself, then waits until the count is the second word.
    const Kernel kernel = kernelOf(countItems + R"(
        global_load_b32 v5, v2, s[0:1] offset:4
        wait: global_atomic_add_u32 v4, v2, v2, s[0:1] glc
        v_cmp_lt_u32 vcc_lo, v4, v5
        s_cbranch_vccnz wait)");
    Launch launch = launchOf(2, 1);
    launch.threads = 2;
    for (int round = 0; round < 20; ++round) EXPECT_OK(kernel.dispatch(launch));
    words[1] = 42;
    EXPECT_OK(kernel.dispatch(launch));
    EXPECT_EQ(words[0], 42U);
}

TEST_P(Running, RawCodeTakesItsFloatModeFromRsrc1OrItsOwnField) {
    // v_mov_b32 v1, s2; v_add_f32 v1, 1.0, v1; global_store_b32 v0, v1, s[0:1]; s_endpgm
    const uint32_t code[] = {0x7e020202, 0x060202f2, 0xdc6a0000, 0x00000100, 0xbfb00000};
    const uint32_t sgprs[] = {static_cast<uint32_t>(address), 0, 0x30800000}; // 2^-30
    constexpr uint32_t roundUp = 1;
    wavelift_raw_code raw{.target = "gfx1100", .code = code, .size = sizeof code, .rsrc1 = roundUp << 12, .rsrc2 = 6};
    Launch launch = launchOf(1);
    launch.setUserSgprs(sgprs);
    for (const bool hasMode : {false, true}) {
        raw.has_mode = hasMode;
        EXPECT_OK(valueOf(context.loadRaw(raw)).kernel().dispatch(launch));
        EXPECT_EQ(words[0], hasMode ? 0x3f800000U : 0x3f800001U);
    }
    raw.mode = 1 << 12;
    EXPECT_ERROR(context.loadRaw(raw), "MODE bits 0x1000");
}

TEST_P(Running, AFieldFromALaterVersionIsRefused) {
    Launch launch = launchOf(1);
    launch.reserved[std::size(launch.reserved) - 1] = 1;
    EXPECT_ERROR(kernelOf("s_nop 0").dispatch(launch), "later version");
}

TEST_P(Running, AWaveRunsFromTheRegistersThatItIsGiven) {
    const Module module = valueOf(context.assemble("s_mov_b32 s5, 1\n v_add_f32 v1, 1.0, v0", "gfx1100"));
    for (const uint32_t roundsUp : {0, 1}) {
        const Wave wave = valueOf(module.kernel().createWave({.engine = GetParam()}));
        EXPECT_EQ(*wave.scalar(WAVELIFT_EXEC_LO), ~0U);
        EXPECT_OK(wave.setScalar(WAVELIFT_EXEC_LO, 0b10));
        EXPECT_OK(wave.setScalar(WAVELIFT_MODE, 0x3f0 | roundsUp));
        EXPECT_OK(wave.setScalar(WAVELIFT_PC, 4));
        EXPECT_OK(wave.setVector(0, {0, 0x30800000}));
        EXPECT_OK(wave.run());
        EXPECT_EQ(*wave.vector(1), (Wave::Lanes{0, 0x3f800000 + roundsUp}));
        EXPECT_EQ(*wave.scalar(5), 0U);
        EXPECT_TRUE(wave.hasEnded());
        EXPECT_ERROR(wave.run(), "has ended");
    }
}

TEST_P(Running, AWaveStartsAsPartOfALaunchAndFaultsAsThatPart) {
    const Launch launch = launchOf(64 * 3 + 37, 64);
    wavelift_wave_options options{.launch = &launch, .workgroup = {3}, .index = 1, .engine = GetParam()};
    const Kernel kernel = kernelOf(countItems);
    const Wave wave = valueOf(kernel.createWave(options));
    EXPECT_EQ(*wave.scalar(2), 3U);
    EXPECT_EQ(*wave.vector(0), (Wave::Lanes{32, 33, 34, 35, 36}));
    EXPECT_OK(wave.run());
    EXPECT_EQ(words[0], 5U);

    address = 0;
    const Status status = valueOf(kernel.createWave(options)).run();
    EXPECT_ERROR(status, "workgroup (3,0,0), wave 1");
    options.index = 2;
    EXPECT_ERROR(kernel.createWave(options), "no wave 2");
    options.workgroup[1] = 1;
    EXPECT_ERROR(kernel.createWave(options), "outside a grid");
}

TEST_P(Running, WavesOfOneKernelKeepTheirOwnRegisters) {
    const Module module = valueOf(context.assemble("s_add_u32 s0, s0, 1\n s_add_u32 s0, s0, s0", "gfx1100"));
    const Wave paused = valueOf(module.kernel().createWave());
    EXPECT_OK(paused.step());
    EXPECT_OK(valueOf(module.kernel().createWave()).step());
    std::array<Wave, 3> waves;
    for (uint32_t index = 0; index < waves.size(); ++index) {
        waves[index] = valueOf(module.kernel().createWave({.engine = GetParam()}));
        EXPECT_OK(waves[index].setScalar(0, 10 * (index + 1)));
        EXPECT_OK(waves[index].run());
    }
    EXPECT_OK(paused.run());
    EXPECT_THAT((std::array{*paused.scalar(0), *waves[0].scalar(0), *waves[1].scalar(0), *waves[2].scalar(0)}),
                ElementsAre(2, 22, 42, 62));
}

TEST_P(Running, AWaveFindsNothingThatAnEarlierOneLeft) {
    const Module module = valueOf(context.assemble(R"(
        ds_load_b32 v1, v0
        scratch_load_b32 v2, off, off
        s_waitcnt 0
        v_add3_u32 v3, v1, v2, 1
        ds_store_b32 v0, v3
        scratch_store_b32 off, v3, off)",
                                                   "gfx1100"));
    for (int round = 0; round < 3; ++round) {
        const Wave wave = valueOf(module.kernel().createWave({.engine = GetParam()}));
        EXPECT_OK(wave.run());
        EXPECT_EQ(valueOf(wave.vector(3))[0], 1U);
    }
}

TEST_P(Running, WorkgroupsAreCountedAsTheyEnd) {
    uint64_t done = 5;
    Launch launch = launchOf(1000 * 32 + 1);
    launch.workgroups_done = &done;
    EXPECT_OK(kernelOf(countItems).dispatch(launch));
    EXPECT_EQ(done, 5U + 1001);
}

TEST_P(Running, AnEndlessWaveTimesOut) {
    const Module module = valueOf(context.assemble("spin: s_branch spin", "gfx1100"));
    const Wave wave = valueOf(module.kernel().createWave({.engine = GetParam(), .timeout_seconds = 0.001}));
    EXPECT_EQ(faultKindOf(wave.run()), WAVELIFT_FAULT_TIMED_OUT);
    EXPECT_TRUE(wave.hasEnded());
}

ON_EACH_ENGINE(Running);

class Stepping : public testing::Test {
protected:
    Wave waveOf(std::string_view text, const char* target, const wavelift_wave_options& options = {}) const {
        return valueOf(valueOf(context.assemble(text, target)).kernel().createWave(options));
    }

    Context context = makeContext();
};

TEST_F(Stepping, EachStepIsOneInstructionAndSeesWhatWasSet) {
    const Wave wave = waveOf("top: s_nop 0\n s_sleep 1\n s_sub_u32 s0, s0, 1\n s_cbranch_scc0 top\n"
                             "v_add_f32 v0, 0x30800000, 1.0",
                             "gfx1100");
    EXPECT_OK(wave.setScalar(0, 1));
    std::vector<uint32_t> pcs;
    for (int step = 0; step < 5; ++step) {
        EXPECT_OK(wave.step());
        pcs.push_back(*wave.scalar(WAVELIFT_PC));
    }
    EXPECT_THAT(pcs, ElementsAre(4, 8, 12, 0, 4));
    EXPECT_EQ(*wave.scalar(0), 0U);
    EXPECT_OK(wave.setScalar(WAVELIFT_PC, 16));
    EXPECT_OK(wave.setScalar(WAVELIFT_MODE, 0x3f1));
    EXPECT_OK(wave.step());
    EXPECT_EQ((*wave.vector(0))[31], 0x3f800001U);
    EXPECT_FALSE(wave.hasEnded());
    EXPECT_OK(wave.step());
    EXPECT_TRUE(wave.hasEnded());
}

TEST_F(Stepping, WavesThatShareAnLdsMeetAtBarriers) {
    const std::pair<const char*, std::string> barriers[] = {{"gfx1100", "s_barrier"},
                                                            {"gfx1200", "s_barrier_signal -1\n s_barrier_wait -1"}};
    for (const auto& [target, barrier] : barriers) {
        // Each wave stores s0 at offset s0, and after the barrier reads the other's.
        const std::string text =
            "v_mov_b32 v0, s0\n ds_store_b32 v0, v0\n" + barrier + "\n v_xor_b32 v0, 12, v0\n ds_load_b32 v1, v0";
        std::array<uint32_t, 4> lds{};
        const wavelift_wave_options options{.lds = lds.data(), .lds_bytes = sizeof lds};
        const Wave waves[] = {waveOf(text, target, options), waveOf(text, target, options)};
        EXPECT_OK(waves[0].setScalar(0, 4));
        EXPECT_OK(waves[1].setScalar(0, 8));
        for (const bool isLast : {false, true}) {
            for (const Wave& wave : waves) {
                EXPECT_OK(wave.run(WAVELIFT_STOP_AFTER_BARRIER));
                EXPECT_EQ(wave.hasEnded(), isLast);
            }
        }
        EXPECT_EQ((*waves[0].vector(1))[0], 8U);
        EXPECT_EQ((*waves[1].vector(1))[0], 4U);
    }
}

TEST_F(Stepping, MisuseIsRefused) {
    const Wave wave = waveOf("s_nop 0", "gfx1100", {.engine = WAVELIFT_ENGINE_JIT});
    EXPECT_ERROR(wave.step(), "only an interpreted wave");
    EXPECT_ERROR(wave.vector(256), "gfx1100 has no v256");
    EXPECT_ERROR(wave.scalar(WAVELIFT_SCALAR_COUNT), "no scalar register");
    EXPECT_ERROR(wave.setScalar(WAVELIFT_SCC, 2), "0 or 1");
    EXPECT_OK(wave.setScalar(WAVELIFT_PC, 2));
    EXPECT_EQ(faultKindOf(wave.run()), WAVELIFT_FAULT_BAD_JUMP);
    EXPECT_OK(waveOf("s_nop 0", "gfx1250").vector(1023));
}

} // namespace
} // namespace wavelift
