// What only the interpreter does, and what takes more than one wave. Single instructions are in tests/Instructions.
#include "Api/Module.hpp"
#include "Interpreter/Interpreter.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "RdnaDecoder/RdnaTable.hpp"

#include <gmock/gmock.h>

#include <random>

namespace wavelift {
namespace {

using testing::ElementsAre;

class InterpreterTest : public testing::Test {
protected:
    /// Waves start with their index in s0.
    RdnaProgram assemble(std::string_view target, std::string_view text) {
        module.emplace(Module::assemble(context, text, targetNamed(target)));
        RdnaProgram program = module->kernel(0).program();
        program.entryTerms = {{.source = RdnaEntrySource::WaveIndex}};
        return program;
    }

    std::optional<Fault> run(Engine& engine, u32 waves = 1, u32 groups = 1, u32 laneCount = 32) const {
        const Dispatch dispatch{.globalSize = {laneCount * waves * groups, 1, 1},
                                .groupSize = {laneCount * waves, 1, 1},
                                .laneCount = laneCount,
                                .ldsBytes = 256,
                                .scratchBytesPerLane = 64};
        return runDispatch(context.space, engine, dispatch, {.timeout = std::chrono::seconds(20)});
    }

    /// The s1 of each wave, in the order they end.
    std::vector<u32> finalValues(const RdnaProgram& program, u32 waves, u32 groups = 1) const {
        std::vector<u32> values;
        const auto record = [&](const Workgroup&, u32, const RdnaInstruction& inst, const RdnaWaveState& state) {
            if (inst.opcode == RdnaOpcode::S_ENDPGM) values.push_back(state.scalars[1]);
        };
        EXPECT_EQ(run(*createInterpreter(program, {}, {.before = record}), waves, groups), std::nullopt);
        return values;
    }

    Context context;
    std::optional<Module> module;
};

TEST_F(InterpreterTest, ObserverSeesEachInstructionBeforeAndAfter) {
    const RdnaProgram program = assemble("gfx1100", "s_mov_b32 s1, 7\n s_nop 0\n s_branch end\n s_trap 2\n end:");
    using Sight = std::tuple<u64, u64, u32>; // the instruction's pc, the wave's pc, s1
    std::vector<Sight> sights;
    const auto record = [&](const Workgroup&, u32, const RdnaInstruction& inst, const RdnaWaveState& state) {
        sights.emplace_back(inst.pc - program.entryPc, state.pc - program.entryPc, state.scalars[1]);
    };
    EXPECT_EQ(run(*createInterpreter(program, {}, {record, record})), std::nullopt);
    EXPECT_THAT(sights, ElementsAre(Sight{0, 0, 0}, Sight{0, 4, 7}, Sight{4, 4, 7}, Sight{4, 8, 7}, Sight{8, 8, 7},
                                    Sight{8, 16, 7}, Sight{16, 16, 7}, Sight{16, 16, 7}));
}

TEST_F(InterpreterTest, NoWaveSeesTheRegistersOfAnEarlierOne) {
    const RdnaProgram program = assemble("gfx1030", R"(
        s_mov_b32 m0, 200
        v_movrels_b32 v1, v0
        v_or3_b32 v1, v1, v2, v9
        v_readfirstlane_b32 s1, v1
        v_movreld_b32 v0, 1
        v_mov_b32 v2, 2
        v_mov_b32 v8, 4
        v_swap_b32 v8, v9)");
    EXPECT_THAT(finalValues(program, 2, 2), ElementsAre(0, 0, 0, 0));
}

TEST_F(InterpreterTest, SplitBarrierHoldsEveryWaveAndNamesTheFirst) {
    const RdnaProgram program = assemble("gfx1200", R"(
        v_mov_b32 v1, 1
        ds_add_u32 v0, v1
        s_barrier_signal_isfirst -1
        s_cselect_b32 s2, 1000, 0
        s_barrier_wait -1
        ds_load_b32 v2, v0
        s_barrier_signal -1
        s_barrier_wait -1
        ds_store_b32 v0, v0
        v_readfirstlane_b32 s1, v2
        s_add_co_u32 s1, s1, s2)");
    EXPECT_THAT(finalValues(program, 3), ElementsAre(1096, 96, 96));
}

TEST_F(InterpreterTest, GlobalWaveSyncBarrierHoldsEveryWave) {
    const RdnaProgram program = assemble("gfx1030", R"(
        v_mov_b32 v3, 2
        s_cmp_lg_u32 s0, 0
        s_cbranch_scc1 ready
        ds_gws_init v3 gds
    ready:
        v_mov_b32 v1, 1
        ds_add_u32 v0, v1
        ds_gws_barrier v3 gds
        ds_read_b32 v2, v0
        v_readfirstlane_b32 s1, v2)");
    EXPECT_THAT(finalValues(program, 3), ElementsAre(96, 96, 96));
}

TEST_F(InterpreterTest, SemaphoreWaitsForALaterWave) {
    const RdnaProgram program = assemble("gfx1030", R"(
        s_mov_b32 s1, s0
        s_cmp_lg_u32 s0, 0
        s_cbranch_scc1 give
        ds_gws_sema_p gds
        s_endpgm
    give:
        ds_gws_sema_v gds)");
    EXPECT_THAT(finalValues(program, 2), ElementsAre(1, 0));
}

TEST_F(InterpreterTest, DecodesOnlyWhatRuns) {
    RdnaProgram program = assemble("gfx1100", "s_mov_b32 s1, 5");
    // Untouched pages of this cost nothing, and a table over them would.
    const HostBuffer mapping(u64{1} << 32);
    const u64 start = mapping.size() - alignUp(program.code.size(), 4);
    std::ranges::copy(program.code, mapping.data() + start);
    program.code = {mapping.data(), mapping.size()};
    program.entryPc += start;
    EXPECT_THAT(finalValues(program, 1), ElementsAre(5));
}

TEST_F(InterpreterTest, FallingOffTheCodeNamesTheLastInstruction) {
    RdnaProgram program = assemble("gfx1100", "s_mov_b32 s1, 5\n s_nop 0\n s_nop 0");
    program.code = program.code.subspan(program.entryPc, 12);
    program.entryPc = 0;
    EXPECT_EQ(run(*createInterpreter(program)), (Fault{.kind = FaultKind::BadJump, .pc = 8, .address = 12}));
}

TEST(InterpreterCoverage, LacksNoInstruction) {
    for (const RdnaTarget& target : allTargets())
        for (const RdnaRow* row : rowsOf(target))
            EXPECT_TRUE(interpreterImplements(target, row->opcode)) << row->mnemonic() << " on " << target.name;
}

/// Most useful under the sanitizers. The instruction is the whole program, so the wave always ends in a fault.
TEST_F(InterpreterTest, RandomInstructionsStayInsideTheirWave) {
    std::mt19937 random(GTEST_FLAG_GET(random_seed));
    const auto scramble = [&](const Workgroup&, u32, RdnaWaveState& state) {
        for (u32& scalar : state.scalars) scalar = random() >> (random() % 32);
        for (u32 index = 0; index < 8; ++index)
            for (u32& lane : state.vectors[index]) lane = random() >> (random() % 32);
        state.mode = random();
    };
    for (const std::string_view name : {"gfx1013", "gfx1100", "gfx1150", "gfx1200"}) {
        const RdnaTarget target = targetNamed(name);
        for (const RdnaRow* row : rowsOf(target)) {
            const std::string_view mnemonic = row->mnemonic();
            if (row->encoding == RdnaEncoding::Vopd || mnemonic.starts_with("ds_gws") ||
                mnemonic.starts_with("s_endpgm"))
                continue;
            for (const u32 waveSize : {32U, 64U}) {
                RdnaFieldValues fields;
                for (u32& field : fields.values) field = random() % 2 == 0 ? random() : (random() & 0x106);
                const auto form = static_cast<RdnaForm>(random() % 4);
                const auto code = encode(target, *row, fields, row->allows(form) ? form : RdnaForm::Plain);
                const RdnaDecodeResult decoded = decode(target, waveSize, code, 0);
                if (!decoded.ok() || decoded.instruction.branchTarget == 0) continue;
                const RdnaProgram program{.target = target, .waveSize = waveSize, .code = code};
                const auto fault = run(*createInterpreter(program, {.onStart = scramble}), 1, 1, waveSize);
                ASSERT_TRUE(fault) << toText(decoded.instruction);
                EXPECT_EQ(fault->pc, 0U) << toText(decoded.instruction);
            }
        }
    }
}

} // namespace
} // namespace wavelift
