// Programs of several waves or workgroups that depend on each other, and recursive ones, on both engines.
#include "Guest.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace wavelift {
namespace {

using testing::ElementsAre;

class Progress : public testing::TestWithParam<TestEngine> {
protected:
    /// Gives the kernel that many zeroed dwords, and returns them.
    static std::vector<u32> run(const TestKernel& kernel, size_t dwords) {
        std::vector<u32> memory(dwords);
        runKernel(GetParam(), kernel, std::as_writable_bytes(std::span(memory)));
        return memory;
    }
};

// The waves take turns from the last to the first, against the scheduler's order, and each records its turn.
TEST_P(Progress, AWaveSpinsOnALaterWave) {
    const std::pair<const char*, const char*> loadsAndStores[] = {
        {"ds_read_b32 v2, v1", "ds_write_b32 v1, v2"},
        {"global_load_dword v2, v1, s[0:1] offset:16 glc", "global_store_dword v1, v2, s[0:1] offset:16"},
        {"s_sleep 1\nds_or_rtn_b32 v2, v1, v1", "ds_write_b32 v1, v2"},
        {"s_load_dword s5, s[0:1], 16 glc\nv_mov_b32 v2, s5", "global_store_dword v1, v2, s[0:1] offset:16"},
    };
    for (const auto& [load, store] : loadsAndStores) {
        const std::string assembly = fmt::format(R"(
            s_sub_u32 s4, 3, s3
        spin:
            {}
            v_cmp_ne_u32 vcc_lo, s4, v2
            s_cbranch_vccnz spin
            v_add_nc_u32 v2, 1, v2
            v_lshlrev_b32 v3, 2, s3
            global_store_dword v3, v2, s[0:1]
            {})",
                                                 load, store);
        EXPECT_THAT(run({.target = "gfx1030", .assembly = assembly, .wavesPerGroup = 4}, 5),
                    ElementsAre(4, 3, 2, 1, testing::_))
            << load;
    }
}

// Each wave holds the lock across a sleep, so the others must spin on it.
TEST_P(Progress, ALockIsHandedOn) {
    const std::string assembly = R"(
        s_mov_b32 exec_lo, 1
        v_mov_b32 v2, 1
    acquire:
        global_atomic_cmpswap v4, v1, v[2:3], s[0:1] glc
        v_cmp_ne_u32 vcc_lo, 0, v4
        s_cbranch_vccnz acquire
        global_load_dword v4, v1, s[0:1] offset:4
        s_sleep 1
        v_add_nc_u32 v4, 1, v4
        global_store_dword v1, v4, s[0:1] offset:4
        global_atomic_swap v1, v3, s[0:1])";
    EXPECT_THAT(run({.target = "gfx1100", .assembly = assembly, .workgroups = 3, .wavesPerGroup = 4}, 2),
                ElementsAre(0, 12));
}

// A look-back scan, in which a workgroup yields before it publishes its sum.
TEST_P(Progress, AWorkgroupSpinsOnAnEarlierOne) {
    const std::string assembly = R"(
        v_lshlrev_b32 v1, 2, s2
        s_cmp_eq_u32 s2, 0
        s_cbranch_scc1 publish
    spin:
        global_load_dword v2, v1, s[0:1] offset:-4 glc
        v_cmp_eq_u32 vcc_lo, 0, v2
        s_cbranch_vccnz spin
    publish:
        s_sleep 1
        v_add3_u32 v2, v2, s2, 1
        global_store_dword v1, v2, s[0:1])";
    constexpr u32 count = 100;
    std::vector<u32> sums(count);
    for (u32 group = 0; group < count; ++group) sums[group] = (group + 1) * (group + 2) / 2;
    for (const u32 threads : {1U, 3U})
        EXPECT_EQ(run({.target = "gfx1030", .assembly = assembly, .workgroups = count, .threads = threads}, count),
                  sums);
}

// Store buffering: two workgroups each set a flag, wait for the store, and read the other's. Under sequential
// consistency, which LLVM's AMDGPU memory model builds from just these instructions, they cannot both read zero.
// A workgroup gives the other a bounded time to catch up, so that they run in step if the host lets them.
TEST_P(Progress, ALoadDoesNotOvertakeAStoreThatWasWaitedFor) {
    constexpr u32 rounds = 20000;
    constexpr u32 dwordsPerRound = 32;
    const std::string assembly = fmt::format(R"(
        s_mov_b32 exec_lo, 1
        s_lshl_b32 s4, s2, 6
        v_mov_b32 v1, s4
        v_xor_b32 v2, 64, v1
        v_mov_b32 v3, 1
        s_mov_b32 s5, {}
    round:
        global_store_dword v1, v3, s[0:1] offset:8
        s_mov_b32 s6, 200
    meet:
        global_load_dword v4, v2, s[0:1] offset:8 glc dlc
        v_cmp_eq_u32 vcc_lo, 0, v4
        s_sub_u32 s6, s6, 1
        s_cbranch_scc1 race
        s_cbranch_vccnz meet
    race:
        global_store_dword v1, v3, s[0:1]
        s_waitcnt_vscnt null, 0
        global_load_dword v4, v2, s[0:1] glc dlc
        global_store_dword v1, v4, s[0:1] offset:4
        v_add_nc_u32 v1, 128, v1
        v_add_nc_u32 v2, 128, v2
        s_sub_u32 s5, s5, 1
        s_cmp_lg_u32 s5, 0
        s_cbranch_scc1 round)",
                                             rounds);
    const std::vector<u32> memory = run({.target = "gfx1030", .assembly = assembly, .workgroups = 2, .threads = 2},
                                        size_t{rounds} * dwordsPerRound);
    u32 bothReadZero = 0;
    for (size_t first = 0; first < memory.size(); first += dwordsPerRound)
        bothReadZero += memory[first + 1] + memory[first + 17] == 0 ? 1 : 0;
    EXPECT_EQ(bothReadZero, 0U);
}

/// Three times over, each wave publishes a number and adds its neighbour's to it.
std::string neighbourExchange(std::string_view barrier) {
    return fmt::format(R"(
        v_lshlrev_b32 v1, 2, s3
        v_add_nc_u32 v2, 4, v1
        v_and_b32 v2, 12, v2
        v_lshlrev_b32 v3, s3, 1
    again:
        ds_write_b32 v1, v3
        {0}
        ds_read_b32 v4, v2
        v_add_nc_u32 v3, v3, v4
        {0}
        s_add_u32 s4, s4, 1
        s_cmp_lt_u32 s4, 3
        s_cbranch_scc1 again
        global_store_dword v1, v3, s[0:1]
        s_endpgm)",
                       barrier);
}

// (1, 2, 4, 8) becomes (3, 6, 12, 9), (9, 18, 21, 12) and (27, 39, 33, 21).
TEST_P(Progress, BarriersOrderTheWaves) {
    const std::pair<const char*, const char*> barriers[] = {
        {"gfx1030", "s_barrier"},
        {"gfx1100", "s_call_b64 s[6:7], 1f\ns_branch 2f\n1:\ns_barrier\ns_setpc_b64 s[6:7]\n2:"},
        {"gfx1200", "s_barrier_signal -1\ns_barrier_wait -1"},
        {"gfx1200", "s_barrier_signal -1\nv_add_nc_u32 v5, 1, v5\ns_barrier_wait -1"},
        {"gfx1200", "s_barrier_signal_isfirst -1\ns_sleep 1\ns_barrier_wait -1"},
    };
    for (const auto& [target, barrier] : barriers)
        EXPECT_THAT(run({.target = target, .assembly = neighbourExchange(barrier), .wavesPerGroup = 4}, 4),
                    ElementsAre(27, 39, 33, 21))
            << barrier;
}

// Wave 1 signals only once it sees what wave 0 stores between its own signal and wait.
TEST_P(Progress, ASignalDoesNotWaitAndOnlyOneIsFirst) {
    const std::string assembly = R"(
        s_cmp_eq_u32 s3, 0
        s_cbranch_scc1 signal
    spin:
        ds_read_b32 v2, v1
        v_cmp_eq_u32 vcc_lo, 0, v2
        s_cbranch_vccnz spin
    signal:
        s_barrier_signal_isfirst -1
        s_cselect_b32 s4, 7, 5
        v_mov_b32 v2, s4
        ds_write_b32 v1, v2
        s_barrier_wait -1
        v_lshlrev_b32 v3, 2, s3
        global_store_dword v3, v2, s[0:1])";
    EXPECT_THAT(run({.target = "gfx1200", .assembly = assembly, .wavesPerGroup = 2}, 2), ElementsAre(7, 5));
}

TEST_P(Progress, ABarrierDoesNotWaitForAWaveThatEnded) {
    const std::string assembly = R"(
        s_cmp_eq_u32 s3, 2
        s_cbranch_scc1 done
        v_mov_b32 v2, 1
        ds_add_u32 v1, v2
        s_barrier_signal -1
        s_nop 0
        s_barrier_wait -1
        ds_read_b32 v2, v1
        v_lshlrev_b32 v3, 2, s3
        global_store_dword v3, v2, s[0:1]
    done:)";
    EXPECT_THAT(run({.target = "gfx1200", .assembly = assembly, .wavesPerGroup = 3}, 3), ElementsAre(64, 64, 0));
}

// Wave 0 needs the count that wave 1 adds later, and each way of waiting for it holds wave 0 until then.
TEST_P(Progress, GlobalWaveSyncHoldsAWave) {
    const std::pair<const char*, const char*> waitsAndReleases[] = {
        {"ds_gws_sema_p gds", "ds_gws_sema_v gds"},
        {"ds_gws_sema_p gds", "ds_gws_sema_br v2 gds"},
        {"ds_gws_sema_p gds", "ds_gws_sema_release_all gds"},
        {"ds_gws_init v2 gds\nds_gws_barrier v2 gds", "ds_gws_barrier v2 gds"},
    };
    for (const auto& [wait, release] : waitsAndReleases) {
        const std::string assembly = fmt::format(R"(
            v_mov_b32 v2, 1
            s_cmp_eq_u32 s3, 1
            s_cbranch_scc1 release
            {}
            ds_read_b32 v3, v1
            global_store_dword v1, v3, s[0:1]
            s_endpgm
        release:
            s_sleep 1
            ds_add_u32 v1, v2
            {})",
                                                 wait, release);
        EXPECT_THAT(run({.target = "gfx1030", .assembly = assembly, .wavesPerGroup = 2}, 1), ElementsAre(32))
            << release;
    }
}

// fibonacci(n) for n = lane / 2, with a stack in scratch. Each frame keeps the return address, EXEC, n and one sum.
TEST_P(Progress, RecursionDivergesAndReturns) {
    const std::string assembly = R"(
        v_lshrrev_b32 v1, 1, v0
        s_call_b64 s[30:31], fibonacci
        v_lshlrev_b32 v0, 2, v0
        global_store_dword v0, v1, s[0:1]
        s_endpgm
    fibonacci:
        v_cmp_lt_u32 vcc_lo, 1, v1
        s_and_saveexec_b32 s4, vcc_lo
        s_cbranch_execz return
        v_mov_b32 v2, s30
        v_mov_b32 v3, s31
        v_mov_b32 v4, s4
        scratch_store_dwordx4 off, v[1:4], s32
        s_add_u32 s32, s32, 32
        v_add_nc_u32 v1, -1, v1
        s_call_b64 s[30:31], fibonacci
        scratch_store_dword off, v1, s32 offset:-16
        scratch_load_dword v1, off, s32 offset:-32
        v_add_nc_u32 v1, -2, v1
        s_getpc_b64 s[6:7]
    here:
        s_add_u32 s6, s6, fibonacci - here
        s_addc_u32 s7, s7, -1
        s_swappc_b64 s[30:31], s[6:7]
        s_sub_u32 s32, s32, 32
        scratch_load_dwordx4 v[2:5], off, s32 offset:4
        v_add_nc_u32 v1, v1, v5
        v_readfirstlane_b32 s30, v2
        v_readfirstlane_b32 s31, v3
        v_readfirstlane_b32 s4, v4
    return:
        s_mov_b32 exec_lo, s4
        s_setpc_b64 s[30:31])";
    std::vector<u32> expected{0, 0, 1, 1};
    while (expected.size() < 32) expected.push_back(expected.end()[-2] + expected.end()[-4]);
    for (const char* target : {"gfx1030", "gfx1200"})
        EXPECT_EQ(run({.target = target, .assembly = assembly}, expected.size()), expected) << target;
}

INSTANTIATE_TEST_SUITE_P(, Progress, testing::ValuesIn(testEngines()),
                         [](const auto& info) { return info.param.name; });

} // namespace
} // namespace wavelift
