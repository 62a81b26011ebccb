// Float arithmetic in every width, comparisons and conversions, and the matrix product.
#include "WaveAbi/Transcendentals.hpp"
#include "WaveInterpreter/LaneOperation.hpp"

#include <cmath>

namespace wavelift::wave::interpreter {
namespace {

using enum Opcode;
using std::bit_cast;

template <class F>
using BitsOf = std::conditional_t<sizeof(F) == 8, u64, u32>;

template <class F>
F quieted(F nan) {
    constexpr BitsOf<F> quietBit = BitsOf<F>{1} << (std::numeric_limits<F>::digits - 2);
    return bit_cast<F>(bit_cast<BitsOf<F>>(nan) | quietBit);
}

template <class F>
constexpr F defaultNan = -std::numeric_limits<F>::quiet_NaN();

template <class F>
F firstNan() {
    return defaultNan<F>;
}
template <class F, class... Rest>
F firstNan(F first, Rest... rest) {
    const F later = firstNan<F>(rest...);
    return std::isnan(first) ? first : later;
}

/// The host's result, but with our NaN: its own depends on the order in which the compiler puts the operands.
template <class F, class... Sources>
F withNanRule(F result, Sources... sources) {
    const F nan = quieted(firstNan<F>(sources...));
    return std::isnan(result) ? nan : result;
}

template <class F>
F add(F a, F b) {
    return withNanRule(a + b, a, b);
}
template <class F>
F subtract(F a, F b) {
    return add(a, -b);
}
template <class F>
F multiply(F a, F b) {
    return withNanRule(a * b, a, b);
}
template <class F>
F multiplyAdd(F a, F b, F c) {
    const F addend = std::isnan(a * b) ? 0 : c;
    return withNanRule(std::fma(a, b, c), a, b, addend);
}
template <class F>
F divide(F a, F b) {
    return withNanRule(a / b, a, b);
}
template <class F>
F squareRoot(F a) {
    return withNanRule(std::sqrt(a), a);
}

/// `ifEqual` tells the zeros apart.
float extreme(float a, float b, bool aWins, u32 ifEqual) {
    const float ordered = a == b ? bit_cast<float>(ifEqual) : aWins ? a : b;
    return withNanRule(std::isnan(b) ? a : ordered, a);
}

float clamp(float a, float low, float high) {
    const float raised = a < low ? low : a;
    return raised > high ? high : raised;
}

struct Half {
    static float widen(u32 bits) { return bit_cast<_Float16>(static_cast<u16>(bits)); }
    static u32 narrow(float value) { return bit_cast<u16>(static_cast<_Float16>(value)); }

    /// A double holds the sum closely enough. Rounding it to odd keeps the two narrowings from rounding twice.
    static float fused(float a, float b, float c) {
        constexpr u64 dropped = lowBits(std::numeric_limits<double>::digits - std::numeric_limits<float>::digits);
        const auto sum = bit_cast<u64>(static_cast<double>(a) * b + c);
        const auto odd = static_cast<float>(bit_cast<double>((sum | ((sum & dropped) + dropped)) & ~dropped));
        const float ifNan = multiplyAdd(a, b, c);
        return std::isnan(ifNan) ? ifNan : odd;
    }
};

struct BFloat {
    static float widen(u32 bits) { return bit_cast<float>(bits << 16); }
    static u32 narrow(float value) { return bit_cast<u32>(value) >> 16; }
    static float fused(float a, float b, float c) { return multiplyAdd(a, b, c); }
};

template <class Format, auto function, class... Bits>
u32 inLowHalf(Bits... sources) {
    return Format::narrow(function(Format::widen(sources)...));
}

template <class Format, auto function, class... Bits>
u32 inBothHalves(Bits... sources) {
    return inLowHalf<Format, function>(sources...) | inLowHalf<Format, function>(sources >> 16 ...) << 16;
}

struct ShortOpcodes {
    Opcode add, subtract, multiply, multiplyAdd, packedAdd, packedMultiply, packedMultiplyAdd;
};

template <class Format>
void addShortArithmetic(Operations& operations, const ShortOpcodes& opcodes) {
    operations[opcodes.add] = inEachLane([](u32 a, u32 b) { return inLowHalf<Format, add<float>>(a, b); });
    operations[opcodes.subtract] = inEachLane([](u32 a, u32 b) { return inLowHalf<Format, subtract<float>>(a, b); });
    operations[opcodes.multiply] = inEachLane([](u32 a, u32 b) { return inLowHalf<Format, multiply<float>>(a, b); });
    operations[opcodes.multiplyAdd] =
        inEachLane([](u32 a, u32 b, u32 c) { return inLowHalf<Format, Format::fused>(a, b, c); });
    operations[opcodes.packedAdd] = inEachLane([](u32 a, u32 b) { return inBothHalves<Format, add<float>>(a, b); });
    operations[opcodes.packedMultiply] =
        inEachLane([](u32 a, u32 b) { return inBothHalves<Format, multiply<float>>(a, b); });
    operations[opcodes.packedMultiplyAdd] =
        inEachLane([](u32 a, u32 b, u32 c) { return inBothHalves<Format, Format::fused>(a, b, c); });
}

template <class F>
void addArithmetic(Operations& operations) {
    const auto of = [&operations](Opcode ifSingle, Opcode ifDouble) -> Operation& {
        return operations[sizeof(F) == 4 ? ifSingle : ifDouble];
    };
    of(Fadd, Dadd) = inEachLane([](F a, F b) { return add(a, b); });
    of(Fsub, Dsub) = inEachLane([](F a, F b) { return subtract(a, b); });
    of(Fmul, Dmul) = inEachLane([](F a, F b) { return multiply(a, b); });
    of(Fma, Dma) = inEachLane([](F a, F b, F c) { return multiplyAdd(a, b, c); });
    of(Fdiv, Ddiv) = inEachLane([](F a, F b) { return divide(a, b); });
    of(Fsqrt, Dsqrt) = inEachLane([](F a) { return squareRoot(a); });
}

void addSingleFunctions(Operations& operations) {
    constexpr u32 signBit = 1U << 31;
    operations[Fneg] = inEachLane([](u32 a) { return a ^ signBit; });
    operations[Fabs] = inEachLane([](u32 a) { return a & ~signBit; });
    operations[Fmin] =
        inEachLane([](float a, float b) { return extreme(a, b, a < b, bit_cast<u32>(a) | bit_cast<u32>(b)); });
    operations[Fmax] =
        inEachLane([](float a, float b) { return extreme(a, b, a > b, bit_cast<u32>(a) & bit_cast<u32>(b)); });
    operations[Fclamp] = inEachLane([](float a, float low, float high) { return clamp(a, low, high); });
    operations[Fsat] = inEachLane([](float a) { return clamp(a, 0, 1); });
    operations[Frcp] = inEachLane([](float a) { return divide(1.0F, a); });
    operations[Frsqrt] = inEachLane([](float a) { return withNanRule(1 / std::sqrt(a), a); });
    operations[Ffloor] = inEachLane([](float a) { return withNanRule(std::floor(a), a); });
    operations[Fceil] = inEachLane([](float a) { return withNanRule(std::ceil(a), a); });
    operations[Fround] = inEachLane([](float a) { return withNanRule(std::nearbyint(a), a); });
    operations[Ftrunc] = inEachLane([](float a) { return withNanRule(std::trunc(a), a); });
    operations[Ffract] = inEachLane([](float a) { return withNanRule(a - std::trunc(a), a); });
    operations[Fsin] = inEachLane([](float a) { return builtins::sinRadians(a); });
    operations[Fcos] = inEachLane([](float a) { return builtins::cosRadians(a); });
    operations[Fexp2] = inEachLane([](float a) { return builtins::exp2(a); });
    operations[Flog2] = inEachLane([](float a) { return builtins::log2OfAny(a); });
}

void addComparisons(Operations& operations) {
    operations[FcmpEq] = inEachLane([](float a, float b) { return a == b; });
    operations[FcmpNe] = inEachLane([](float a, float b) { return a != b; });
    operations[FcmpLt] = inEachLane([](float a, float b) { return a < b; });
    operations[FcmpLe] = inEachLane([](float a, float b) { return a <= b; });
    operations[FcmpGt] = inEachLane([](float a, float b) { return a > b; });
    operations[FcmpGe] = inEachLane([](float a, float b) { return a >= b; });
    operations[FcmpOrd] = inEachLane([](float a, float b) { return !std::isunordered(a, b); });
    operations[FcmpUnord] = inEachLane([](float a, float b) { return std::isunordered(a, b); });
}

template <class Integer>
Integer saturated(float a) {
    using Limits = std::numeric_limits<Integer>;
    constexpr auto lowest = static_cast<float>(Limits::min()), pastHighest = static_cast<float>(Limits::max());
    const auto inRange = static_cast<Integer>(a > lowest && a < pastHighest ? a : 0);
    return a >= pastHighest ? Limits::max() : a <= lowest ? Limits::min() : inRange;
}

/// Hosts keep a NaN's sign and leading payload bits when they change its width.
void addConversions(Operations& operations) {
    operations[CvtF32I32] = inEachLane([](i32 a) { return static_cast<float>(a); });
    operations[CvtF32U32] = inEachLane([](u32 a) { return static_cast<float>(a); });
    operations[CvtI32F32] = inEachLane([](float a) { return saturated<i32>(a); });
    operations[CvtU32F32] = inEachLane([](float a) { return saturated<u32>(a); });
    operations[CvtF32F16] = inEachLane([](u32 a) { return Half::widen(a); });
    operations[CvtF16F32] = inEachLane([](float a) { return Half::narrow(a); });
    operations[CvtF32F64] = inEachLane([](double a) { return static_cast<float>(a); });
    operations[CvtF64F32] = inEachLane([](float a) { return static_cast<double>(a); });
    operations[CvtF32Bf16] = inEachLane([](u32 a) { return BFloat::widen(a); });
    operations[CvtBf16F32] = inEachLane([](float a) { return BFloat::narrow(withNanRule(a, a)); });
}

void multiplyFragments(Wave& wave, const Instruction& instruction, u64 lanes) {
    const auto fragment = [&](Field field) { return &wave.state.rows[wave.program.fragmentRow(instruction, field)]; };
    const Row *const a = fragment(Rd), *const b = fragment(Rs1);
    Row* const c = fragment(Rs2);
    for (u32 element = 0; element < fragmentElements; ++element)
        for (u32 k = 0; k < fragmentSide; ++k) {
            const u32 column = element % fragmentSide;
            const Row &left = a[element - column + k], &right = b[k * fragmentSide + column];
            const Row sum = wave.rowOf([&](size_t lane) {
                const float product = multiply(bit_cast<float>(left[lane]), bit_cast<float>(right[lane]));
                return bit_cast<u32>(add(bit_cast<float>(c[element][lane]), product));
            });
            wave.merge(c[element], sum, lanes);
        }
}

} // namespace

void addFloatOperations(Operations& operations) {
    addArithmetic<float>(operations);
    addArithmetic<double>(operations);
    addShortArithmetic<Half>(operations, {Hadd, Hsub, Hmul, Hma, Hadd2, Hmul2, Hma2});
    addShortArithmetic<BFloat>(operations, {Badd, Bsub, Bmul, Bma, Badd2, Bmul2, Bma2});
    addSingleFunctions(operations);
    addComparisons(operations);
    addConversions(operations);
    operations[MmaCompute] = multiplyFragments;
}

} // namespace wavelift::wave::interpreter
