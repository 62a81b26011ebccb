// Results are computed in quad precision and rounded to odd, after which one more rounding to a guest format is the
// same as rounding the exact value.
#include "FloatReference.hpp"

#include "../Common/Sanitized.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <llvm/ADT/APFloat.h>

#include <algorithm>
#include <random>

namespace wavelift {
namespace {

using llvm::APFloat;
using llvm::RoundingMode;

constexpr std::array roundings{RoundingMode::NearestTiesToEven, RoundingMode::TowardPositive,
                               RoundingMode::TowardNegative, RoundingMode::TowardZero};

const llvm::fltSemantics& semantics(FloatFormat format) {
    return format.width == 16   ? APFloat::IEEEhalf()
           : format.width == 32 ? APFloat::IEEEsingle()
                                : APFloat::IEEEdouble();
}

APFloat decode(FloatFormat format, u64 bits) { return {semantics(format), llvm::APInt(format.width, bits)}; }
u64 encode(const APFloat& value) { return value.bitcastToAPInt().getZExtValue(); }

APFloat converted(APFloat value, const llvm::fltSemantics& to, u32 rounding = 0) {
    bool losesInformation = false;
    value.convert(to, roundings[rounding], &losesInformation);
    return value;
}

APFloat readInput(FloatFormat format, FloatMode mode, u64 bits) {
    return converted(decode(format, mode.keepsInputs ? bits : format.flushed(bits)), APFloat::IEEEquad());
}

/// A result is tiny if it is below the smallest normal after rounding with an unlimited exponent.
u64 roundResult(FloatFormat format, FloatMode mode, const APFloat& value) {
    if (value.isNaN()) return format.defaultNan();
    const u64 bits = encode(converted(value, semantics(format), mode.rounding));
    if (mode.keepsResults) return bits;
    const u64 timesFour = encode(converted(scalbn(value, 2, roundings[0]), semantics(format), mode.rounding));
    return format.magnitude(timesFour) < 3 * format.smallestNormal() ? bits & format.sign() : bits;
}

APFloat::opStatus apply(Arithmetic operation, APFloat& a, const APFloat& b, const APFloat& c, RoundingMode rounding) {
    switch (operation) {
    case Arithmetic::Add: return a.add(b, rounding);
    case Arithmetic::Multiply: return a.multiply(b, rounding);
    case Arithmetic::Fma: return a.fusedMultiplyAdd(b, c, rounding);
    case Arithmetic::Divide: return a.divide(b, rounding);
    }
    return APFloat::opInvalidOp;
}

std::vector<u64> edgeValues(FloatFormat format) {
    const u64 one = format.fromDouble(1);
    const u64 normal = format.smallestNormal();
    const u64 halfUlpOfOne = one - (format.fractionBits + 1) * normal;
    std::vector<u64> values{format.infinity() | 1, format.defaultNan() | 2};
    for (const u64 magnitude : {u64{0}, u64{1}, normal - 1, normal, halfUlpOfOne, one - 1, one, one + 1,
                                format.infinity() - 1, format.infinity()})
        values.insert(values.end(), {magnitude, magnitude | format.sign()});
    return values;
}

} // namespace

double FloatFormat::toDouble(u64 bits) const { return decode(*this, bits).convertToDouble(); }
u64 FloatFormat::fromDouble(double value) const { return roundResult(*this, {}, APFloat(value)); }

u32 FloatMode::bits() const {
    constexpr u32 bothFields = 0b0101;
    constexpr u32 ieeeAndDx10Clamp = 0x300;
    const u32 denormals = (keepsInputs ? 1 : 0) | (keepsResults ? 2 : 0);
    return ieeeAndDx10Clamp | denormals * bothFields << 4 | rounding * bothFields;
}

u64 referenceArithmetic(Arithmetic operation, FloatFormat format, FloatMode mode, Operands operands) {
    const APFloat a = readInput(format, mode, operands[0]);
    const APFloat b = readInput(format, mode, operands[1]);
    const APFloat c = readInput(format, mode, operands[2]);
    if (a.isNaN() || b.isNaN()) return operands[a.isNaN() ? 0 : 1] | format.quietBit();
    if (operation == Arithmetic::Fma && c.isNaN())
        return (a * b).isNaN() ? format.defaultNan() : operands[2] | format.quietBit();

    APFloat result = a;
    if (apply(operation, result, b, c, RoundingMode::TowardZero) == APFloat::opInexact) {
        result = APFloat(APFloat::IEEEquad(), result.bitcastToAPInt() | 1);
    } else if (result.isZero()) { // whose sign depends on the rounding
        result = a;
        apply(operation, result, b, c, roundings[mode.rounding]);
    }
    return roundResult(format, mode, result);
}

u64 referenceConversion(FloatFormat from, FloatFormat to, FloatMode mode, u64 bits) {
    const APFloat value = readInput(from, mode, bits);
    return value.isNaN() ? encode(converted(value, semantics(to))) | to.quietBit() : roundResult(to, mode, value);
}

u64 referenceFromInteger(FloatFormat to, FloatMode mode, i64 value) {
    return roundResult(to, mode, APFloat(static_cast<double>(value)));
}

std::vector<Operands> arithmeticInputs(FloatFormat format) {
    std::vector<Operands> inputs;
    const std::vector<u64> edges = edgeValues(format);
    for (const u64 a : edges)
        for (const u64 b : edges)
            for (const u64 c : edges) inputs.push_back({a, b, c});

    std::mt19937_64 random(format.width);
    const auto any = [&] { return random() & lowBits(format.width); };
    const auto beside = [&](u64 bits) { return (bits + random() % 5 - 2) & lowBits(format.width); };
    const auto moderate = [&] {
        return (any() & ~format.infinity()) + format.fromDouble(0.125) + random() % 8 * format.smallestNormal();
    };
    const auto sparse = [&](u64 bits) { return bits & ~lowBits(random() % format.fractionBits); };
    const auto compute = [&](Arithmetic operation, u64 a, u64 b) {
        return referenceArithmetic(operation, format, {}, {a, b, 0});
    };
    for (unsigned round = 0; round < sampled(2000); ++round) {
        const u64 a = moderate();
        const u64 b = moderate();
        const u64 denormal = any() & ~format.infinity();
        inputs.push_back({any(), any(), any()});
        inputs.push_back({sparse(a), sparse(b), sparse(any())});
        inputs.push_back({a, b, beside(compute(Arithmetic::Multiply, a, b) ^ format.sign())});
        inputs.push_back({a, beside(compute(Arithmetic::Divide, format.smallestNormal(), a)), beside(2)});
        inputs.push_back({beside(compute(Arithmetic::Multiply, denormal, b)), b, denormal});
    }
    return inputs;
}

std::vector<Operands> narrowingInputs(FloatFormat from, FloatFormat to) {
    std::mt19937_64 random(from.width);
    std::vector<u64> narrowValues = edgeValues(to);
    for (unsigned round = 0; round < sampled(500); ++round)
        narrowValues.insert(narrowValues.end(), {random() & lowBits(to.width), random() & lowBits(to.fractionBits)});

    std::vector<Operands> inputs;
    for (const u64 edge : edgeValues(from)) inputs.push_back({edge});
    for (const u64 narrow : narrowValues) {
        const double value = to.toDouble(narrow);
        const double step = value - to.toDouble((narrow - 1) & lowBits(to.width));
        for (const double steps : {-0.5, -0.25, 0.0, 0.25, 0.5})
            for (const int nudge : {-1, 0, 1})
                inputs.push_back({(from.fromDouble(value + steps * step) + nudge) & lowBits(from.width)});
        inputs.push_back({random() & lowBits(from.width)});
    }
    return inputs;
}

void expectResults(std::string_view target, FloatMode mode, const std::vector<Check>& checks,
                   const std::vector<Operands>& inputs) {
    std::vector<std::string> snippets(checks.size());
    std::ranges::transform(checks, snippets.begin(), &Check::snippet);
    std::vector<std::vector<std::vector<u64>>> results; // by engine, check and input
    for (const TestEngine& engine : testEngines())
        results.push_back(sweep(engine, target, mode.bits(), snippets, inputs));

    for (size_t index = 0; index < checks.size(); ++index) {
        const Check& check = checks[index];
        size_t wrongCount = 0;
        std::string examples;
        for (size_t row = 0; row < inputs.size(); ++row) {
            const Operands& in = inputs[row];
            const u64 result = results[0][index][row];
            const u64 expected = check.expected(in);
            const bool isRight = result == expected || (check.isCloseEnough && check.isCloseEnough(in, result));
            const bool allAgree =
                std::ranges::all_of(results, [&](const auto& each) { return each[index][row] == result; });
            if ((isRight && allAgree) || ++wrongCount > 4) continue;
            examples += fmt::format("\n  of {:#x}, {:#x}, {:#x}: expected {:#x}", in[0], in[1], in[2], expected);
            for (size_t engine = 0; engine < results.size(); ++engine)
                examples += fmt::format(", {} {:#x}", testEngines()[engine].name, results[engine][index][row]);
        }
        EXPECT_EQ(wrongCount, 0U) << fmt::format("{}\non {} with MODE {:#x}{}", check.snippet, target, mode.bits(),
                                                 examples);
    }
}

} // namespace wavelift
