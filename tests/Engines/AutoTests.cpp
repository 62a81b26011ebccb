// `auto` and the caches, through the C API.
#include "Api/wavelift.h"
#include "Folder.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <map>

namespace wavelift {
namespace {

void check(wavelift_error* error) {
    const std::string message = error ? error->message : "";
    wavelift_error_free(error);
    ASSERT_EQ(message, "");
}

/// Each work-item adds the numbers below the second argument to the dword at the first, after running `busyWork`.
std::string summing(std::string_view busyWork = "") {
    return "s_load_b128 s[4:7], s[0:1]\n s_mov_b32 s8, 0\n v_mov_b32 v1, 0\n s_waitcnt lgkmcnt(0)\n"
           "loop:\n v_add_nc_u32 v1, s8, v1\n" +
           std::string(busyWork) +
           "s_add_u32 s8, s8, 1\n s_cmp_lt_u32 s8, s6\n s_cbranch_scc1 loop\n"
           "v_mov_b32 v0, 0\n global_atomic_add_u32 v0, v1, s[4:5]\n";
}

class Guest {
public:
    explicit Guest(const std::string& text, const wavelift_context_options& options = {.no_disk_cache = true}) {
        check(wavelift_context_create(&options, &context));
        check(wavelift_module_assemble(context, text.data(), text.size(), "gfx1100", 0, &module));
        check(wavelift_map(context, arguments.address, &word, sizeof word, true));
    }
    Guest(const Guest&) = delete;
    Guest& operator=(const Guest&) = delete;
    ~Guest() {
        wavelift_module_destroy(module);
        wavelift_context_destroy(context);
    }

    uint32_t run(uint32_t count) {
        word = 0;
        arguments.count = count;
        check(wavelift_dispatch(wavelift_module_kernel(module, 0), &launch));
        return word;
    }

    void expectSum(uint32_t count) {
        EXPECT_EQ(run(count), static_cast<uint32_t>(uint64_t{count} * (count - 1) / 2 * launch.global[0]));
    }

    wavelift_engine startsOn() {
        wavelift_engine engine = WAVELIFT_ENGINE_AUTO;
        check(wavelift_prepare(wavelift_module_kernel(module, 0), &launch, &engine));
        return engine;
    }

    struct {
        uint64_t address = 0x1000;
        uint64_t count = 0;
    } arguments;
    wavelift_launch launch{
        .global = {64, 1, 1}, .block = {64, 1, 1}, .arguments = &arguments, .arguments_size = sizeof arguments};
    uint32_t word = 0;
    wavelift_context* context = nullptr;
    wavelift_module* module = nullptr;
};

TEST(Auto, ManyShortLaunchesEarnCompiledCodeForWholeAndPartialWorkgroups) {
    Guest guest(summing());
    guest.launch.global[0] = 100;
    EXPECT_EQ(guest.startsOn(), WAVELIFT_ENGINE_INTERPRETER);
    while (guest.startsOn() != WAVELIFT_ENGINE_JIT && !HasFailure()) guest.expectSum(1000);
    guest.expectSum(1000);
}

TEST(Auto, OneLargeLaunchSwitchesOnTheWay) {
    Guest guest(summing());
    guest.launch.global[0] = 64 << 15;
    guest.launch.threads = 2;
    guest.expectSum(3001);
    while (guest.startsOn() != WAVELIFT_ENGINE_JIT && !HasFailure()) guest.expectSum(3001);
}

// The interpreter would need 10^11 steps. The JIT sees that the busy work is of no use.
TEST(Auto, OneLongWorkgroupSwitchesInItsLoop) {
    Guest guest(summing(".rept 500\n v_mul_lo_u32 v2, v2, v2\n .endr\n"));
    guest.expectSum(100'000'001);
}

TEST(Auto, StartsInCodeThatWasPreparedForTheJit) {
    Guest guest(summing());
    guest.launch.engine = WAVELIFT_ENGINE_JIT;
    guest.startsOn();
    guest.launch.engine = WAVELIFT_ENGINE_AUTO;
    EXPECT_EQ(guest.startsOn(), WAVELIFT_ENGINE_JIT);
    guest.launch.block[0] = 32;
    EXPECT_EQ(guest.startsOn(), WAVELIFT_ENGINE_INTERPRETER);
}

TEST(Auto, AModuleMayGoOrTheProcessEndWhileItCompiles) {
    const std::string text =
        summing(".rept 200\n v_mul_lo_u32 v2, v2, v1\n .endr\n") + "global_store_b32 v0, v2, s[4:5]";
    for (uint32_t count = 256; count <= 8192; count *= 2) {
        Guest(text).run(count);
        GTEST_FLAG_SET(death_test_style, "threadsafe");
        const auto runAndExit = [&] {
            Guest guest(text);
            guest.run(count);
            std::exit(7); // NOLINT(concurrency-mt-unsafe): as careless programs do
        };
        if (count >= 2048) EXPECT_EXIT(runAndExit(), testing::ExitedWithCode(7), "^$");
    }
}

TEST(Cache, CodeThatMemoryHasNoRoomForIsMadeAgain) {
    Guest guest(summing(), {.no_disk_cache = true, .memory_cache_bytes = 1});
    const auto startsOn = [&](wavelift_engine engine, uint32_t block) {
        guest.launch.engine = engine;
        guest.launch.block[0] = block;
        return guest.startsOn();
    };
    startsOn(WAVELIFT_ENGINE_JIT, 64);
    startsOn(WAVELIFT_ENGINE_JIT, 32);
    EXPECT_EQ(startsOn(WAVELIFT_ENGINE_AUTO, 32), WAVELIFT_ENGINE_JIT);
    EXPECT_EQ(startsOn(WAVELIFT_ENGINE_AUTO, 64), WAVELIFT_ENGINE_INTERPRETER);
    guest.launch.engine = WAVELIFT_ENGINE_JIT;
    guest.launch.global[0] = 100;
    guest.expectSum(10);
}

class DiskCached : public testing::Test {
protected:
    /// What the kernel stores of the sum of its argument and `addend`, as f32. Each call has a context of its own.
    uint32_t add(uint32_t bits, std::string_view addend = "1.0", uint32_t block = 64) {
        Guest guest("s_load_b128 s[4:7], s[0:1]\n v_mov_b32 v0, 0\n s_waitcnt lgkmcnt(0)\n v_add_f32 v1, s6, " +
                        std::string(addend) + "\n global_store_b32 v0, v1, s[4:5]\n",
                    {.cache_folder = folder.path.c_str()});
        guest.launch.engine = WAVELIFT_ENGINE_JIT;
        guest.launch.block[0] = block;
        return guest.run(bits);
    }

    auto writeTimes() const {
        std::map<std::filesystem::path, std::filesystem::file_time_type> times;
        for (const auto& file : folder.entries()) times[file] = std::filesystem::last_write_time(file);
        return times;
    }

    static constexpr uint32_t one = 0x3f800000;
    static constexpr uint32_t two = 0x40000000;
    static constexpr uint32_t three = 0x40400000;
    Folder folder;
};

TEST_F(DiskCached, AnotherContextWritesNothingNewUnlessSomethingDiffers) {
    EXPECT_EQ(add(one), two);
    const auto first = writeTimes();
    EXPECT_EQ(add(two), three);
    EXPECT_EQ(writeTimes(), first);
    EXPECT_EQ(add(one, "2.0"), three);
    EXPECT_EQ(add(one, "1.0", 32), two);
    EXPECT_EQ(folder.entries().size(), first.size() + 2);
}

// A signalling NaN is made quiet, and keeps its payload.
TEST_F(DiskCached, CarefulCodeIsAddedToFastCodeFromTheCache) {
    EXPECT_EQ(add(one), two);
    const size_t before = folder.entries().size();
    EXPECT_EQ(add(0x7f800123), 0x7fc00123U);
    const auto withCareful = writeTimes();
    EXPECT_EQ(withCareful.size(), before + 1);
    EXPECT_EQ(add(0xff800456), 0xffc00456U);
    EXPECT_EQ(writeTimes(), withCareful);
}

TEST_F(DiskCached, DamagedEntriesAreReplaced) {
    EXPECT_EQ(add(one), two);
    for (const auto& file : folder.entries()) std::fstream(file).seekp(200) << std::string(100, '\xcc');
    EXPECT_EQ(add(one), two);
    for (const auto& file : folder.entries()) std::filesystem::resize_file(file, 100);
    EXPECT_EQ(add(one), two);
    for (const auto& file : folder.entries()) EXPECT_GT(std::filesystem::file_size(file), 100U);
}

} // namespace
} // namespace wavelift
