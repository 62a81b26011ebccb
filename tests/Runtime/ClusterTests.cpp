// The order of workgroups in clusters, and the shapes that are refused. The figures are from AMD's rocjitsu tests.
#include "Fails.hpp"
#include "Runtime/BarrierRequest.hpp"
#include "ScriptedEngine.hpp"

namespace wavelift {
namespace {

using testing::ElementsAre;

Dispatch gridOf(Dim3 groups, Dim3 cluster) { return {.globalSize = groups, .clusterSize = cluster}; }

/// Flat workgroup ids, in the order that they end.
std::vector<u32> orderOf(const Dispatch& dispatch, DispatchOptions options = {}) {
    const u32 width = dispatch.globalSize[0], height = dispatch.globalSize[1];
    std::vector<u32> order;
    options.onWorkgroupEnd = [&](const Workgroup& group) {
        EXPECT_EQ(group.rank, order.size() % dispatch.groupsPerCluster());
        order.push_back(group.id[0] + width * (group.id[1] + height * group.id[2]));
    };
    EXPECT_EQ(runScript(dispatch, [](Workgroup&, u32, u32) { return WaveStatus::Done; }, options), std::nullopt);
    return order;
}

/// One wave in each workgroup of a cluster: Yield, Signal or Wait for the cluster, or pass a plain Barrier.
struct Play {
    explicit Play(std::vector<std::string> scripts) {
        const u32 count = scripts.size();
        fault = runScript(gridOf({count, 1, 1}, {count, 1, 1}), [&](Workgroup& group, u32, u32 turn) {
            const char action = turn < scripts[group.rank].size() ? scripts[group.rank][turn] : '.';
            log += fmt::format("{}{} ", group.rank, action);
            group.waves[0].messageCode = static_cast<u32>(action == 'S' ? BarrierOp::Signal : BarrierOp::Wait);
            group.waves[0].messagePayload = static_cast<u8>(BarrierRequest::cluster);
            if (action == 'S' || action == 'W') return WaveStatus::Request;
            return action == 'Y' ? WaveStatus::Yielded : (action == 'B' ? WaveStatus::Barrier : WaveStatus::Done);
        });
    }

    std::string log;
    std::optional<Fault> fault;
};

TEST(Clusters, RanksAndClustersGoInXThenYThenZ) {
    const std::vector<u32> order = orderOf(gridOf({4, 4, 4}, {2, 2, 2}));
    ASSERT_EQ(order.size(), 64);
    EXPECT_THAT(std::span(order).first(8), ElementsAre(0, 1, 4, 5, 16, 17, 20, 21));
    EXPECT_THAT((std::array{order[8], order[16], order[32], order[56], order[63]}), ElementsAre(2, 8, 32, 42, 63));
}

TEST(Clusters, ARangeCannotSplitOne) {
    EXPECT_THAT(orderOf(gridOf({8, 1, 1}, {2, 1, 1}), {.firstGroup = 1, .endGroup = 3}), ElementsAre(2, 3, 4, 5));
}

TEST(Clusters, ImpossibleShapesAreRefused) {
    const auto run = [](const Dispatch& dispatch) { return [=] { orderOf(dispatch); }; };
    EXPECT_THAT(run(gridOf({17, 1, 1}, {17, 1, 1})), fails(ErrorCode::OverLimit, "limit of 16 workgroups"));
    EXPECT_THAT(run(gridOf({1, 1, 1}, {1 << 16, 1 << 16, 1})), fails(ErrorCode::OverLimit, "limit of 16 workgroups"));
    EXPECT_THAT(run(gridOf({2, 2, 1}, {2, 0, 1})), fails(ErrorCode::BadInput, "is empty"));
    EXPECT_THAT(run(gridOf({3, 2, 1}, {2, 1, 1})), fails(ErrorCode::BadInput, "not made of whole clusters"));
    EXPECT_THAT(run({.globalSize = {63, 1, 1}, .groupSize = {32, 1, 1}, .clusterSize = {2, 1, 1}}),
                fails(ErrorCode::BadInput, "not made of whole clusters"));
}

TEST(Clusters, AWorkgroupRunsUntilItYieldsOrWaits) {
    EXPECT_EQ(Play({"BBYB", "SW"}).log, "0B 0B 0Y 1S 1W 0B 0. 1. ");
    EXPECT_EQ(Play({"SWSW", "SWSW"}).log, "0S 0W 1S 1W 1S 1W 0S 0W 0. 1. ");
}

TEST(Clusters, ADeadlockNamesAWorkgroupThatHasNotSignalled) {
    const auto fault = Play({"SW", "SSW", "YW"}).fault;
    EXPECT_EQ(fault, (Fault{.kind = FaultKind::Deadlock, .pc = ScriptedEngine::pcOf(1), .workgroup = {2, 0, 0}}));
}

TEST(Clusters, KeepTheirLdsUntilTheLastWorkgroupEndsAndStartAtZero) {
    Dispatch dispatch = gridOf({8, 1, 1}, {4, 1, 1});
    dispatch.ldsBytes = 64;
    const auto script = [](Workgroup& group, u32, u32 turn) {
        EXPECT_EQ(group.lds[0], turn == 0 ? 0 : group.id[0] + 1);
        group.lds[0] = group.id[0] + 1;
        return turn < group.rank ? WaveStatus::Yielded : WaveStatus::Done;
    };
    const auto check = [](const Workgroup& group) { EXPECT_EQ(group.lds[0], group.id[0] + 1); };
    EXPECT_EQ(runScript(dispatch, script, {.onWorkgroupEnd = check}), std::nullopt);
}

} // namespace
} // namespace wavelift
