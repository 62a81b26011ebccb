// Linear layouts, and the embedder's part in tiled images and border colours.
#include "Embedding.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace wavelift {
namespace {

using testing::ElementsAre;

class Images : public Embedding {
protected:
    static constexpr uint64_t imageAddress = 0x20000, copyAddress = imageAddress + 1024;
    static constexpr uint32_t tiled = 27 << 20;

    Images() {
        EXPECT_OK(context.map(address, words.data(), sizeof words));
        EXPECT_OK(context.map(imageAddress, texels.data(), sizeof texels));
        for (uint32_t index = 0; index < texels.size(); ++index) texels[index] = 1000 + index;
    }

    /// Four lanes run the instruction with x = 0 to 3 in v0, y = 1 in v1, and v2 as its data.
    Status run(const std::string& instruction, const char* flags = "") {
        const std::string load = "s_load_b512 s[8:23], s[0:1]\n v_mov_b32 v1, 1\n v_mov_b32 v2, 7\n";
        const std::string store = "\n v_lshlrev_b32 v0, 2, v0\n global_store_b32 v0, v2, s[0:1] offset:64";
        return kernelOf(load + instruction + " dmask:1 dim:2D" + flags + store).dispatch(launchOf(4, 4));
    }
    std::vector<uint32_t> results() const { return {&words[16], &words[16] + 4}; }
    void setHooks(const wavelift_image_hooks& hooks) {
        EXPECT_OK(Status(wavelift_set_image_hooks(context.get(), &hooks)));
    }

    /// On RDNA3, a tiled image of 4 x 2 texels of 32_UINT; then its sampler, and the results.
    std::array<uint32_t, 20> words{imageAddress >> 8, 20 << 20 | 3U << 30, 1 << 14, 9U << 28 | tiled | 07654};
    std::array<uint32_t, 512> texels{};
};

TEST_P(Images, ATiledImageFaultsUnlessAHookServesIt) {
    const std::string load = "image_load v2, v[0:1], s[8:15]";
    const Status status = run(load);
    EXPECT_EQ(faultKindOf(status), WAVELIFT_FAULT_BAD_DESCRIPTOR);
    EXPECT_ERROR(status, "used a tiled image (swizzle mode 27)");
    setHooks({.find_linear_copy = [](void*, const uint32_t*, bool, uint64_t*) { return false; },
              .locate_texels = [](void*, const uint32_t*, const wavelift_texels*, uint64_t*) { return false; }});
    EXPECT_ERROR(run(load), "used a tiled image (swizzle mode 27)");
}

TEST_P(Images, TheEmbedderLocatesTexels) {
    setHooks({.locate_texels = [](void*, const uint32_t* descriptor, const wavelift_texels* asked, uint64_t* found) {
        for (uint32_t index = 0; index < asked->count; ++index) // by columns
            found[index] = (uint64_t{descriptor[0]} << 8) + 4 * (2 * asked->x[index] + asked->y[index]);
        return true;
    }});
    ASSERT_OK(run("image_atomic_add v2, v[0:1], s[8:15]", " glc"));
    EXPECT_THAT(results(), ElementsAre(1001, 1003, 1005, 1007));
    ASSERT_OK(run("image_load v2, v[0:1], s[8:15]"));
    EXPECT_THAT(results(), ElementsAre(1008, 1010, 1012, 1014));
}

TEST_P(Images, ALinearCopyStandsInForTheImage) {
    std::vector<bool> writes;
    const auto find = [](void* user, const uint32_t*, bool isWrite, uint64_t* copy) {
        static_cast<std::vector<bool>*>(user)->push_back(isWrite);
        *copy = copyAddress;
        return true;
    };
    setHooks({.find_linear_copy = find, .user = &writes});
    ASSERT_OK(run("image_load v2, v[0:1], s[8:15]"));
    EXPECT_THAT(results(), ElementsAre(1320, 1321, 1322, 1323));
    ASSERT_OK(run("image_store v2, v[0:1], s[8:15]"));
    EXPECT_EQ(texels[323], 7);
    EXPECT_THAT(writes, ElementsAre(false, true));
}

TEST_P(Images, BorderColoursComeFromTheEmbeddersTable) {
    constexpr uint32_t clampToBorder = 6, fromTable = 3U << 30;
    words[3] &= ~tiled;
    words[8] = clampToBorder;
    words[11] = fromTable | 5 << 18;
    const std::string sample = "v_mov_b32 v1, -1.0\n image_sample_lz v2, [v1, v0], s[8:15], s[16:19]";
    EXPECT_ERROR(run(sample), "border colour 5, but no table");
    setHooks({.border_colours = imageAddress});
    ASSERT_OK(run(sample));
    EXPECT_THAT(results(), testing::Each(1020));
}

ON_EACH_ENGINE(Images);

class SampleInLine : public Embedding {};

// Generated code has this kind of sample in line, behind a test of the descriptors. So each of their bits is flipped
// in turn: whatever the test lets through must give the interpreter's result, or its fault.
TEST_F(SampleInLine, AgreesWithTheRoutineForEveryNearbyDescriptor) {
    struct Lane {
        std::array<float, 4> address;
        std::array<uint32_t, 4> result;
        bool operator==(const Lane& other) const { return result == other.result; }
    };
    struct {
        std::array<uint32_t, 16> descriptors;
        std::array<Lane, 64> lanes;
    } memory{};
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    std::vector<uint32_t> texels(6 * 64);
    std::ranges::generate(texels, random);
    ASSERT_OK(context.map(address, &memory, sizeof memory));
    ASSERT_OK(context.map(0x100000, texels.data(), 4 * texels.size()));
    const float special[] = {NAN, INFINITY, -INFINITY, 1e30F, -1e-40F, -0.0F, 1, 1000.3F};

    for (const auto& [target, format] :
         {std::pair{"gfx1013", 56U << 20}, {"gfx1100", 42U << 20}, {"gfx1200", 42U << 17}}) {
        const bool isOlder = format == 56U << 20;
        const Module module = valueOf(context.assemble(R"(
            s_load_dwordx2 s[0:1], s[0:1]
            s_load_dwordx16 s[8:23], s[0:1]
            v_lshlrev_b32 v0, 5, v0
            global_load_dwordx4 v[4:7], v0, s[0:1] offset:64
            image_sample_b v[8:11], [v4, v5, v6], s[8:15], s[16:19] dmask:15 dim:2D
            global_store_dwordx4 v0, v[8:11], s[0:1] offset:80)",
                                                       target, isOlder ? 64 : 32));
        for (uint32_t flip = 0; flip < 2 * 12 * 32; ++flip) {
            // 7 x 5 texels, taken as blue, green, red and alpha; one axis repeats, and the other is clamped.
            memory.descriptors = {0x1000, format | 2U << 30, 1 | 4 << 14, 9U << 28 | 07456};
            memory.descriptors[8] = flip % 2 == 0 ? 2 : 2 << 3;
            memory.descriptors[9] = 0xf00000;
            memory.descriptors[10] = 5 << 20 | 2 << 26;
            memory.descriptors[flip / 64] ^= 1U << flip / 2 % 32;
            for (Lane& lane : memory.lanes)
                for (float& value : lane.address)
                    value = random() % 8 == 0 ? special[random() % 8] : static_cast<float>(random() % 9000) / 3000 - 1;
            const auto run = [&](wavelift_engine engine) {
                Launch launch({64, 1, 1}, {64, 1, 1});
                launch.setArguments(address);
                launch.engine = engine;
                const std::string message = module.kernel().dispatch(launch).message();
                return std::pair(message, message.empty() ? memory.lanes : decltype(memory.lanes){});
            };
            const auto expected = run(WAVELIFT_ENGINE_INTERPRETER);
            for (Lane& lane : memory.lanes) lane.result = {};
            const auto compiled = run(WAVELIFT_ENGINE_JIT);
            ASSERT_EQ(compiled.first, expected.first) << target << ", bit " << flip / 2;
            ASSERT_TRUE(compiled.second == expected.second) << target << ", bit " << flip / 2;
        }
    }
}

// 100 x 10 texels of 4 bytes in three levels. Their rows take 100, 200 and 400 bytes, padded to 256, 256 and 512, and
// there are 3 (for 2.5), 5 and 10 of them.
TEST(ImageLayout, LevelsLieSmallestFirst) {
    std::array<uint32_t, 8> descriptor{0, 42 << 20 | 2 << 16 | 3U << 30, 24 | 9 << 14, 9U << 28 | 2 << 16};
    wavelift_image_level level{};
    const auto describe = [&](uint32_t number) {
        return Status(wavelift_describe_image_level("gfx1100", descriptor.data(), number, &level));
    };
    ASSERT_OK(describe(0));
    EXPECT_THAT(level, testing::FieldsAre(100, 10, 4, 512, 2048, 7168, 2048 + 9 * 512 + 400));
    ASSERT_OK(describe(2));
    EXPECT_THAT(level, testing::FieldsAre(25, 2, 4, 256, 0, 7168, 2048 + 9 * 512 + 400));
    EXPECT_ERROR(describe(3), "no mip level 3");
    descriptor[1] |= 0xff << 20;
    EXPECT_ERROR(describe(0), "format 255");
}

} // namespace
} // namespace wavelift
