// The compiler's division sequence becomes one division, and nothing else does. tests/Instructions has the quotients.
#include "../Common/Divisions.hpp"
#include "Translated.hpp"

namespace wavelift {
namespace {

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result(text);
    return result.replace(result.find(from), from.size(), to);
}

/// The reciprocal is a division too.
bool isFolded(const Translated& kernel) { return kernel.count(IrOpcode::FDiv) == 2; }

TEST(Division, TheCompilersSequencesAreFolded) {
    EXPECT_TRUE(isFolded(Translated(f32Division())));
    EXPECT_TRUE(isFolded(Translated(f64Division("vcc"), "gfx1030", 64)));
    EXPECT_TRUE(isFolded(Translated("s_denorm_mode 12" + f32Division("s_denorm_mode 15", "s_denorm_mode 12"))));
}

TEST(Division, NearMissesAreNot) {
    constexpr std::pair<std::string_view, std::string_view> changes[] = {
        {"v_rcp_f32 v14, v12", "v_rcp_f32 v14, v4"},
        {"v14, 1.0", "v14, 2.0"},
        {"v16, -v12", "v16, v12"},
        {"v15, v13, v14", "v15, v13, v14 clamp"},
        {"v10, v12, v4, v2", "v10, v12, -v4, v2"},
        {"v_div_fmas", "s_mov_b32 vcc_lo, 0\nv_div_fmas"},
        {"v_div_fmas", "s_mov_b32 exec_lo, s8\nv_div_fmas"},
        {"v_div_fixup", "v_mov_b32 v2, v0\nv_div_fixup"},
        {"v_div_scale", "s_round_mode 1\nv_div_scale"},
        {"v_div_scale", "s_denorm_mode 12\nv_div_scale"},
    };
    for (const auto& [from, to] : changes) EXPECT_FALSE(isFolded(Translated(replaced(f32Division(), from, to)))) << to;
    EXPECT_FALSE(isFolded(Translated(hiddenF32Division())));
}

} // namespace
} // namespace wavelift
