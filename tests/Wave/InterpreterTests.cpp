// What the interpreter offers besides results: its observer, and waves at rest.
#include "Harness.hpp"
#include "WaveInterpreter/Interpreter.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace wavelift::wave::test {
namespace {

TEST(WaveObserver, SeesInstructionsAccessesAndTurns) {
    const Program program = programOf("mov r1, sr_lane_id\n"
                                      "icmp_eq p1, r1, r0\n"
                                      "if p0\nnop\nelse\n@!p1 local_store_u16 r1, r1\nendif\n"
                                      "barrier",
                                      Encoding::Narrow);
    std::vector<std::string> seen;
    Observer observer;
    observer.before = [&](const Workgroup&, u32, const Instruction& instruction, const State& state) {
        seen.push_back(fmt::format("{} {} {}", state.pc, instruction.info().mnemonic, state.active));
    };
    observer.onAccess = [&](const Workgroup&, u32, const MemoryAccess& access) {
        EXPECT_TRUE(access.space == MemorySpace::Lds && access.kind == AccessKind::Store);
        seen.push_back(fmt::format("{} bytes in {}, up to {}", access.bytes, access.lanes, access.addresses[2]));
    };
    observer.onWave = [&](const Workgroup&, u32, WaveEvent event, const State&) {
        seen.emplace_back(std::array{"start", "pause", "resume", "end"}[static_cast<u8>(event)]);
    };
    const KernelDispatch dispatch(program, {.globalSize = {3, 1, 1}, .groupSize = {3, 1, 1}});
    EXPECT_FALSE(runDispatch(Memory().space, *createInterpreter(program, {}, observer), dispatch.get()));
    EXPECT_THAT(seen, testing::ElementsAre("start", "0 mov 7", "4 icmp_eq 7", "8 if 7", "16 else 0",
                                           "20 local_store_u16 7", "2 bytes in 6, up to 2", "24 endif 7",
                                           "28 barrier 7", "pause", "resume", "32 halt 7", "end"));
}

TEST(WaveInterpreter, OffersARestingWaveOnlyOutsideCalls) {
    const Program program = programOf("mov r1, sr_lane_id\n"
                                      "icmp_eq p1, r1, r0\n"
                                      "if p1\nbarrier\ncall f\nendif\nhalt\nf: barrier\nreturn",
                                      Encoding::Narrow);
    const KernelDispatch dispatch(program, {.globalSize = {3, 1, 1}, .groupSize = {3, 1, 1}});
    const AddressSpace space;
    const WorkgroupMemory memory(space, {});
    Workgroup group{.waveCount = 1, .memory = &memory};
    const auto engine = createInterpreter(program);
    const auto runner = engine->createInterpreterRunner(dispatch.get(), group);
    runner->start();
    runner->runRound();

    const std::optional<RestingWave> rest = runner->restOf(0);
    ASSERT_TRUE(rest);
    const State state = *static_cast<const State*>(rest->state);
    EXPECT_EQ(rest->place.pc, 16);
    EXPECT_EQ(state.active, 1);
    EXPECT_EQ(state.levels[0].waiting, 6);
    EXPECT_EQ(state.rows[1][2], 2);

    group.waves[0].status = WaveStatus::Ready;
    runner->runRound();
    EXPECT_EQ(group.waves[0].status, WaveStatus::Barrier);
    EXPECT_FALSE(runner->restOf(0));
}

} // namespace
} // namespace wavelift::wave::test
