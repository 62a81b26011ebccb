// Graphics stages through the C API, on both engines.
#include <wavelift.h>

#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <memory>
#include <numeric>

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Empty on success.
std::string messageOf(wavelift_error* error) {
    const std::unique_ptr<wavelift_error, void (*)(wavelift_error*)> owned(error, wavelift_error_free);
    return error ? error->message : "";
}

struct Shaded {
    uint64_t first;
    uint32_t count;
    uint64_t valid;
    std::vector<wavelift_output> outputs;

    uint32_t at(size_t output, int channel, size_t lane) const { return outputs.at(output).values[channel][lane]; }
    float floatAt(size_t output, int channel, size_t lane) const {
        return std::bit_cast<float>(at(output, channel, lane));
    }
};

class Stages : public testing::TestWithParam<wavelift_engine> {
protected:
    void SetUp() override { ASSERT_EQ(messageOf(wavelift_context_create(nullptr, &context)), ""); }
    void TearDown() override {
        wavelift_shader_destroy(shader);
        wavelift_context_destroy(context);
    }

    std::string create(const std::string& text, const char* target, const wavelift_shader_options& options,
                       uint32_t waveSize = 32) {
        wavelift_module* module = nullptr;
        EXPECT_EQ(messageOf(wavelift_module_assemble(context, text.data(), text.size(), target, waveSize, &module)),
                  "");
        wavelift_shader_destroy(shader);
        std::string message = messageOf(wavelift_shader_create(wavelift_module_kernel(module, 0), &options, &shader));
        wavelift_module_destroy(module); // which the shader must survive
        return message;
    }

    template <class Work>
    std::string shade(auto function, const Work& work, const std::vector<uint32_t>& userSgprs = {}) {
        const wavelift_launch launch{.user_sgprs = userSgprs.data(),
                                     .user_sgpr_count = static_cast<uint32_t>(userSgprs.size()),
                                     .engine = GetParam(),
                                     .threads = 3};
        const auto keep = [](void* user, const wavelift_shaded* one) {
            static_cast<std::vector<Shaded>*>(user)->push_back(
                {one->first, one->count, one->valid, {one->outputs, one->outputs + one->output_count}});
        };
        shaded.clear();
        return messageOf(function(shader, &launch, &work, +keep, &shaded));
    }

    wavelift_context* context = nullptr;
    wavelift_shader* shader = nullptr;
    std::vector<Shaded> shaded;
};

/// Exports attr1.y, and its difference across the quad. Kills the pixels where that attribute equals s0.
std::string pixelShader(std::string_view target, uint32_t waveSize) {
    const bool isGfx10 = target.starts_with("gfx10");
    const std::string mask = waveSize == 64 ? "_b64 " : "_b32 ", exec = waveSize == 64 ? "exec" : "exec_lo";
    const std::string saved = waveSize == 64 ? "s[4:5]" : "s4";
    const std::string load = target == "gfx1200" ? "ds_param_load" : "lds_param_load";
    return "s_mov_b32 m0, s1\n s_mov" + mask + saved + "," + exec + "\n s_wqm" + mask + exec + "," + exec + "\n" +
           (isGfx10 ? "v_interp_p1_f32 v2, v0, attr1.y\n v_interp_p2_f32 v2, v1, attr1.y\n"
                    : load + " v3, attr1.y\n v_interp_p10_f32 v2, v3, v0, v3\n v_interp_p2_f32 v2, v3, v1, v2\n") +
           "v_mov_b32 v3, v2 quad_perm:[0,0,2,2]\n v_sub_f32 v3, v2, v3 quad_perm:[1,1,3,3]\n s_mov" + mask + exec +
           "," + saved + "\n v_cmpx_neq_f32 s0, v2\n exp mrt0 v2, v3, off, off done" + (isGfx10 ? " vm" : "");
}

TEST_P(Stages, PixelsInterpolateWithHelpersAndKillsInOrder) {
    constexpr uint32_t quadCount = 2001, primitiveCount = 7;
    std::vector<wavelift_parameter> parameters(2 * primitiveCount);
    for (uint32_t primitive = 0; primitive < primitiveCount; ++primitive) {
        const auto scale = static_cast<float>(primitive + 1);
        parameters[2 * primitive + 1] = {{0, 100 * scale}, {0, scale}, {0, 10 * scale}};
    }
    std::vector<wavelift_quad> quads;
    std::vector<float> inputs; // I is the pixel's column in its quad, and J its row
    for (uint32_t quad = 0; quad < quadCount; ++quad) {
        quads.push_back({quad * quad / 11 % primitiveCount, quad % 16});
        inputs.insert(inputs.end(), {0, 1, 0, 1, 0, 0, 1, 1});
    }
    constexpr float killed = 111;
    for (const auto& [target, waveSize] :
         {std::pair("gfx1013", 64U), {"gfx1030", 32U}, {"gfx1100", 32U}, {"gfx1200", 64U}}) {
        SCOPED_TRACE(target);
        const wavelift_shader_options options{.stage = WAVELIFT_STAGE_PIXEL,
                                              .user_sgpr_count = 1,
                                              .lds_bytes = 20,
                                              .pixel_inputs = WAVELIFT_PIXEL_PERSPECTIVE_CENTER,
                                              .attribute_count = 2};
        ASSERT_EQ(create(pixelShader(target, waveSize), target, options, waveSize), "");
        const wavelift_pixels pixels{quads.data(), quadCount, inputs.data(), parameters.data(), primitiveCount};
        ASSERT_EQ(shade(wavelift_shade_pixels, pixels, {std::bit_cast<uint32_t>(killed)}), "");
        uint64_t next = 0;
        for (const Shaded& wave : shaded) {
            ASSERT_EQ(wave.first, next);
            next += wave.count;
            for (uint32_t lane = 0; lane < 4 * wave.count; ++lane) {
                const auto [primitive, coverage] = quads[wave.first + lane / 4];
                const auto scale = static_cast<float>(primitive + 1);
                const float value = scale * std::array{100.0F, 101.0F, 110.0F, 111.0F}[lane % 4];
                const bool lives = (coverage >> lane % 4 & 1) != 0 && value != killed;
                ASSERT_EQ(wave.valid >> lane & 1, lives ? 1U : 0U);
                ASSERT_EQ(wave.floatAt(0, 0, lane), lives ? value : 0);
                ASSERT_EQ(wave.floatAt(0, 1, lane), lives ? scale : 0);
            }
        }
        EXPECT_EQ(next, quadCount);
    }
}

// The example in section 3.5.4.1 of the RDNA3 manual.
TEST_P(Stages, PixelInputsSkipThePlacesOfThoseNotEnabled) {
    const wavelift_shader_options options{.pixel_inputs = 0x303, .pixel_places = 0x3cf};
    ASSERT_EQ(create("exp mrt0 v3, v4, v12, v13 done", "gfx1100", options), "");
    const wavelift_quad quad{0, 15};
    std::vector<uint32_t> inputs;
    for (uint32_t value = 1; value <= 6; ++value) inputs.insert(inputs.end(), 4, value);
    ASSERT_EQ(shade(wavelift_shade_pixels, wavelift_pixels{&quad, 1, inputs.data()}), "");
    const Shaded& wave = shaded.at(0);
    EXPECT_THAT((std::array{wave.at(0, 0, 3), wave.at(0, 1, 3), wave.at(0, 2, 3), wave.at(0, 3, 3)}),
                ElementsAre(4, 0, 5, 6));
}

// The masks in section 14.1 of the RDNA3 manual. Pixels 0 and 3 are covered.
TEST_P(Stages, DualSourceExportsTakeBothLanesOfAPixel) {
    const char* text = "s_mov_b32 s4, exec_lo\n s_wqm_b32 exec_lo, exec_lo\n v_add_nc_u32 v2, 10, v0\n"
                       "s_mov_b32 exec_lo, s4\n v_add_nc_u32 v2, 100, v2\n"
                       "exp dual_src_blend0 v2, off, off, off\n exp dual_src_blend1 v2, off, off, off done";
    const wavelift_quad quad{0, 9};
    const std::array<uint32_t, 8> inputs{1, 2, 3, 4};
    for (const char* target : {"gfx1100", "gfx1200"}) {
        ASSERT_EQ(create(text, target, {.pixel_inputs = WAVELIFT_PIXEL_PERSPECTIVE_CENTER}), "");
        ASSERT_EQ(shade(wavelift_shade_pixels, wavelift_pixels{&quad, 1, inputs.data()}), "");
        const Shaded& wave = shaded.at(0);
        EXPECT_THAT(std::vector(wave.outputs.at(0).values[0], wave.outputs.at(0).values[0] + 4),
                    ElementsAre(111, 12, 0, 0));
        EXPECT_THAT(std::vector(wave.outputs.at(1).values[0], wave.outputs.at(1).values[0] + 4),
                    ElementsAre(0, 0, 13, 114));
        EXPECT_EQ(wave.valid, 9U);
    }
}

TEST_P(Stages, VerticesGetTheirIndexAndInstance) {
    ASSERT_EQ(create("v_mov_b32 v1, s31\n exp pos0 v0, v3, v1, off done", "gfx1013",
                     {.stage = WAVELIFT_STAGE_VERTEX, .user_sgpr_count = 32}),
              "");
    std::vector<uint32_t> indices(35, 5), userSgprs(32, 77);
    indices.back() = 8;
    ASSERT_EQ(shade(wavelift_shade_vertices, wavelift_vertices{indices.data(), indices.size(), 100, 9}, userSgprs), "");
    ASSERT_EQ(shaded.size(), 2U);
    EXPECT_EQ(shaded[1].valid, 7U);
    EXPECT_EQ(shaded[1].outputs.at(0).exec, 7U);
    EXPECT_EQ(shaded[1].outputs.at(0).target, WAVELIFT_EXPORT_POSITION);
    EXPECT_THAT((std::array{shaded[1].at(0, 0, 2), shaded[1].at(0, 1, 2), shaded[1].at(0, 2, 2)}),
                ElementsAre(108, 9, 77));
}

// Section 3.12.2 of the RDNA2 manual, and 3.5.3.2 and 3.5.4 of RDNA4's.
TEST_P(Stages, PrimitiveShadersGetWholeTrianglesAndSendMessages) {
    const std::string counts = "s_mov_b32 m0, s2\n s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)\n v_mov_b32 v10, s3\n"
                               "v_mov_b32 v11, s8\n exp pos1 v10, v11, off, off\n";
    const auto secondWave = [&](const std::string& exports, const char* target, bool passthrough) {
        EXPECT_EQ(create(counts + exports, target,
                         {.stage = WAVELIFT_STAGE_PRIMITIVE, .user_sgpr_count = 1, .passthrough = passthrough}),
                  "");
        EXPECT_EQ(shade(wavelift_shade_vertices, wavelift_vertices{.count = 36, .instance = 4}, {55}), "");
        const Shaded& wave = shaded.at(1);
        EXPECT_EQ(wave.first, 30U);
        EXPECT_EQ(wave.outputs.at(0).flags, WAVELIFT_OUTPUT_MESSAGE);
        EXPECT_EQ(wave.outputs.at(0).m0, 2U << 22 | 6 << 12);
        EXPECT_EQ(wave.at(1, 0, 31), 0x10000206U);
        EXPECT_EQ(wave.at(1, 1, 0), 55U);
        return std::array{wave.at(2, 0, 1), wave.at(2, 1, 1), wave.at(2, 2, 1), wave.at(2, 3, 1)};
    };
    EXPECT_THAT(secondWave("exp pos0 v0, v1, v2, v5", "gfx1013", false), ElementsAre(3 | 4 << 16, 5, 11, 31));
    EXPECT_THAT(secondWave("exp pos0 v0, v2, v5, v8", "gfx1100", true), ElementsAre(3 | 4 << 10 | 5 << 20, 11, 31, 4));
    EXPECT_THAT(secondWave("exp pos0 v0, v1, v3, v4", "gfx1200", false), ElementsAre(3 | 4 << 9 | 5 << 18, 11, 31, 4));
}

// Section 3.5.3.2 of the RDNA3 manual. Mesa reads s5 in units of 512 bytes, and stores 16 bytes for each attribute.
TEST_P(Stages, PrimitiveWavesHaveTheirOwnPartsOfTheAttributeRing) {
    const std::string text = "v_mov_b32 v10, s0\n v_mov_b32 v11, s1\n v_mov_b32 v12, s5\n exp pos0 v10, v11, v12, off";
    const wavelift_shader_options options{.stage = WAVELIFT_STAGE_PRIMITIVE, .attribute_count = 3};
    for (const uint32_t lanes : {32, 64}) {
        ASSERT_EQ(create(text, lanes == 32 ? "gfx1200" : "gfx1100", options, lanes), "");
        ASSERT_EQ(shade(wavelift_shade_vertices, wavelift_vertices{.count = 150, .system_address = 0x700000009}), "");
        const Shaded& wave = shaded.at(2);
        EXPECT_THAT((std::array{wave.at(0, 0, 0), wave.at(0, 1, 0), wave.at(0, 2, 0)}),
                    ElementsAre(9, 7, 2 * lanes * 3 * 16 / 512));
    }
    // 16 MiB hold 5,461 waves of 63 vertices.
    EXPECT_THAT(shade(wavelift_shade_vertices, wavelift_vertices{.count = 344046}),
                HasSubstr("in the attribute ring are over the limit of 344043"));
    EXPECT_THAT(create(text, "gfx1030", options), HasSubstr("from RDNA3 on"));
}

TEST_P(Stages, CustomWavesShareTheirWorkgroupsLds) {
    const std::string swapValues = "v_mov_b32 v1, s0\n ds_write_b32 v1, v0\n s_barrier\n v_xor_b32 v1, s1, v1\n"
                                   "ds_read_b32 v0, v1\n exp param0 v0, off, off, off";
    ASSERT_EQ(
        create(
            swapValues, "gfx1030",
            {.stage = WAVELIFT_STAGE_CUSTOM, .user_sgpr_count = 1, .lds_bytes = 8, .sgpr_count = 1, .vgpr_count = 1}),
        "");
    const std::array<uint64_t, 4> exec{1, 2, 4, 8};
    const std::array<uint32_t, 4> sgprs{0, 4, 0, 4};
    std::vector<uint32_t> vgprs(exec.size() * 32);
    std::iota(vgprs.begin(), vgprs.end(), 0);
    ASSERT_EQ(shade(wavelift_shade_waves, wavelift_waves{2, 2, exec.data(), sgprs.data(), vgprs.data()}, {4}), "");
    ASSERT_EQ(shaded.size(), 2U);
    EXPECT_EQ(shaded[1].outputs.at(1).wave, 1U);
    EXPECT_EQ(shaded[1].at(0, 0, 2), 3 * 32 + 3U);
    EXPECT_EQ(shaded[1].at(1, 0, 3), 2 * 32 + 2U);
}

// Setting MODE from a register makes compiled code store its registers where the next wave's inputs go.
TEST_P(Stages, AWaveDoesNotSeeTheLastOnesRegisters) {
    ASSERT_EQ(create("v_add_nc_u32 v9, 1, v9\n s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s0\n exp pos0 v9, off, off, off",
                     "gfx1030", {.stage = WAVELIFT_STAGE_VERTEX, .user_sgpr_count = 1}),
              "");
    ASSERT_EQ(shade(wavelift_shade_vertices, wavelift_vertices{.count = 640}, {1}), "");
    ASSERT_EQ(shaded.size(), 20U);
    for (const Shaded& wave : shaded) EXPECT_EQ(wave.at(0, 0, 0), 1U);
}

TEST_P(Stages, AFaultEndsTheDeliveries) {
    ASSERT_EQ(create("v_cmp_eq_u32 vcc_lo, 3200, v0\n s_cbranch_vccz 1\n s_trap 2\n exp pos0 v0, off, off, off",
                     "gfx1030", {.stage = WAVELIFT_STAGE_VERTEX}),
              "");
    EXPECT_THAT(shade(wavelift_shade_vertices, wavelift_vertices{.count = 32000}), HasSubstr("workgroup (100,0,0)"));
    EXPECT_EQ(shaded.size(), 100U);
}

TEST_P(Stages, ExportsNeedAStageAndHaveALimit) {
    const std::string endless = "again:\n exp null off, off, off, off\n s_branch again";
    ASSERT_EQ(create(endless, "gfx1030", {.stage = WAVELIFT_STAGE_VERTEX}), "");
    EXPECT_THAT(shade(wavelift_shade_vertices, wavelift_vertices{.count = 1}), HasSubstr("more than 65536 exports"));

    wavelift_module* module = nullptr;
    ASSERT_EQ(messageOf(wavelift_module_assemble(context, endless.data(), endless.size(), "gfx1030", 0, &module)), "");
    const wavelift_launch launch{.global = {1, 1, 1}, .block = {1, 1, 1}, .engine = GetParam()};
    EXPECT_THAT(messageOf(wavelift_dispatch(wavelift_module_kernel(module, 0), &launch)),
                HasSubstr("only a graphics stage"));
    wavelift_module_destroy(module);
}

TEST_P(Stages, DiffedRunsDeliverEachWaveOnce) {
    ASSERT_EQ(messageOf(wavelift_diff_dispatches(context, nullptr)), "");
    ASSERT_EQ(create("exp pos0 v0, off, off, off", "gfx1030", {.stage = WAVELIFT_STAGE_VERTEX}), "");
    ASSERT_EQ(shade(wavelift_shade_vertices, wavelift_vertices{.count = 64}), "");
    ASSERT_EQ(shaded.size(), 2U);
    EXPECT_EQ(shaded[1].at(0, 0, 31), 63U);
}

TEST_P(Stages, BadInputIsNamed) {
    EXPECT_THAT(create("s_endpgm", "gfx1100", {.stage = WAVELIFT_STAGE_VERTEX}),
                HasSubstr("gfx1100 has no vertex stage"));
    EXPECT_THAT(create("s_endpgm", "gfx1250", {}), HasSubstr("no graphics stages"));
    EXPECT_THAT(create("s_endpgm", "gfx1100", {.user_sgpr_count = 33}), HasSubstr("33 user SGPRs are over the limit"));
    EXPECT_THAT(create("s_endpgm", "gfx1100", {.lds_bytes = ~0U}), HasSubstr("bytes of LDS are over the limit"));
    EXPECT_THAT(create("s_endpgm", "gfx1100", {.pixel_inputs = 3, .pixel_places = 1}),
                HasSubstr("not among their places"));

    ASSERT_EQ(create("s_endpgm", "gfx1100", {.pixel_inputs = 2, .attribute_count = 1}), "");
    const wavelift_parameter parameter{};
    const std::array<float, 8> inputs{};
    const auto shadeQuad = [&](wavelift_quad quad, const void* given) {
        return shade(wavelift_shade_pixels, wavelift_pixels{&quad, 1, given, &parameter, 1});
    };
    EXPECT_THAT(shadeQuad({1, 15}, inputs.data()), HasSubstr("quad 0 is of primitive 1, but there are 1"));
    EXPECT_THAT(shadeQuad({0, 16}, inputs.data()), HasSubstr("only four pixels"));
    EXPECT_THAT(shadeQuad({0, 15}, nullptr), HasSubstr("'inputs' must not be NULL"));
    EXPECT_THAT(shade(wavelift_shade_pixels, wavelift_pixels{}, {1}), HasSubstr("gives 1 user SGPRs"));
    EXPECT_THAT(shade(wavelift_shade_vertices, wavelift_vertices{}), HasSubstr("a pixel shader cannot run"));
    EXPECT_EQ(shade(wavelift_shade_pixels, wavelift_pixels{}), "");
    EXPECT_TRUE(shaded.empty());

    ASSERT_EQ(create("s_endpgm", "gfx1100", {.stage = WAVELIFT_STAGE_PRIMITIVE}), "");
    EXPECT_THAT(shade(wavelift_shade_vertices, wavelift_vertices{.count = 4}), HasSubstr("whole primitives"));
    EXPECT_THAT(shade(wavelift_shade_vertices, wavelift_vertices{.count = 3ULL << 40}), HasSubstr("over the limit"));
}

INSTANTIATE_TEST_SUITE_P(, Stages, testing::Values(WAVELIFT_ENGINE_INTERPRETER, WAVELIFT_ENGINE_JIT));

} // namespace
