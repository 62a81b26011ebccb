// Float arithmetic in every format, and conversions. WAVE's rules are the IR's default ones.
#include "Ir/IrFloatFormats.hpp"
#include "WaveAbi/Transcendentals.hpp"
#include "WaveTranslation/Operation.hpp"

namespace wavelift::wave {
namespace {

/// The minimum or maximum, `ofNumbers`, unless a source is a NaN.
IrF32 ignoringNans(IrF32 a, IrF32 b, IrF32 ofNumbers) {
    const IrBool isFirstNan = isNan(a);
    const IrF32 ifSecondNan = select(isFirstNan, quieted(a), a);
    const IrF32 ifNan = select(isNan(b), ifSecondNan, b);
    return selectRare(compare(orderUnordered, a, b), ifNan, ofNumbers);
}

IrF32 clamped(IrF32 value, IrF32 lowest, IrF32 highest) {
    const IrF32 raised = select(value < lowest, lowest, value);
    return select(raised > highest, highest, raised);
}

IrF32 saturated(IrF32 value) {
    const IrF32 zero = value.builder->constant(0.0F);
    return clamped(value, zero, value.builder->constant(1.0F));
}

IrU32 truncateToBFloat(IrF32 value) { return bitsOf(value) >> 16; }

/// For f16 and bf16, alone or in pairs, which are computed in f32.
template <class Rule>
void applyToHalves(const Operation& operation, Rule rule) {
    const OperandType type = operation.instruction.info().type(Rd);
    const bool isBFloat = type == OperandType::Bf16 || type == OperandType::PackedBf16;
    const bool isPacked = type == OperandType::PackedF16 || type == OperandType::PackedBf16;
    IrU32 result = operation.builder.constant(0U);
    for (unsigned shift = 0; shift < (isPacked ? 32 : 16); shift += 16) {
        const auto widen = [&](unsigned field) {
            const IrU32 bits = operation.read(field) >> shift;
            return isBFloat ? widenBFloat(bits) : fromHalf(bits);
        };
        const auto narrow = [&](IrF32 value) {
            result = result | ((isBFloat ? truncateToBFloat(value) : toHalf(value)) << shift);
        };
        Operation::applyTo(rule, widen, narrow);
    }
    operation.write(result);
}

template <class Rule>
void applyInFormat(const Operation& operation, Rule rule) {
    const OperandType type = operation.instruction.info().type(Rd);
    if (type == OperandType::F32) return operation.apply<IrF32>(rule);
    if (type == OperandType::F64) return operation.apply<IrF64>(rule);
    applyToHalves(operation, rule);
}

void translateConversion(const Operation& operation) {
    using enum Opcode;
    switch (operation.instruction.opcode) {
    case CvtF32I32: return operation.apply<IrI32>(convert<float, i32>);
    case CvtF32U32: return operation.apply<IrU32>(convert<float, u32>);
    case CvtI32F32: return operation.apply<IrF32>(convert<i32, float>);
    case CvtU32F32: return operation.apply<IrF32>(convert<u32, float>);
    case CvtF32F16: return operation.apply<IrU32>(fromHalf);
    case CvtF16F32: return operation.apply<IrF32>(toHalf);
    case CvtF32F64: return operation.apply<IrF64>(convert<float, double>);
    case CvtF64F32: return operation.apply<IrF32>(convert<double, float>);
    case CvtF32Bf16: return operation.apply<IrU32>(widenBFloat);
    default:
        return operation.apply<IrF32>([](IrF32 a) {
            const IrF32 nan = quieted(a);
            return truncateToBFloat(select(isNan(a), nan, a));
        });
    }
}

} // namespace

void translateFloats(const Operation& operation) {
    using enum Opcode;
    using F = IrF32;
    switch (operation.instruction.opcode) {
    case Fadd:
    case Dadd:
    case Hadd:
    case Hadd2:
    case Badd:
    case Badd2: return applyInFormat(operation, [](auto a, auto b) { return a + b; });
    case Fsub:
    case Dsub:
    case Hsub:
    case Bsub: return applyInFormat(operation, [](auto a, auto b) { return a - b; });
    case Fmul:
    case Dmul:
    case Hmul:
    case Hmul2:
    case Bmul:
    case Bmul2: return applyInFormat(operation, [](auto a, auto b) { return a * b; });
    case Fma:
    case Dma:
    case Bma:
    case Bma2: return applyInFormat(operation, [](auto a, auto b, auto c) { return fma(a, b, c); });
    case Hma:
    case Hma2: return applyToHalves(operation, fmaOfHalves);
    case Fdiv:
    case Ddiv: return applyInFormat(operation, [](auto a, auto b) { return a / b; });
    case Fsqrt:
    case Dsqrt: return applyInFormat(operation, [](auto a) { return sqrt(a); });
    case Fneg: return operation.apply<F>([](F a) { return -a; });
    case Fabs: return operation.apply<F>([](F a) { return abs(a); });
    case Fmin: return operation.apply<F>([](F a, F b) { return ignoringNans(a, b, min(a, b)); });
    case Fmax: return operation.apply<F>([](F a, F b) { return ignoringNans(a, b, max(a, b)); });
    case Fclamp: return operation.apply<F>(clamped);
    case Fsat: return operation.apply<F>(saturated);
    case Frsqrt: return operation.apply<F>([](F a) { return 1.0F / sqrt(a); });
    case Frcp: return operation.apply<F>([](F a) { return 1.0F / a; });
    case Ffloor: return operation.apply<F>([](F a) { return floor(a); });
    case Fceil: return operation.apply<F>([](F a) { return ceil(a); });
    case Fround: return operation.apply<F>([](F a) { return roundEven(a); });
    case Ftrunc: return operation.apply<F>([](F a) { return trunc(a); });
    case Ffract: return operation.apply<F>([](F a) { return a - trunc(a); });
    case Fsin: return operation.apply<F>([](F a) { return builtins::sinRadians(a); });
    case Fcos: return operation.apply<F>([](F a) { return builtins::cosRadians(a); });
    case Fexp2: return operation.apply<F>([](F a) { return builtins::exp2(a); });
    case Flog2: return operation.apply<F>([](F a) { return builtins::log2OfAny(a); });
    default: return translateConversion(operation);
    }
}

} // namespace wavelift::wave
