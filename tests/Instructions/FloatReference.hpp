// Guest floating point restated over llvm::APFloat, and inputs that probe its edges.
#pragma once

#include "Guest.hpp"

namespace wavelift {

struct FloatFormat {
    u32 width;
    u32 fractionBits;

    u64 sign() const { return u64{1} << (width - 1); }
    u64 infinity() const { return lowBits(width - 1) & ~lowBits(fractionBits); }
    u64 smallestNormal() const { return u64{1} << fractionBits; }
    u64 quietBit() const { return smallestNormal() / 2; }
    u64 defaultNan() const { return sign() | infinity() | quietBit(); }
    u64 magnitude(u64 bits) const { return bits & (sign() - 1); }
    bool isNan(u64 bits) const { return magnitude(bits) > infinity(); }
    u64 flushed(u64 bits) const { return magnitude(bits) < smallestNormal() ? bits & sign() : bits; }

    double toDouble(u64 bits) const;
    /// Rounds to nearest even. Any NaN gives the default one.
    u64 fromDouble(double value) const;
};

constexpr FloatFormat f16{16, 10};
constexpr FloatFormat f32{32, 23};
constexpr FloatFormat f64{64, 52};

/// The same settings for every width, with IEEE and DX10_CLAMP on.
struct FloatMode {
    u32 rounding = 0; // as in MODE: nearest even, up, down, toward zero
    bool keepsInputs = true;
    bool keepsResults = true;

    u32 bits() const;
};

enum class Arithmetic { Add, Multiply, Fma, Divide };

u64 referenceArithmetic(Arithmetic operation, FloatFormat format, FloatMode mode, Operands operands);
u64 referenceConversion(FloatFormat from, FloatFormat to, FloatMode mode, u64 bits);
u64 referenceFromInteger(FloatFormat to, FloatMode mode, i64 value);

/// Every triple of edge values, then seeded random ones that aim at cancellation, ties and underflow.
std::vector<Operands> arithmeticInputs(FloatFormat format);
/// Values of `from` on, beside and halfway between the values of `to`.
std::vector<Operands> narrowingInputs(FloatFormat from, FloatFormat to);

struct Check {
    std::string snippet; // as for sweep()
    std::function<u64(const Operands&)> expected;
    /// If set, accepts a result that is not the expected one.
    std::function<bool(const Operands&, u64 result)> isCloseEnough;
};

/// Sweeps on every engine, and fails the test for each snippet that gives a wrong result or two different ones.
void expectResults(std::string_view target, FloatMode mode, const std::vector<Check>& checks,
                   const std::vector<Operands>& inputs);

} // namespace wavelift
