// The differ against a JIT that is handed code with one instruction changed, which stands in for a bug.
#include "Api/Module.hpp"
#include "Diff/DiffText.hpp"
#include "Diff/EveryDispatch.hpp"
#include "Ir/IrPipeline.hpp"
#include "RdnaAbi/Stages/StagePort.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <unistd.h>

#include <algorithm>
#include <filesystem>

namespace wavelift {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// v1 = the work-item's index in the grid, v2 = 4 * v1, s[4:5] = a buffer of one dword per work-item.
constexpr std::string_view prologue = R"(
    s_load_b64 s[4:5], s[0:1]
    v_lshl_add_u32 v1, s2, 6, v0
    v_lshlrev_b32 v2, 2, v1
)";
constexpr u64 bodyPc = 20;
constexpr u32 groupCount = 16;

struct GuestWithEvaluator final : RdnaDiffGuest {
    GuestWithEvaluator(const RdnaProgram& program, const JitFactory& createJit, const RdnaProgram& evaluated)
        : RdnaDiffGuest(program, createJit), evaluated(evaluated, {}) {}

    std::shared_ptr<Engine> createEvaluator(const EndHook& onEnd) const override {
        return evaluated.createEvaluator(onEnd);
    }

    RdnaDiffGuest evaluated;
};

class Differ : public testing::Test {
protected:
    /// `body` has one "{}", which each engine gets its own text for.
    DiffReport diff(std::string_view body, std::string_view right, std::string_view wrong) {
        const auto assemble = [&](std::string_view filler) {
            const std::string text = std::string(prologue) + fmt::format(fmt::runtime(body), filler);
            return Module::assemble(context, text, targetNamed("gfx1100"), waveSize);
        };
        const Module good = assemble(right), bad = assemble(wrong);
        const Kernel& kernel = good.kernel(0);
        const RdnaProgram program = kernel.program(), changed = bad.kernel(0).program();
        const RdnaStage stage;
        const RdnaDispatch dispatch(kernel.info.abi, kernel.object.codeAddress(), 0,
                                    {.globalSize = {64 * groupCount, 1, 1},
                                     .groupSize = {64, 1, 1},
                                     .arguments = {reinterpret_cast<const u8*>(&buffer.base), sizeof(u64)},
                                     .dynamicLdsBytes = 1024,
                                     .stage = &stage});
        const auto createJit = [&](const RdnaProgram&, const RdnaWaveHooks& hooks, const JitOptions& options) {
            return createJitEngine(compiler, hasBug(options) ? changed : program, hooks, options);
        };
        const GuestWithEvaluator guest(program, createJit, isMistranslated ? changed : program);
        DiffReport report = diffEngines({.space = context.space,
                                         .guest = guest,
                                         .dispatch = dispatch.get(),
                                         .maxRounds = maxRounds,
                                         .verifiesIr = true});
        text = describe(report, guest);
        return report;
    }

    static inline const std::shared_ptr<HostCompiler> compiler = createHostCompiler();
    Context context;
    Region buffer = context.space.allocate(4 * 64 * groupCount);
    u32 waveSize = 32;
    std::optional<u64> maxRounds;
    std::function<bool(const JitOptions&)> hasBug = [](const JitOptions&) { return true; };
    bool isMistranslated = true;
    std::string text;
};

constexpr std::string_view addAndStore = R"(
    v_cvt_f32_u32 v3, v1
    {}
    v_mul_f32 v4, 2.0, v4
    global_store_b32 v2, v4, s[4:5]
)";

TEST_F(Differ, AgreesAndPutsMemoryBack) {
    const DiffReport report = diff(addAndStore, "v_add_f32 v4, 1.0, v3", "v_add_f32 v4, 1.0, v3");
    EXPECT_TRUE(report.agrees());
    EXPECT_EQ(report.bytesCompared, buffer.size);
    EXPECT_EQ(std::count(buffer.host, buffer.host + buffer.size, 0), buffer.size);
}

TEST_F(Differ, ALiveDispatchThatDiffersIsNamedAndRecordedAndKeepsTheInterpretersResult) {
    const auto storing = [&](u32 value) {
        const auto code = fmt::format("{}v_mov_b32 v4, {}\nglobal_store_b32 v2, v4, s[4:5]", prologue, value);
        return Module::assemble(context, code, targetNamed("gfx1100"));
    };
    const Module good = storing(1), bad = storing(2);
    const std::string folder = fmt::format("{}wavelift-live-{}", testing::TempDir(), getpid());
    std::filesystem::create_directory(folder);
    diffEveryDispatch(context, {.record_folder = folder.c_str()},
                      {[&](const RdnaProgram&, const RdnaWaveHooks& hooks, const JitOptions& options) {
                          return createJitEngine(compiler, bad.kernel(0).program(), hooks, options);
                      }});
    const RdnaLaunch launch{.arguments = {reinterpret_cast<const u8*>(&buffer.base), sizeof(u64)}};
    EXPECT_THAT([&] { good.kernel(0).dispatch(launch, EngineKind::Jit); },
                testing::ThrowsMessage<EngineMismatch>(AllOf(HasSubstr("v4, 1"), HasSubstr("recorded as " + folder))));
    EXPECT_EQ(buffer.host[0], 1);
    EXPECT_EQ(std::filesystem::remove_all(folder), 2);
}

TEST_F(Differ, LiveDispatchesOfAKernelShareTwoJits) {
    const Module module = Module::assemble(context, prologue, targetNamed("gfx1100"));
    u32 made = 0;
    diffEveryDispatch(context, {}, {[&](const RdnaProgram& program, const auto& hooks, const JitOptions& options) {
                          ++made;
                          return createJitEngine(compiler, program, hooks, options);
                      }});
    for (const u64 argument : {1, 2, 3})
        EXPECT_FALSE(module.kernel(0).dispatch({.arguments = {reinterpret_cast<const u8*>(&argument), sizeof argument}},
                                               EngineKind::Jit));
    EXPECT_EQ(made, 2);
}

// The two limits first give other results for work-item 301 = 4 * 64 + 32 + 13.
TEST_F(Differ, NamesTheWorkgroupWaveLaneAndValues) {
    const DiffReport report = diff(addAndStore, "v_min_f32 v4, 0x43960000, v3", "v_min_f32 v4, 0x43fa0000, v3");
    ASSERT_EQ(report.memory.size(), 1);
    EXPECT_EQ(report.memory[0].firstElement, 301);
    EXPECT_EQ(report.memory[0].elements, 64 * groupCount - 301);
    EXPECT_THAT(text, HasSubstr("first diverging instruction: 0x18: v_min_f32"));
    EXPECT_THAT(text, HasSubstr("  workgroup (4,0,0), wave 1, lane 13, execution 1, exec 0xffffffff\n"
                                "  input v3 = 0x43968000 (301)\n"
                                "  v4, lane 13\n"
                                "    interp: 0x43960000 (300)\n"
                                "    jit:    0x43968000 (301)\n"));
    EXPECT_THAT(report.suspects, IsEmpty());
}

TEST_F(Differ, FindsAHighLaneOfAWave64) {
    waveSize = 64;
    const DiffReport report = diff(addAndStore, "v_min_f32 v4, 0x43960000, v3", "v_min_f32 v4, 0x43fa0000, v3");
    ASSERT_TRUE(report.divergence);
    EXPECT_EQ(report.divergence->lane, 45);
}

TEST_F(Differ, FindsALateIterationPastYieldsAndBarriers) {
    constexpr std::string_view loop = R"(
    again:
        s_add_u32 s6, s6, 1
        {}
        v_add_nc_u32 v4, s7, v4
        s_barrier
        s_cmpk_lt_u32 s6, 5000
        s_cbranch_scc1 again
        global_store_b32 v2, v4, s[4:5]
    )";
    const DiffReport report = diff(loop, "s_min_u32 s7, s6, 4500", "s_min_u32 s7, s6, 4600");
    ASSERT_TRUE(report.divergence);
    EXPECT_EQ(report.divergence->pc, bodyPc + 4);
    EXPECT_EQ(report.divergence->execution, 4500); // SCC, which says whether s6 is the smaller, differs first
}

// Every sum is a NaN, so fast code fails its guard and careful code redoes the work.
TEST_F(Differ, CountsRedoneWorkOnce) {
    constexpr std::string_view loop = R"(
        v_or_b32 v3, 0x7f800001, v2
    again:
        v_add_f32 v4, v3, v4
        s_add_u32 s6, s6, 1
        {}
        s_cmpk_lt_u32 s6, 9
        s_cbranch_scc1 again
        v_xor_b32 v4, s7, v4
        global_store_b32 v2, v4, s[4:5]
    )";
    const DiffReport report = diff(loop, "s_min_u32 s7, s6, 6", "s_min_u32 s7, s6, 7");
    ASSERT_TRUE(report.divergence);
    EXPECT_EQ(report.divergence->pc, bodyPc + 16);
    EXPECT_EQ(report.divergence->execution, 6);
}

TEST_F(Differ, BlamesAStoreAndNotTheLoadThatSeesIt) {
    constexpr std::string_view body =
        "v_lshlrev_b32 v3, 2, v0\n{}\nds_load_b32 v4, v3\nglobal_store_b32 v2, v4, s[4:5]";
    const DiffReport report = diff(body, "ds_store_b32 v3, v1", "ds_store_b32 v3, v2");
    ASSERT_TRUE(report.divergence);
    EXPECT_EQ(report.divergence->pc, bodyPc + 4);
    ASSERT_EQ(report.divergence->results.size(), 1);
    const DiffValue& stored = report.divergence->results[0];
    EXPECT_EQ(std::tie(stored.place, stored.interpreted, stored.compiled), std::tuple("LDS offset 0x4", 1, 4));
}

TEST_F(Differ, ComparesLdsThatNothingReads) {
    const DiffReport report = diff("{}", "ds_store_b8 v0, v1 offset:8", "ds_store_b8 v0, v1 offset:9");
    ASSERT_TRUE(report.workgroup && report.workgroup->lds);
    EXPECT_EQ(report.workgroup->lds->place, "LDS offset 0x8");
    EXPECT_EQ(report.workgroup->lds->interpreted, 0x03020100);
    EXPECT_EQ(report.workgroup->lds->compiled, 0x02010000);
}

TEST_F(Differ, ComparesExports) {
    const DiffReport report = diff("{}", "exp mrt2 off, v1, off, off", "exp mrt2 off, v2, off, off");
    ASSERT_TRUE(report.workgroup && report.workgroup->output);
    EXPECT_EQ(report.workgroup->output->lane, 1);
    EXPECT_THAT(text, HasSubstr("output 0 (target 2), channel 1"));
}

TEST_F(Differ, ComparesMessagesToThePipeline) {
    const DiffReport report = diff("{}", "s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)", "s_nop 0");
    ASSERT_TRUE(report.workgroup && report.workgroup->output);
    EXPECT_EQ(report.workgroup->output->place, "the number of outputs");
}

TEST_F(Differ, ComparesRegistersThatNothingStores) {
    const DiffReport report = diff("{}", "v_cvt_f64_u32 v[6:7], v1", "v_cvt_f64_u32 v[6:7], v2");
    ASSERT_TRUE(report.workgroup);
    EXPECT_EQ(report.workgroup->registers.at(0).place, "v7");
    EXPECT_THAT(text, HasSubstr("  v[6:7], lane 1\n    interp: 0x3ff0000000000000 (1)\n"));
}

TEST_F(Differ, SeesAWriteToAnInactiveLane) {
    const DiffReport report = diff("s_mov_b32 exec_lo, 1\n{}\ns_mov_b32 exec_lo, -1\nglobal_store_b32 v2, v4, s[4:5]",
                                   "v_writelane_b32 v4, 7, 5", "v_writelane_b32 v4, 8, 5");
    ASSERT_TRUE(report.divergence);
    EXPECT_EQ(report.divergence->pc, bodyPc + 4);
    EXPECT_EQ(report.divergence->lane, 5);
}

TEST_F(Differ, SeesAMissingWriteOfScc) {
    const DiffReport report = diff("{}\ns_cselect_b32 s7, 1, 2", "s_or_b32 s6, s6, 1", "s_mov_b32 s6, 1");
    ASSERT_TRUE(report.divergence);
    EXPECT_EQ(report.divergence->pc, bodyPc);
    EXPECT_EQ(report.divergence->results.at(0).place, "scc");
}

TEST_F(Differ, BlamesABranchThatNeverEndsItsLoop) {
    const DiffReport report = diff("again: s_cmp_eq_u32 0, 1\n{} again", "s_cbranch_scc1", "s_cbranch_scc0");
    ASSERT_TRUE(report.jitFault && report.divergence);
    EXPECT_EQ(report.jitFault->kind, FaultKind::Cancelled);
    EXPECT_EQ(report.divergence->pc, bodyPc + 4);
    EXPECT_EQ(report.divergence->results.at(0).place, "next pc");
}

TEST_F(Differ, NamesTheInstructionOnWhichOneEngineFaults) {
    constexpr std::string_view body = "global_load_b32 v4, v2, s[4:5] offset:{}\ns_nop 0";
    for (const auto& [right, wrong] : {std::pair("0", "4"), std::pair("4", "0")}) {
        const DiffReport report = diff(body, right, wrong);
        EXPECT_NE(report.interpreterFault.has_value(), report.jitFault.has_value());
        ASSERT_TRUE(report.divergence);
        EXPECT_EQ(report.divergence->pc, bodyPc);
        EXPECT_THAT(report.divergence->workgroup, ElementsAre(groupCount - 1, 0, 0));
        EXPECT_EQ(report.divergence->wave, 1);
    }
}

TEST_F(Differ, EndlessLoopsAgreeUnderARoundLimit) {
    maxRounds = 3;
    const DiffReport report = diff("again: {}\ns_branch again", "s_nop 0", "s_nop 0");
    EXPECT_TRUE(report.agrees());
    EXPECT_EQ(report.jitFault.value().kind, FaultKind::Cancelled);
}

TEST_F(Differ, NamesThePassWithWhichTheBugAppears) {
    u32 number = 0;
    for (const IrPass& pass : irPipeline()) {
        number += pass.isOptional ? 1 : 0;
        if (pass.name == "drop-blends") break;
    }
    hasBug = [&](const JitOptions& options) { return options.passLimit.value_or(number) >= number; };
    const DiffReport report = diff(addAndStore, "v_add_f32 v4, 1.0, v3", "v_add_f32 v4, 2.0, v3");
    EXPECT_EQ(report.stage.value().name, "drop-blends");
    EXPECT_EQ(report.divergence.value().pc, bodyPc + 4);
}

TEST_F(Differ, TellsTranslationFromTheBackend) {
    EXPECT_EQ(diff(addAndStore, "v_add_f32 v4, 1.0, v3", "v_add_f32 v4, 2.0, v3").stage.value().name, "translation");
    isMistranslated = false;
    EXPECT_EQ(diff(addAndStore, "v_add_f32 v4, 1.0, v3", "v_add_f32 v4, 2.0, v3").stage.value().name, "backend");
}

TEST_F(Differ, BlamesGuardsWhenCarefulCodeIsRight) {
    isMistranslated = false;
    hasBug = [](const JitOptions& options) { return !options.carefulOnly; };
    EXPECT_EQ(diff(addAndStore, "v_add_f32 v4, 1.0, v3", "v_add_f32 v4, 2.0, v3").stage.value().name, "place-guards");
}

TEST_F(Differ, ReportsARangeWhenWatchingHidesTheBug) {
    constexpr u64 padding = 500, culprit = bodyPc + 4 * padding;
    hasBug = [=](const JitOptions& options) { return !options.watch || !options.watch->points.contains(culprit); };
    const DiffReport report = diff(".rept 500\nv_add_nc_u32 v3, v1, v3\n.endr\n{}\nv_not_b32 v5, v4\n"
                                   "global_store_b32 v2, v5, s[4:5]",
                                   "v_add_nc_u32 v4, 1, v3", "v_add_nc_u32 v4, 2, v3");
    EXPECT_THAT(report.suspects, ElementsAre(culprit));
    EXPECT_EQ(report.divergence.value().pc, culprit + 4);
    EXPECT_LT(report.compilations, 25);
    EXPECT_THAT(text, HasSubstr("watching this instruction hides the bug"));
}

} // namespace
} // namespace wavelift
