// A wave's messages, through libwavelift.so: live, under a diff, and from a recording.
#include <wavelift.h>

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <vector>

namespace {

std::string textOf(wavelift_error* error) {
    std::string text = error ? error->message : "";
    wavelift_error_free(error);
    return text;
}

constexpr uint64_t address = 0x1000;

// Workgroup g sends 0x80000000 + g, then adds what the host has put in word 0 to word 1.
constexpr std::string_view program = "s_or_b32 m0, s2, 0x80000000\n"
                                     "s_sendmsg sendmsg(MSG_INTERRUPT)\n"
                                     "s_mov_b64 s[0:1], 0x1000\n"
                                     "global_load_b32 v1, v2, s[0:1]\n"
                                     "global_atomic_add_u32 v2, v1, s[0:1] offset:4\n";

class Messages : public testing::TestWithParam<wavelift_engine> {
protected:
    void SetUp() override {
        ASSERT_EQ(textOf(wavelift_context_create(nullptr, &context)), "");
        ASSERT_EQ(textOf(wavelift_map(context, address, words.data(), sizeof words, true)), "");
        ASSERT_EQ(textOf(wavelift_module_assemble(context, program.data(), program.size(), "gfx1100", 0, &module)), "");
        ASSERT_EQ(textOf(wavelift_listener_create(reply, this, &listener)), "");
        launch = {.global = {3, 1, 1}, .block = {1, 1, 1}, .engine = GetParam(), .threads = 1, .listener = listener};
    }

    void TearDown() override {
        wavelift_listener_destroy(listener);
        wavelift_module_destroy(module);
        wavelift_context_destroy(context);
    }

    /// Replies with 10, then 20, and so on.
    static bool reply(void* user, wavelift_message* message) {
        Messages& test = *static_cast<Messages*>(user);
        test.heard.push_back(*message);
        test.words[0] = 10 * test.heard.size();
        wavelift_message_wrote(message, address, 4);
        return test.heard.size() != test.refused;
    }

    wavelift_kernel* kernel() const { return wavelift_module_kernel(module, 0); }

    wavelift_context* context = nullptr;
    wavelift_module* module = nullptr;
    wavelift_listener* listener = nullptr;
    wavelift_launch launch{};
    std::array<uint32_t, 2> words{};
    std::vector<wavelift_message> heard;
    size_t refused = 0;
};

TEST_P(Messages, AreHandledBeforeTheWaveGoesOn) {
    ASSERT_EQ(textOf(wavelift_dispatch(kernel(), &launch)), "");
    EXPECT_EQ(words[1], 60U);
    ASSERT_EQ(heard.size(), 3U);
    EXPECT_EQ(heard[2].code, 1U);
    EXPECT_EQ(heard[2].m0, 0x8000'0002U);
    EXPECT_EQ(heard[2].workgroup[0], 2U);
    EXPECT_EQ(heard[2].pc, 8U);

    launch.listener = nullptr;
    ASSERT_EQ(textOf(wavelift_dispatch(kernel(), &launch)), "");
    EXPECT_EQ(words[1], 150U);
}

TEST_P(Messages, AHandlerCanStopTheDispatch) {
    refused = 2;
    wavelift_error* error = wavelift_dispatch(kernel(), &launch);
    ASSERT_NE(error, nullptr);
    EXPECT_EQ(error->fault.kind, WAVELIFT_FAULT_CANCELLED);
    EXPECT_EQ(error->fault.workgroup[0], 1U);
    EXPECT_EQ(words[1], 10U);
    wavelift_error_free(error);
}

TEST_P(Messages, AreHeardOnceUnderADiff) {
    ASSERT_EQ(textOf(wavelift_diff_dispatches(context, nullptr)), "");
    ASSERT_EQ(textOf(wavelift_dispatch(kernel(), &launch)), "");
    EXPECT_EQ(words[1], 60U);
    EXPECT_EQ(heard.size(), 3U);
}

TEST_P(Messages, ARecordingHoldsTheReplies) {
    const std::string path = testing::TempDir() + "wavelift-messages-" + std::to_string(getpid());
    ASSERT_EQ(textOf(wavelift_record_and_dispatch(kernel(), &launch, path.c_str())), "");
    std::ifstream file(path, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    std::remove(path.c_str());

    TearDown();
    listener = nullptr;
    ASSERT_EQ(textOf(wavelift_context_create(nullptr, &context)), "");
    ASSERT_EQ(textOf(wavelift_module_load_recording(context, bytes.data(), bytes.size(), &module, &launch)), "");
    words = {};
    ASSERT_EQ(textOf(wavelift_unmap(context, address)), "");
    ASSERT_EQ(textOf(wavelift_map(context, address, words.data(), sizeof words, true)), "");
    launch.engine = GetParam();
    ASSERT_EQ(textOf(wavelift_dispatch(kernel(), &launch)), "");
    EXPECT_EQ(words[1], 60U);
    EXPECT_EQ(heard.size(), 3U);
}

INSTANTIATE_TEST_SUITE_P(Engines, Messages, testing::Values(WAVELIFT_ENGINE_INTERPRETER, WAVELIFT_ENGINE_JIT));

} // namespace
