// The order of turns within a workgroup, and its barrier.
#include "ScriptedEngine.hpp"

namespace wavelift {
namespace {

/// Runs waves whose turns end as their letters say: Barrier, Yield, Signal, Wait or Fault. After the last, they end.
/// The log has each turn as its wave's number and its letter, or '.' at the end, and '!' after a first signal.
struct Play {
    explicit Play(const std::vector<std::string>& waves, u32 groups = 1) {
        using enum WaveStatus;
        fault = runScript(rowOf(groups, waves.size()), [&](Workgroup& group, u32 wave, u32 turn) {
            const char letter = turn < waves[wave].size() ? waves[wave][turn] : '.';
            const bool wasFirst = turn > 0 && waves[wave][turn - 1] == 'S' && group.waves[wave].result == 1;
            log += (log.empty() ? "" : " ") + std::to_string(wave) + (wasFirst ? "!" : "") + letter;
            if (letter == 'F') group.fault = {.kind = FaultKind::Store, .pc = 8, .lane = 5, .address = 64, .size = 4};
            return std::array{Barrier, Yielded, Signal, Wait, Faulted, Done}[std::string_view("BYSWF.").find(letter)];
        });
    }

    std::string log;
    std::optional<Fault> fault;
};

std::string turnsOf(const std::vector<std::string>& waves, u32 groups = 1) {
    const Play play(waves, groups);
    EXPECT_EQ(play.fault, std::nullopt);
    return play.log;
}

Fault deadlockOf(u32 wave, u32 turn) {
    return {.kind = FaultKind::Deadlock,
            .pc = ScriptedEngine::pcOf(turn),
            .wave = wave,
            .lane = ScriptedEngine::laneOf(wave)};
}

TEST(Turns, GoInRoundsInAscendingOrder) {
    EXPECT_EQ(turnsOf({"", "", ""}), "0. 1. 2.");
    EXPECT_EQ(turnsOf({"YY", "", "Y"}), "0Y 1. 2Y 0Y 2. 0.");
}

TEST(Turns, EndAtTheFirstFault) {
    const Play play({"YY", "YF", "YF"});
    EXPECT_EQ(play.log, "0Y 1Y 2Y 0Y 1F");
    EXPECT_EQ(play.fault, (Fault{.kind = FaultKind::Store, .pc = 8, .wave = 1, .lane = 5, .address = 64, .size = 4}));
}

TEST(Barrier, HoldsWavesUntilAllArrive) {
    EXPECT_EQ(turnsOf({"BB", "BB"}), "0B 1B 0B 1B 0. 1.");
    EXPECT_EQ(turnsOf({"BB", "YYBB"}), "0B 1Y 1Y 1B 0B 1B 0. 1.");
    EXPECT_EQ(turnsOf({"YBB", "BYB"}), "0Y 1B 0B 0B 1Y 1B 0. 1.");
}

TEST(Barrier, DoesNotCountEndedWaves) {
    EXPECT_EQ(turnsOf({"", "BB", "B"}), "0. 1B 2B 1B 2. 1.");
    EXPECT_EQ(turnsOf({"B", "YY"}), "0B 1Y 1Y 1. 0.");
}

TEST(Barrier, HoldsTheLargestWorkgroup) {
    u32 arrived = 0;
    const Dispatch dispatch{.globalSize = {1024, 1, 1}, .groupSize = {1024, 1, 1}, .laneCount = 8};
    const auto fault = runScript(dispatch, [&](Workgroup&, u32 wave, u32 turn) {
        if (turn < wave) return WaveStatus::Yielded;
        if (turn > wave) {
            EXPECT_EQ(arrived, 128);
            return WaveStatus::Done;
        }
        ++arrived;
        return WaveStatus::Barrier;
    });
    EXPECT_EQ(fault, std::nullopt);
    EXPECT_EQ(arrived, 128);
}

TEST(SplitBarrier, ASignalGoesOnAndAWaitHolds) {
    EXPECT_EQ(turnsOf({"SYW", "YYYYSW"}), "0S 1Y 0!Y 1Y 0W 1Y 1Y 1S 0. 1W 1.");
}

TEST(SplitBarrier, OnlyTheFirstSignalOfEachPhaseIsFirst) {
    EXPECT_EQ(turnsOf({"SWYSW", "SWSW"}), "0S 1S 0!W 1W 0Y 1S 0S 1!W 0W 1. 0.");
}

TEST(SplitBarrier, ASecondSignalDoesNotStandForAnotherWave) {
    EXPECT_EQ(turnsOf({"SSW", "YYYYS"}), "0S 1Y 0!S 1Y 0W 1Y 1Y 1S 0. 1.");
}

TEST(SplitBarrier, MeetsPlainBarriersAndEndedWaves) {
    EXPECT_EQ(turnsOf({"B", "YSW"}), "0B 1Y 1S 0. 1W 1.");
    EXPECT_EQ(turnsOf({"SW", "YY"}), "0S 1Y 0!W 1Y 1. 0.");
}

TEST(SplitBarrier, APlainBarrierIgnoresAnEarlierCompletion) {
    EXPECT_EQ(turnsOf({"SB", "SYYB"}), "0S 1S 0!B 1Y 1Y 1B 0. 1.");
}

TEST(SplitBarrier, StartsAfreshInEachWorkgroup) { EXPECT_EQ(turnsOf({"S", "S"}, 2), "0S 1S 0!. 1. 0S 1S 0!. 1."); }

TEST(Deadlock, NamesTheFirstWaveThatWaitsWithoutHavingSignalled) {
    EXPECT_EQ(Play({"W", ""}).fault, deadlockOf(0, 0));
    EXPECT_EQ(Play({"", "B", "YW", "W"}).fault, deadlockOf(2, 1));
    EXPECT_EQ(Play({"SW", "W"}).fault, deadlockOf(1, 0));
}

TEST(Deadlock, ALoneWaveNeverWaits) { EXPECT_EQ(turnsOf({"WW"}), "0W 0W 0."); }

TEST(Deadlock, OneCompletionServesOneWait) { EXPECT_EQ(Play({"SWW", "SWW"}).fault, deadlockOf(0, 2)); }

TEST(Deadlock, EveryShortScriptEndsOrIsReported) {
    std::vector<std::string> scripts{""};
    for (size_t index = 0; scripts[index].size() < 3; ++index)
        for (const char letter : {'B', 'Y', 'S', 'W'}) scripts.push_back(scripts[index] + letter);
    for (const std::string& first : scripts) {
        for (const std::string& second : scripts) {
            const std::vector waves{first, second};
            const Play play(waves);
            if (play.fault) {
                ASSERT_EQ(play.fault->kind, FaultKind::Deadlock) << play.log;
                ASSERT_EQ(waves.at(play.fault->wave).at((play.fault->pc - ScriptedEngine::pcOf(0)) / 4), 'W');
            } else {
                ASSERT_EQ(std::ranges::count(play.log, '.'), 2) << play.log;
            }
        }
    }
}

} // namespace
} // namespace wavelift
