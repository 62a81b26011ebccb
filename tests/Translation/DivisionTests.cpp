// The compiler's division sequence becomes one division, and nothing else does.
#include "Translated.hpp"

#include <cmath>
#include <random>

namespace wavelift {
namespace {

/// v9 = v0 / v1
constexpr std::string_view singleSequence = R"(
    v_div_scale_f32 v4, null, v1, v1, v0
    v_div_scale_f32 v5, vcc_lo, v0, v1, v0
    v_rcp_f32 v6, v4
    v_fma_f32 v7, -v4, v6, 1.0
    v_fmac_f32 v6, v7, v6
    v_mul_f32 v7, v5, v6
    v_fma_f32 v8, -v4, v7, v5
    v_fmac_f32 v7, v8, v6
    v_fma_f32 v4, -v4, v7, v5
    v_div_fmas_f32 v4, v4, v6, v7
    v_div_fixup_f32 v9, v4, v1, v0
)";

/// v[12:13] = v[0:1] / v[2:3]
constexpr std::string_view doubleSequence = R"(
    v_div_scale_f64 v[4:5], null, v[2:3], v[2:3], v[0:1]
    v_rcp_f64 v[6:7], v[4:5]
    v_fma_f64 v[8:9], -v[4:5], v[6:7], 1.0
    v_fma_f64 v[6:7], v[6:7], v[8:9], v[6:7]
    v_fma_f64 v[8:9], -v[4:5], v[6:7], 1.0
    v_fma_f64 v[6:7], v[6:7], v[8:9], v[6:7]
    v_div_scale_f64 v[8:9], vcc, v[0:1], v[2:3], v[0:1]
    v_mul_f64 v[10:11], v[8:9], v[6:7]
    v_fma_f64 v[4:5], -v[4:5], v[10:11], v[8:9]
    v_div_fmas_f64 v[4:5], v[4:5], v[6:7], v[10:11]
    v_div_fixup_f64 v[12:13], v[4:5], v[2:3], v[0:1]
)";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result(text);
    return result.replace(result.find(from), from.size(), to);
}

/// The reciprocal is a division too.
bool isFolded(const Translated& kernel) { return kernel.count(IrOpcode::FDiv) == 2; }

TEST(Division, TheCompilersSequencesAreFolded) {
    EXPECT_TRUE(isFolded(Translated(std::string(singleSequence))));
    EXPECT_TRUE(isFolded(Translated(std::string(doubleSequence), "gfx1030", 64)));

    const std::string keeping = replaced(singleSequence, "v_fma_f32 v7", "s_denorm_mode 15\nv_fma_f32 v7");
    EXPECT_TRUE(
        isFolded(Translated("s_denorm_mode 12\n" + replaced(keeping, "v_div_fmas", "s_denorm_mode 12\nv_div_fmas"))));
}

TEST(Division, NearMissesAreNot) {
    constexpr std::pair<std::string_view, std::string_view> changes[] = {
        {"v_rcp_f32 v6, v4", "v_rcp_f32 v6, v1"},
        {"v6, 1.0", "v6, 2.0"},
        {"v8, -v4", "v8, v4"},
        {"v7, v5, v6", "v7, v5, v6 clamp"},
        {"v9, v4, v1, v0", "v9, v4, -v1, v0"},
        {"v_div_fmas", "s_mov_b32 vcc_lo, 0\nv_div_fmas"},
        {"v_div_fmas", "s_mov_b32 exec_lo, s8\nv_div_fmas"},
        {"v_div_fixup", "v_mov_b32 v0, v2\nv_div_fixup"},
        {"v_div_scale", "s_round_mode 1\nv_div_scale"},
        {"v_div_scale", "s_denorm_mode 12\nv_div_scale"},
    };
    for (const auto& [from, to] : changes) EXPECT_FALSE(isFolded(Translated(replaced(singleSequence, from, to)))) << to;
}

/// Random bits cover every exponent, so the quotients overflow, underflow and are denormal too.
TEST(Division, FoldedOrNotItIsTheHostsQuotient) {
    Translated folded{std::string(singleSequence)};
    Translated unfolded(replaced(singleSequence, "v_div_fixup", "v_or_b32 v4, 0, v4\nv_div_fixup"));
    ASSERT_FALSE(isFolded(unfolded));
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    for (unsigned round = 0; round < 200; ++round) {
        for (Translated* kernel : {&folded, &unfolded}) {
            auto& vectors = kernel->state->vectors;
            for (const unsigned index : {0, 1}) std::ranges::generate(vectors[index], std::ref(random));
            ASSERT_FALSE(kernel->run());
            for (unsigned lane = 0; lane < 32; ++lane) {
                const float quotient = std::bit_cast<float>(vectors[0][lane]) / std::bit_cast<float>(vectors[1][lane]);
                if (std::isnan(quotient)) continue;
                ASSERT_EQ(vectors[9][lane], std::bit_cast<u32>(quotient))
                    << std::hex << vectors[0][lane] << " / " << vectors[1][lane];
            }
        }
    }
}

} // namespace
} // namespace wavelift
