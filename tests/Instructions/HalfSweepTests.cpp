// Every unary f16 operation on all 65,536 inputs, on both engines, against the C library in double precision.
#include "../Common/Sanitized.hpp"
#include "FloatReference.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wavelift {
namespace {

using Function = double (*)(double);

struct Operation {
    std::string_view name;
    Function exact;
};

double fraction(double x) { return std::isinf(x) ? NAN : std::min(x - std::floor(x), 1 - 0x1p-11); }

double mantissa(double x) {
    int exponent = 0;
    return std::frexp(x, &exponent);
}

double exponent(double x) { return std::isfinite(x) && x != 0 ? std::logb(x) + 1 : 0; }

double sinTurns(double x) {
    if (x != 0 && std::remainder(x, 0.5) == 0) return 0;
    return std::sin(2 * std::numbers::pi * std::remainder(x, 1.0));
}

constexpr std::array<Operation, 4> roundings{{
    {"floor", [](double x) { return std::floor(x); }},
    {"ceil", [](double x) { return std::ceil(x); }},
    {"trunc", [](double x) { return std::trunc(x); }},
    {"rndne", [](double x) { return std::nearbyint(x); }},
}};

constexpr std::array<Operation, 5> transcendentals{{
    {"rcp", [](double x) { return 1 / x; }},
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"rsq", [](double x) { return 1 / std::sqrt(x); }},
    {"exp", [](double x) { return std::exp2(x); }},
    {"log", [](double x) { return std::log2(x); }},
}};

constexpr std::array<Operation, 2> trigonometry{{
    {"sin", sinTurns},
    {"cos", [](double x) { return sinTurns(x + 0.25); }},
}};

constexpr std::array<Operation, 5> toIntegers{{
    {"cvt_i16", [](double x) { return std::clamp(std::trunc(x), -32768.0, 32767.0); }},
    {"cvt_u16", [](double x) { return std::clamp(std::trunc(x), 0.0, 65535.0); }},
    {"cvt_norm_i16", [](double x) { return std::nearbyint(std::clamp(x, -1.0, 1.0) * 32767); }},
    {"cvt_norm_u16", [](double x) { return std::nearbyint(std::clamp(x, 0.0, 1.0) * 65535); }},
    {"frexp_exp_i16", exponent},
}};

std::string vectorForm(std::string_view name) { return fmt::format("v_{}_f16 v10.l, v2.l", name); }

/// Runs a scalar instruction once for each lane.
std::string scalarForm(std::string_view mnemonic) {
    return fmt::format("s_mov_b32 s10, 0\n1:\nv_readlane_b32 s11, v2, s10\n{} s12, s11\nv_writelane_b32 v10, s12, s10\n"
                       "s_add_u32 s10, s10, 1\ns_cmp_lt_u32 s10, 32\ns_cbranch_scc1 1b",
                       mnemonic);
}

/// The parameter says whether denormals are kept.
class HalfSweep : public testing::TestWithParam<bool> {
protected:
    static FloatMode mode() { return {0, GetParam(), GetParam()}; }
    static double read(const Operands& in) { return f16.toDouble(GetParam() ? in[0] : f16.flushed(in[0])); }

    static Check rounded(std::string snippet, Function exact) {
        return {std::move(snippet), [=](const Operands& in) {
                    if (f16.isNan(in[0])) return in[0] | f16.quietBit();
                    const double result = exact(read(in));
                    return std::isnan(result) ? f16.defaultNan()
                                              : referenceConversion(f64, f16, mode(), f64.fromDouble(result));
                }};
    }

    /// Within 0.51 ULP, with exact zeros, infinities and NaNs.
    static Check approximate(std::string snippet, Function exact) {
        Check check = rounded(std::move(snippet), exact);
        check.isCloseEnough = [=](const Operands& in, u64 result) {
            const double wanted = exact(read(in));
            if (!std::isnormal(wanted) || result > UINT16_MAX) return false;
            const double ulp = std::ldexp(1.0, std::max(std::ilogb(wanted), -14) - 10);
            return std::abs(f16.toDouble(result) - wanted) <= 0.51 * ulp;
        };
        return check;
    }

    /// Under the sanitizers, on some of them and the ends of each exponent.
    static void expectOnAllInputs(const std::vector<Check>& checks) {
        std::vector<Operands> inputs;
        for (u64 bits = 0; bits <= UINT16_MAX; ++bits)
            if (!isSanitized || bits % 7 == 0 || bitField(bits + 1, 1, 9) == 0) inputs.push_back({bits});
        expectResults("gfx1200", mode(), checks, inputs);
    }
};

TEST_P(HalfSweep, RoundingAndSplitting) {
    std::vector checks{rounded(vectorForm("fract"), fraction), rounded(vectorForm("frexp_mant"), mantissa)};
    for (const auto& [name, exact] : roundings) {
        checks.push_back(rounded(vectorForm(name), exact));
        checks.push_back(rounded(scalarForm(fmt::format("s_{}_f16", name)), exact));
    }
    expectOnAllInputs(checks);
}

TEST_P(HalfSweep, Transcendentals) {
    std::vector<Check> checks;
    for (const auto& [name, exact] : transcendentals) {
        checks.push_back(approximate(vectorForm(name), exact));
        checks.push_back(approximate(scalarForm(fmt::format("v_s_{}_f16", name)), exact));
    }
    for (const auto& [name, exact] : trigonometry) checks.push_back(approximate(vectorForm(name), exact));
    expectOnAllInputs(checks);
}

TEST_P(HalfSweep, Conversions) {
    const auto widened = [](const Operands& in) { return referenceConversion(f16, f32, mode(), in[0]); };
    std::vector<Check> checks{
        {"v_cvt_f32_f16 v10, v2.l", widened},
        {scalarForm("s_cvt_f32_f16"), widened},
        {scalarForm("s_lshl_b32 s11, s11, 16\ns_cvt_hi_f32_f16"), widened},
        {"v_cvt_f16_u16 v10.l, v2.l", [](const Operands& in) { return referenceFromInteger(f16, mode(), in[0]); }},
        {"v_cvt_f16_i16 v10.l, v2.l",
         [](const Operands& in) { return referenceFromInteger(f16, mode(), signExtend(in[0], 16)); }},
    };
    for (const Operation& operation : toIntegers)
        checks.push_back({vectorForm(operation.name), [=](const Operands& in) -> u64 {
                              if (f16.isNan(in[0])) return 0;
                              return static_cast<u16>(static_cast<i32>(operation.exact(read(in))));
                          }});
    expectOnAllInputs(checks);
}

INSTANTIATE_TEST_SUITE_P(, HalfSweep, testing::Bool(),
                         [](const auto& info) { return info.param ? "KeepingDenormals" : "Flushing"; });

} // namespace
} // namespace wavelift
