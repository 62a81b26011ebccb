// What clang makes of a / b.
#pragma once

#include <string>

namespace wavelift {

/// v10 = v2 / v4. The two extra lines go around the middle steps, which must keep denormals.
inline std::string f32Division(const std::string& before = "", const std::string& after = "") {
    return R"(
        v_div_scale_f32 v12, null, v4, v4, v2
        v_div_scale_f32 v13, vcc_lo, v2, v4, v2
        v_rcp_f32 v14, v12
    )" + before +
           R"(
        v_fma_f32 v15, -v12, v14, 1.0
        v_fmac_f32 v14, v15, v14
        v_mul_f32 v15, v13, v14
        v_fma_f32 v16, -v12, v15, v13
        v_fmac_f32 v15, v16, v14
        v_fma_f32 v12, -v12, v15, v13
    )" + after +
           R"(
        v_div_fmas_f32 v12, v12, v14, v15
        v_div_fixup_f32 v10, v12, v4, v2
    )";
}

/// The same steps, but for one that changes no bit and keeps the JIT from seeing a division.
inline std::string hiddenF32Division() {
    std::string text = f32Division();
    return text.insert(text.find("v_div_fixup"), "v_or_b32 v12, 0, v12\n");
}

/// v[10:11] = v[2:3] / v[4:5]
inline std::string f64Division(const std::string& vcc = "vcc_lo") {
    return R"(
        v_div_scale_f64 v[12:13], null, v[4:5], v[4:5], v[2:3]
        v_rcp_f64 v[14:15], v[12:13]
        v_fma_f64 v[16:17], -v[12:13], v[14:15], 1.0
        v_fma_f64 v[14:15], v[14:15], v[16:17], v[14:15]
        v_fma_f64 v[16:17], -v[12:13], v[14:15], 1.0
        v_fma_f64 v[14:15], v[14:15], v[16:17], v[14:15]
        v_div_scale_f64 v[16:17], )" +
           vcc + R"(, v[2:3], v[4:5], v[2:3]
        v_mul_f64 v[18:19], v[16:17], v[14:15]
        v_fma_f64 v[12:13], -v[12:13], v[18:19], v[16:17]
        v_div_fmas_f64 v[12:13], v[12:13], v[14:15], v[18:19]
        v_div_fixup_f64 v[10:11], v[12:13], v[4:5], v[2:3]
    )";
}

} // namespace wavelift
