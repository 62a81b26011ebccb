// The C API, through libwavelift.so, on both engines.
#include <wavelift.h>

#include <gmock/gmock.h>

#include <array>
#include <fstream>
#include <memory>
#include <thread>

namespace {

using testing::HasSubstr;
using Error = std::unique_ptr<wavelift_error, void (*)(wavelift_error*)>;

Error own(wavelift_error* error) { return {error, wavelift_error_free}; }

/// Empty on success.
std::string messageOf(wavelift_error* error) { return error ? own(error)->message : ""; }

// Adds 1 to the dword at the first argument, for each work-item.
constexpr std::string_view countItems = "s_load_b64 s[0:1], s[0:1]\n"
                                        "v_mov_b32 v0, 0\n"
                                        "v_mov_b32 v1, 1\n"
                                        "s_waitcnt lgkmcnt(0)\n"
                                        "global_atomic_add_u32 v0, v1, s[0:1]\n";

class CApi : public testing::TestWithParam<wavelift_engine> {
protected:
    void SetUp() override { ASSERT_EQ(messageOf(wavelift_context_create(nullptr, &context)), ""); }

    void TearDown() override {
        wavelift_context_destroy(context); // first, which the modules must survive
        for (wavelift_module* module : modules) wavelift_module_destroy(module);
    }

    wavelift_kernel* assemble(std::string_view text) {
        wavelift_module*& module = modules.emplace_back();
        EXPECT_EQ(messageOf(wavelift_module_assemble(context, text.data(), text.size(), "gfx1100", 0, &module)), "");
        return wavelift_module_kernel(module, 0);
    }

    static wavelift_launch launchOf(uint32_t items, const uint64_t* address = nullptr) {
        return {.global = {items, 1, 1},
                .block = {64, 1, 1},
                .arguments = address,
                .arguments_size = address ? sizeof *address : 0,
                .engine = GetParam()};
    }

    wavelift_context* context = nullptr;
    std::vector<wavelift_module*> modules;
};

TEST_P(CApi, AllocatedMemoryIsSharedUntilUnmapped) {
    void* host = nullptr;
    uint64_t address = 0;
    ASSERT_EQ(messageOf(wavelift_allocate(context, 4, &host, &address)), "");
    wavelift_kernel* kernel = assemble(countItems);
    const wavelift_launch launch = launchOf(1000, &address);
    ASSERT_EQ(messageOf(wavelift_dispatch(kernel, &launch)), "");
    EXPECT_EQ(*static_cast<uint32_t*>(host), 1000U);

    ASSERT_EQ(messageOf(wavelift_unmap(context, address)), "");
    EXPECT_THAT(messageOf(wavelift_dispatch(kernel, &launch)), HasSubstr("outside guest memory"));
    EXPECT_THAT(messageOf(wavelift_unmap(context, address)), HasSubstr("no region"));
}

TEST_P(CApi, AStoreToReadOnlyMemoryIsAFaultValue) {
    uint32_t word = 7;
    const uint64_t address = 0x7000'0000'0000;
    ASSERT_EQ(messageOf(wavelift_map(context, address, &word, sizeof word, false)), "");
    EXPECT_THAT(messageOf(wavelift_map(context, address + 2, &word, sizeof word, true)), HasSubstr("overlap"));
    const wavelift_launch launch = launchOf(1, &address);
    const Error error = own(wavelift_dispatch(assemble(countItems), &launch));
    ASSERT_TRUE(error);
    EXPECT_EQ(error->code, WAVELIFT_ERROR_FAULT);
    EXPECT_EQ(error->fault.kind, WAVELIFT_FAULT_STORE);
    EXPECT_EQ(error->fault.pc, 20U);
    EXPECT_EQ(error->fault.address, address);
    EXPECT_EQ(error->fault.size, 4U);
    EXPECT_EQ(word, 7U);
}

TEST_P(CApi, ARecordingOfRawCodeReplaysInAnotherContext) {
    // v_mov_b32 v1, s2; global_atomic_add_u32 v0, v1, s[0:1]; s_endpgm
    const uint32_t code[] = {0x7e020202, 0xdcd60000, 0x00000100, 0xbfb00000};
    const wavelift_raw_code raw{.target = "gfx1100", .code = code, .size = sizeof code, .rsrc2 = 3 << 1};
    ASSERT_EQ(messageOf(wavelift_module_load_raw(context, &raw, &modules.emplace_back())), "");
    uint32_t word = 5;
    ASSERT_EQ(messageOf(wavelift_map(context, 0x1004, &word, sizeof word, true)), "");
    // It adds 50 at 0x1004; the second launch is one dword further, where nothing is mapped.
    uint32_t sgprs[] = {0x1004, 0, 50};
    wavelift_launch launch = launchOf(1);
    launch.user_sgprs = sgprs;
    launch.user_sgpr_count = 3;
    const std::string path = testing::TempDir() + "wavelift-" + std::to_string(getpid()) + ".wlrec";
    for (const bool faults : {false, true}) {
        sgprs[0] += faults ? 4 : 0;
        ASSERT_EQ(messageOf(wavelift_record(wavelift_module_kernel(modules[0], 0), &launch, path.c_str())), "");
        std::ifstream stream(path, std::ios::binary);
        const std::string file(std::istreambuf_iterator<char>(stream), {});
        std::remove(path.c_str());

        wavelift_launch recorded{};
        const auto loadInto = [&](wavelift_context* into) {
            return messageOf(
                wavelift_module_load_recording(into, file.data(), file.size(), &modules.emplace_back(), &recorded));
        };
        EXPECT_THAT(loadInto(context), HasSubstr("overlap"));
        wavelift_context* other = nullptr;
        ASSERT_EQ(messageOf(wavelift_context_create(nullptr, &other)), "");
        ASSERT_EQ(loadInto(other), "");
        wavelift_context_destroy(other);
        EXPECT_EQ(recorded.block[0], 64U);
        EXPECT_EQ(recorded.user_sgprs[2], 50U);
        recorded.engine = GetParam();
        const Error error = own(wavelift_dispatch(wavelift_module_kernel(modules.back(), 0), &recorded));
        EXPECT_EQ(error ? error->fault.address : 0, faults ? 0x1008U : 0);
    }
    EXPECT_EQ(word, 5U);
}

TEST_P(CApi, RawCodeTakesNewUserSgprsWithEachLaunch) {
    // v_mov_b32 v1, s2; global_store_b32 v0, v1, s[0:1]; s_endpgm
    const uint32_t code[] = {0x7e020202, 0xdc6a0000, 0x00000100, 0xbfb00000};
    const wavelift_raw_code raw{.target = "gfx1100", .code = code, .size = sizeof code, .rsrc2 = 3 << 1};
    ASSERT_EQ(messageOf(wavelift_module_load_raw(context, &raw, &modules.emplace_back())), "");
    wavelift_kernel* kernel = wavelift_module_kernel(modules.back(), 0);
    std::array<uint32_t, 2> words{};
    ASSERT_EQ(messageOf(wavelift_map(context, 0x1000, words.data(), sizeof words, true)), "");
    for (const uint32_t index : {0, 1}) {
        const uint32_t sgprs[] = {0x1000 + 4 * index, 0, 50 + index, 0};
        wavelift_launch launch = launchOf(1);
        launch.user_sgprs = sgprs;
        launch.user_sgpr_count = 3;
        EXPECT_EQ(messageOf(wavelift_dispatch(kernel, &launch)), "");
        launch.user_sgpr_count = 4;
        EXPECT_THAT(messageOf(wavelift_dispatch(kernel, &launch)), HasSubstr("the kernel takes 3"));
    }
    EXPECT_THAT(words, testing::ElementsAre(50, 51));
}

TEST_P(CApi, AnEndlessDispatchBlocksNoOtherAndCanBeCancelled) {
    uint32_t count = 0;
    const uint64_t address = 0x1000;
    ASSERT_EQ(messageOf(wavelift_map(context, address, &count, sizeof count, true)), "");
    wavelift_kernel* endless = assemble(std::string(countItems) + "spin: s_branch spin");
    wavelift_kernel* counter = assemble(countItems);
    wavelift_cancel* cancel = nullptr;
    ASSERT_EQ(messageOf(wavelift_cancel_create(&cancel)), "");
    wavelift_launch launch = launchOf(1, &address);
    launch.cancel = cancel;

    std::thread other([&] {
        while (std::atomic_ref(count).load() == 0) std::this_thread::yield();
        EXPECT_EQ(messageOf(wavelift_dispatch(counter, &launch)), "");
        wavelift_cancel_trigger(cancel);
    });
    const Error error = own(wavelift_dispatch(endless, &launch));
    other.join();
    wavelift_cancel_destroy(cancel);
    ASSERT_TRUE(error);
    EXPECT_EQ(error->fault.kind, WAVELIFT_FAULT_CANCELLED);
    EXPECT_EQ(count, 2U);
}

TEST_P(CApi, ThreadsShareOneKernel) {
    uint32_t count = 0;
    const uint64_t address = 0x1000;
    ASSERT_EQ(messageOf(wavelift_map(context, address, &count, sizeof count, true)), "");
    wavelift_kernel* kernel = assemble(countItems);
    const wavelift_launch launch = launchOf(500, &address);
    {
        std::vector<std::jthread> threads(4);
        for (auto& thread : threads)
            thread = std::jthread([&] { EXPECT_EQ(messageOf(wavelift_dispatch(kernel, &launch)), ""); });
    }
    EXPECT_EQ(count, 2000U);
}

TEST_P(CApi, MisuseIsAnErrorValue) {
    wavelift_module* module = nullptr;
    EXPECT_THAT(messageOf(wavelift_module_load(context, nullptr, 4, nullptr, &module)), HasSubstr("'file'"));
    EXPECT_THAT(messageOf(wavelift_module_load(nullptr, "abcd", 4, nullptr, &module)), HasSubstr("'context'"));
    EXPECT_EQ(own(wavelift_module_assemble(context, "", 0, "gfx900", 0, &module))->code, WAVELIFT_ERROR_UNSUPPORTED);
    EXPECT_THAT(messageOf(wavelift_module_assemble(context, "", 0, "gfx1100", 16, &module)), HasSubstr("32 or 64"));
    EXPECT_EQ(module, nullptr);

    wavelift_kernel* kernel = assemble("s_nop 0");
    EXPECT_EQ(wavelift_module_kernel(modules.back(), 1), nullptr);
    EXPECT_THAT(messageOf(wavelift_dispatch(kernel, nullptr)), HasSubstr("'launch'"));
    wavelift_launch launch = launchOf(0);
    EXPECT_THAT(messageOf(wavelift_dispatch(kernel, &launch)), HasSubstr("empty"));
    launch = launchOf(1);
    launch.lds_bytes = UINT32_MAX;
    EXPECT_EQ(own(wavelift_prepare(kernel, &launch, nullptr))->code, WAVELIFT_ERROR_OVER_LIMIT);
}

INSTANTIATE_TEST_SUITE_P(Engines, CApi, testing::Values(WAVELIFT_ENGINE_INTERPRETER, WAVELIFT_ENGINE_JIT));

} // namespace
