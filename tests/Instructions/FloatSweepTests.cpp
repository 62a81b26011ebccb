// Arithmetic, conversions and division against llvm::APFloat, in each rounding and denormal mode, on both engines.
#include "../Common/Divisions.hpp"
#include "FloatReference.hpp"

#include "RdnaAbi/Builtins/Transcendentals.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace wavelift {
namespace {

std::vector<FloatMode> modesUnderTest() {
    std::vector<FloatMode> modes{{.keepsInputs = false}, {.keepsResults = false}};
    for (u32 rounding = 0; rounding < 4; ++rounding)
        for (const bool keeps : {true, false}) modes.push_back({rounding, keeps, keeps});
    return modes;
}

Check arithmetic(std::string snippet, Arithmetic operation, FloatFormat format, FloatMode mode) {
    return {std::move(snippet), [=](const Operands& in) { return referenceArithmetic(operation, format, mode, in); }};
}

/// `operands` are those of a two-source instruction.
void checkArithmetic(FloatFormat format, std::string_view operands, std::string_view addend) {
    const std::vector<Operands> inputs = arithmeticInputs(format);
    const auto text = [&](std::string_view name) { return fmt::format("v_{}_f{} {}", name, format.width, operands); };
    for (const FloatMode mode : modesUnderTest())
        expectResults("gfx1100", mode,
                      {arithmetic(text("add"), Arithmetic::Add, format, mode),
                       arithmetic(text("mul"), Arithmetic::Multiply, format, mode),
                       arithmetic(fmt::format("{}, {}", text("fma"), addend), Arithmetic::Fma, format, mode)},
                      inputs);
}

TEST(FloatSweep, F16Arithmetic) { checkArithmetic(f16, "v10.l, v2.l, v4.l", "v6.l"); }
TEST(FloatSweep, F32Arithmetic) { checkArithmetic(f32, "v10, v2, v4", "v6"); }
TEST(FloatSweep, F64Arithmetic) { checkArithmetic(f64, "v[10:11], v[2:3], v[4:5]", "v[6:7]"); }

Check conversion(std::string snippet, FloatFormat from, FloatFormat to, FloatMode mode) {
    return {std::move(snippet), [=](const Operands& in) { return referenceConversion(from, to, mode, in[0]); }};
}

TEST(FloatSweep, F64ToF32) {
    const std::vector<Operands> inputs = narrowingInputs(f64, f32);
    for (const FloatMode mode : modesUnderTest())
        expectResults("gfx1100", mode, {conversion("v_cvt_f32_f64 v10, v[2:3]", f64, f32, mode)}, inputs);
}

TEST(FloatSweep, F32ToF16) {
    const std::vector<Operands> inputs = narrowingInputs(f32, f16);
    for (const FloatMode mode : modesUnderTest()) {
        const FloatMode towardZero{3, mode.keepsInputs, mode.keepsResults};
        expectResults("gfx1100", mode,
                      {conversion("v_cvt_f16_f32 v10.l, v2", f32, f16, mode),
                       conversion("v_cvt_pk_rtz_f16_f32 v10, v2, v4", f32, f16, towardZero)},
                      inputs);
    }
}

TEST(FloatSweep, IntegersToFloats) {
    const std::vector<Operands> inputs = arithmeticInputs(f32);
    for (u32 rounding = 0; rounding < 4; ++rounding) {
        const auto from = [=](std::string snippet, FloatFormat to, bool isSigned) {
            return Check{std::move(snippet), [=](const Operands& in) {
                             const i64 value = isSigned ? signExtend(in[0], to.width) : bitField(in[0], 0, to.width);
                             return referenceFromInteger(to, {rounding}, value);
                         }};
        };
        expectResults("gfx1100", {rounding},
                      {from("v_cvt_f32_i32 v10, v2", f32, true), from("v_cvt_f32_u32 v10, v2", f32, false),
                       from("v_cvt_f16_i16 v10.l, v2.l", f16, true), from("v_cvt_f16_u16 v10.l, v2.l", f16, false)},
                      inputs);
    }
}

TEST(FloatSweep, F32DivisionIsCorrectlyRounded) {
    const std::vector<Operands> inputs = arithmeticInputs(f32);
    for (const bool keeps : {true, false}) {
        const FloatMode mode{0, keeps, keeps};
        const std::string division = keeps ? f32Division() : f32Division("s_denorm_mode 3", "s_denorm_mode 0");
        for (const char* target : {"gfx1030", "gfx1200"})
            expectResults(target, mode, {arithmetic(division, Arithmetic::Divide, f32, mode)}, inputs);
    }
    expectResults("gfx1100", {}, {arithmetic(hiddenF32Division(), Arithmetic::Divide, f32, {})}, inputs);
}

TEST(FloatSweep, F64DivisionIsCorrectlyRounded) {
    const std::vector<Operands> inputs = arithmeticInputs(f64);
    for (const char* target : {"gfx1030", "gfx1200"})
        expectResults(target, {}, {arithmetic(f64Division(), Arithmetic::Divide, f64, {})}, inputs);
}

Check f32Builtin(std::string_view name, float (*routine)(float), bool flushes) {
    return {fmt::format("v_{}_f32 v10, v2", name), [=](const Operands& in) {
                const u32 input = flushes ? f32.flushed(in[0]) : in[0];
                const u64 result = std::bit_cast<u32>(routine(std::bit_cast<float>(input)));
                return flushes ? f32.flushed(result) : result;
            }};
}

Check f64Builtin(std::string_view name, double (*routine)(double)) {
    return {fmt::format("v_{}_f64 v[10:11], v[2:3]", name),
            [=](const Operands& in) { return std::bit_cast<u64>(routine(std::bit_cast<double>(in[0]))); }};
}

// tests/Builtins measures the routines' accuracy on host numbers. This carries that over to the engines.
TEST(FloatSweep, TranscendentalsGiveTheBitsOfTheBuiltins) {
    std::vector<Operands> inputs;
    for (u64 bits = 0; bits <= UINT32_MAX; bits += 65521) inputs.push_back({bits});
    for (const bool keeps : {true, false})
        expectResults("gfx1100", {0, keeps, keeps},
                      {f32Builtin("rcp", builtins::reciprocal, true), f32Builtin("rsq", builtins::reciprocalSqrt, true),
                       f32Builtin("sqrt", builtins::squareRoot, true), f32Builtin("exp", builtins::exp2, true),
                       f32Builtin("log", builtins::log2, true), f32Builtin("sin", builtins::sinTurns, !keeps),
                       f32Builtin("cos", builtins::cosTurns, !keeps)},
                      inputs);
    expectResults("gfx1100", {},
                  {f64Builtin("rcp", builtins::reciprocal), f64Builtin("rsq", builtins::reciprocalSqrt),
                   f64Builtin("sqrt", builtins::squareRoot)},
                  arithmeticInputs(f64));
}

} // namespace
} // namespace wavelift
