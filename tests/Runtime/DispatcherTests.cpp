// Workgroups over threads: what each starts with, and how a dispatch stops.
#include "Fails.hpp"
#include "ScriptedEngine.hpp"

#include <cfenv>
#include <thread>

namespace wavelift {
namespace {

using enum WaveStatus;
using testing::Each;
using testing::ElementsAre;

constexpr u32 threadCounts[] = {1, 2, 3, 8};

WaveStatus spin(Workgroup& /*group*/, u32 /*wave*/, u32 /*turn*/) { return Yielded; }

WaveStatus trap(Workgroup& group) {
    group.fault = {.kind = FaultKind::Trap, .address = group.id[0]};
    return Faulted;
}

/// The id, size and wave count of each workgroup that ends.
std::vector<std::string> groupsOf(const Dispatch& dispatch, DispatchOptions options = {}) {
    std::vector<std::string> seen;
    options.onWorkgroupEnd = [&](const Workgroup& group) {
        seen.push_back(fmt::format("{}{}{} {}x{}x{} {}", group.id[0], group.id[1], group.id[2], group.size[0],
                                   group.size[1], group.size[2], group.waveCount));
    };
    EXPECT_EQ(runScript(dispatch, [](Workgroup&, u32, u32) { return Done; }, options), std::nullopt);
    return seen;
}

TEST(Grid, RunsInOrderWithSmallerWorkgroupsAtItsEdges) {
    const Dispatch dispatch{.globalSize = {19, 5, 3}, .groupSize = {16, 4, 2}};
    EXPECT_THAT(groupsOf(dispatch), ElementsAre("000 16x4x2 4", "100 3x4x2 1", "010 16x1x2 1", "110 3x1x2 1",
                                                "001 16x4x1 2", "101 3x4x1 1", "011 16x1x1 1", "111 3x1x1 1"));
    EXPECT_THAT(groupsOf(dispatch, {.firstGroup = 3, .endGroup = 5}), ElementsAre("110 3x1x2 1", "001 16x4x1 2"));
    EXPECT_THAT(groupsOf({.globalSize = {4, 0, 1}}), ElementsAre());
}

TEST(Grid, RunsEachWorkgroupOnce) {
    for (const u32 threads : {0, 1, 3, 8}) {
        std::vector<std::atomic<int>> runs(size_t{37} * 11 * 5);
        const auto count = [&](Workgroup& group, u32, u32) {
            ++runs.at((group.id[2] * 11 + group.id[1]) * 37 + group.id[0]);
            return Done;
        };
        EXPECT_EQ(runScript({.globalSize = {37, 11, 5}}, count, {.threads = threads}), std::nullopt);
        EXPECT_THAT(std::vector<int>(runs.begin(), runs.end()), Each(1));
    }
}

TEST(Grid, AWorkgroupMayWaitForTheOneBefore) {
    for (const u32 threads : threadCounts) {
        std::atomic<u32> ended = 0;
        const auto chain = [&](Workgroup& group, u32, u32) {
            if (ended != group.id[0]) return std::this_thread::yield(), Yielded;
            ++ended;
            return Done;
        };
        EXPECT_EQ(runScript(rowOf(40), chain, {.threads = threads}), std::nullopt);
        EXPECT_EQ(ended, 40);
    }
}

TEST(Grid, PastALimitIsRefused) {
    const auto run = [](const Dispatch& dispatch, u32 threads = 1) {
        return
            [=] { runScript(dispatch, [](Workgroup& group, u32, u32) { return trap(group); }, {.threads = threads}); };
    };
    EXPECT_THAT(run({.groupSize = {1, 0, 1}}), fails(ErrorCode::BadInput, "is empty"));
    EXPECT_THAT(run({.groupSize = {1025, 1, 1}}), fails(ErrorCode::OverLimit, "1024 work-items"));
    EXPECT_THAT(run({.groupSize = {1 << 22, 1 << 21, 1 << 21}}), fails(ErrorCode::OverLimit, "1024 work-items"));
    EXPECT_THAT(run({.globalSize = {~0U, ~0U, 2}}), fails(ErrorCode::OverLimit, "workgroups"));
    EXPECT_THAT(run({.ldsBytes = Dispatch::maxLdsBytes + 1}), fails(ErrorCode::OverLimit, "LDS"));
    EXPECT_THAT(run({.scratchBytesPerLane = Dispatch::maxScratchBytesPerLane + 1}),
                fails(ErrorCode::OverLimit, "scratch"));
    EXPECT_THAT(run({}, DispatchOptions::maxThreads + 1), fails(ErrorCode::OverLimit, "threads"));
}

TEST(Faults, TheEarliestWorkgroupWinsThoughALaterOneFaultsFirst) {
    for (const u32 threads : threadCounts) {
        std::atomic<bool> laterFaulted = threads == 1;
        std::atomic<u32> ended = 0;
        const auto script = [&](Workgroup& group, u32, u32) {
            if (group.id[0] >= 150) laterFaulted = true;
            if (group.id[0] == 5 && !laterFaulted) return std::this_thread::yield(), Yielded;
            return group.id[0] == 5 || group.id[0] >= 150 ? trap(group) : Done;
        };
        const auto countEarlier = [&](const Workgroup& group) { ended += group.id[0] <= 5 ? 1 : 0; };
        EXPECT_EQ(runScript(rowOf(200), script, {.threads = threads, .onWorkgroupEnd = countEarlier}),
                  (Fault{.kind = FaultKind::Trap, .workgroup = {5, 0, 0}, .address = 5}));
        EXPECT_EQ(ended, 5);
    }
}

TEST(Faults, StopLaterWorkgroupsThatSpin) {
    for (const u32 threads : threadCounts) {
        std::atomic<bool> isSpinning = threads == 1;
        const auto script = [&](Workgroup& group, u32, u32) {
            if (group.id[0] != 0) isSpinning = true;
            std::this_thread::yield();
            return group.id[0] == 0 && isSpinning ? trap(group) : Yielded;
        };
        EXPECT_EQ(runScript(rowOf(16), script, {.threads = threads}), Fault{.kind = FaultKind::Trap});
    }
}

TEST(Faults, AnEnginesErrorReachesTheCaller) {
    for (const u32 threads : threadCounts) {
        const auto script = [](Workgroup& group, u32, u32) {
            if (group.id[0] == 9) fail(ErrorCode::Unsupported, "scripted");
            return group.id[0] < 9 ? Done : Yielded;
        };
        EXPECT_THAT([&] { runScript(rowOf(16), script, {.threads = threads}); },
                    fails(ErrorCode::Unsupported, "scripted"));
    }
}

TEST(Cancelling, StopsAWaveWhereItYields) {
    std::atomic<bool> cancel = false;
    const auto script = [&](Workgroup&, u32 wave, u32 turn) {
        cancel = turn == 3;
        return wave == 0 ? Barrier : Yielded;
    };
    EXPECT_EQ(runScript(rowOf(4, 2), script, {.cancel = &cancel}), (Fault{.kind = FaultKind::Cancelled,
                                                                          .pc = ScriptedEngine::pcOf(3),
                                                                          .wave = 1,
                                                                          .lane = ScriptedEngine::laneOf(1)}));
}

TEST(Cancelling, StopsBetweenWorkgroupsThatNeverYield) {
    std::atomic<bool> cancel = false;
    Dispatch dispatch = rowOf(100);
    dispatch.entryPc = 0x40;
    const auto script = [&](Workgroup& group, u32, u32) {
        cancel = group.id[0] == 2;
        return Done;
    };
    EXPECT_EQ(runScript(dispatch, script, {.cancel = &cancel}),
              (Fault{.kind = FaultKind::Cancelled, .pc = 0x40, .workgroup = {3, 0, 0}}));
}

TEST(Cancelling, StopsEveryThread) {
    for (const u32 threads : threadCounts) {
        std::atomic<bool> cancel = false;
        std::atomic<u32> spinning = 0;
        const auto script = [&](Workgroup&, u32, u32 turn) {
            if (turn == 0 && ++spinning == threads) cancel = true;
            std::this_thread::yield();
            return Yielded;
        };
        const Fault fault = runScript(rowOf(16), script, {.threads = threads, .cancel = &cancel}).value();
        EXPECT_EQ(fault.kind, FaultKind::Cancelled);
        EXPECT_EQ(fault.workgroup, Dim3{});
    }
}

TEST(Cancelling, ATimeoutEndsAnEndlessKernel) {
    for (const u32 threads : threadCounts)
        EXPECT_EQ(runScript(rowOf(16), spin, {.threads = threads, .timeout = std::chrono::milliseconds(1)})->kind,
                  FaultKind::TimedOut);
}

TEST(Windows, LdsAndScratchStartAtZeroInEachWorkgroup) {
    Dispatch dispatch = rowOf(6, 2);
    dispatch.globalSize[0] -= 40;
    dispatch.ldsBytes = 100;
    dispatch.scratchBytesPerLane = 12;
    constexpr u32 scratchBytes = 2 * 32 * 12;
    const auto script = [](Workgroup& group, u32 wave, u32) {
        if (wave != 0) return Done;
        EXPECT_THAT(std::vector(group.lds - Workgroup::ldsMargin, group.lds + 100 + Workgroup::ldsMargin), Each(0));
        EXPECT_THAT(std::vector(group.scratch, group.scratch + scratchBytes), Each(0));
        EXPECT_EQ(group.memory->pointer(ldsWindow, 100, Access::Write), group.lds);
        EXPECT_EQ(group.memory->pointer(scratchWindow, scratchBytes, Access::Write), group.scratch);
        EXPECT_EQ(group.memory->find(ldsWindow + 100), nullptr);
        EXPECT_EQ(group.memory->find(scratchWindow + scratchBytes), nullptr);
        std::fill_n(group.lds, 100, 0xff);
        std::fill_n(group.scratch, scratchBytes, 0xff);
        return Done;
    };
    for (const u32 threads : threadCounts) EXPECT_EQ(runScript(dispatch, script, {.threads = threads}), std::nullopt);
}

TEST(Windows, TheSharedOneLastsForADispatchAndConstantsAreReadOnly) {
    const std::array<u8, 4> constants{1, 2, 3, 4};
    Dispatch dispatch = rowOf(3);
    dispatch.constants = constants;
    std::vector<u8> counts;
    const auto script = [&](Workgroup& group, u32, u32) {
        counts.push_back((*group.memory->pointer(sharedWindow + sharedWindowBytes - 1, 1, Access::Write))++);
        EXPECT_EQ(group.memory->pointer(constantsWindow, 4, Access::Read), constants.data());
        EXPECT_EQ(group.memory->pointer(constantsWindow, 4, Access::Write), nullptr);
        return Done;
    };
    runScript(dispatch, script);
    runScript(dispatch, script);
    EXPECT_THAT(counts, ElementsAre(0, 1, 2, 0, 1, 2));
}

TEST(Windows, TheSharedOneStartsAtZeroWithMoreKernelsThanAreKept) {
    const AddressSpace space;
    u32 sum = 0;
    std::vector<ScriptedEngine> engines(300, ScriptedEngine([&](Workgroup& group, u32, u32) {
                                            sum += ++*group.memory->pointer(sharedWindow, 1, Access::Write);
                                            return Done;
                                        }));
    Dispatcher dispatcher(space);
    for (u32 round = 0; round < 2; ++round)
        for (ScriptedEngine& engine : engines) EXPECT_EQ(dispatcher.run(engine, rowOf(1), {}, &engine), std::nullopt);
    EXPECT_EQ(sum, 2 * engines.size());
}

TEST(FloatState, IsTheDefaultForEnginesAndRestoredForTheCaller) {
    for (const u32 threads : threadCounts) {
        for (const bool throws : {false, true}) {
            const auto script = [&](Workgroup&, u32, u32) {
                EXPECT_EQ(std::fegetround(), FE_TONEAREST);
                std::feraiseexcept(FE_INVALID);
                if (!throws) return Done;
                std::fesetround(FE_DOWNWARD);
                fail(ErrorCode::Unsupported, "scripted");
            };
            const auto run = [&] { runScript(rowOf(64), script, {.threads = threads}); };
            std::feclearexcept(FE_ALL_EXCEPT);
            std::fesetround(FE_UPWARD);
            if (throws)
                EXPECT_THROW(run(), Error);
            else
                run();
            EXPECT_EQ(std::fegetround(), FE_UPWARD);
            EXPECT_EQ(std::fetestexcept(FE_INVALID), 0);
            std::fesetround(FE_TONEAREST);
        }
    }
}

} // namespace
} // namespace wavelift
