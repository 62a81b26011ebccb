#include "Diff/IrArithmetic.hpp"

#include "Support/Error.hpp"

#include <llvm/ADT/APFloat.h>

#include <xmmintrin.h>

#include <algorithm>
#include <cmath>

namespace wavelift::differ {
namespace {

using enum IrOpcode;
using llvm::APFloat;

[[noreturn]] void unknown(const IrInst& inst) {
    fail(ErrorCode::Internal, "the IR evaluator has no rule for '{}'", info(inst.op).spelling);
}

/// The host's rounding and result flushing follow the rule. Operands and results inside must be volatile.
class HostMode {
public:
    explicit HostMode(IrFloatRule rule) {
        constexpr unsigned roundings[] = {_MM_ROUND_NEAREST, _MM_ROUND_UP, _MM_ROUND_DOWN, _MM_ROUND_TOWARD_ZERO};
        _mm_setcsr(_MM_MASK_MASK | roundings[static_cast<u8>(rule.rounding)] |
                   (rule.results == IrDenormals::Flush ? _MM_FLUSH_ZERO_ON : 0));
    }
    HostMode(const HostMode&) = delete;
    HostMode& operator=(const HostMode&) = delete;
    ~HostMode() { _mm_setcsr(_MM_MASK_MASK); }
};

u64 convertHalf(APFloat value, const llvm::fltSemantics& format, IrRounding rounding) {
    constexpr llvm::RoundingMode modes[] = {APFloat::rmNearestTiesToEven, APFloat::rmTowardPositive,
                                            APFloat::rmTowardNegative, APFloat::rmTowardZero};
    bool isInexact = false;
    value.convert(format, modes[static_cast<u8>(rounding)], &isInexact);
    return value.bitcastToAPInt().getZExtValue();
}

template <class F>
class FloatLane {
public:
    FloatLane(const IrInst& inst, const LaneArguments& arguments) : inst(inst), arguments(arguments) {}

    u64 evaluate() const {
        const F x = input(0), y = input(1);
        int exponent = 0;
        switch (inst.op) {
        case Flush: return std::bit_cast<Bits>(flushed(x));
        case IsDenormal: return std::fpclassify(x) == FP_SUBNORMAL ? 1 : 0;
        case FrexpExp: return std::isfinite(std::frexp(x, &exponent)) ? exponent : 0;
        case FMin:
        case FMax: return output((x < y || (x == y && std::signbit(x))) == (inst.op == FMin) ? x : y);
        case FCmp:
            return (inst.immediate & (x < y    ? orderLess
                                      : x == y ? orderEqual
                                      : x > y  ? orderGreater
                                               : orderUnordered)) != 0;
        case SToF: return output(rounded<F>(signExtend(arguments[0], 32)));
        case UToF: return output(rounded<F>(static_cast<i64>(arguments[0])));
        case FToS: return std::isnan(x) ? 0 : static_cast<i64>(std::clamp<double>(x, INT32_MIN, INT32_MAX));
        case FToU: return std::isnan(x) ? 0 : static_cast<i64>(std::clamp<double>(x, 0, UINT32_MAX));
        case Widen: return std::bit_cast<u64>(rounded<double>(x));
        case Narrow: return output(rounded<F>(std::bit_cast<double>(arguments[0])));
        case FromHalf:
            return convertHalf({APFloat::IEEEhalf(), llvm::APInt(16, arguments[0] & 0xffff)}, APFloat::IEEEsingle(),
                               inst.rule.rounding);
        case ToHalf: return convertHalf(APFloat(x), APFloat::IEEEhalf(), inst.rule.rounding);
        default: break;
        }
        const F result = arithmetic(x, y, input(2));
        return std::isnan(result) ? chosenNan() : output(result);
    }

private:
    using Bits = std::conditional_t<sizeof(F) == 4, u32, u64>;
    static constexpr Bits quietBit = Bits{1} << (std::numeric_limits<F>::digits - 2);

    static F flushed(F value) { return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(F{0}, value) : value; }

    F input(size_t index) const {
        const auto value = std::bit_cast<F>(static_cast<Bits>(arguments[index]));
        return hasFloatRule(inst.op) && inst.rule.inputs == IrDenormals::Flush ? flushed(value) : value;
    }
    u64 output(F value) const {
        return std::bit_cast<Bits>(inst.rule.results == IrDenormals::Flush ? flushed(value) : value);
    }

    template <class To, class From>
    To rounded(From exact) const {
        const volatile From source = exact;
        const HostMode mode(inst.rule);
        const volatile To result = static_cast<To>(+source);
        return result;
    }

    F arithmetic(F x, F y, F z) const {
        int exponent = 0;
        switch (inst.op) {
        case Floor: return std::floor(x);
        case Ceil: return std::ceil(x);
        case Trunc: return std::trunc(x);
        case RoundEven: return std::nearbyint(x);
        case FrexpMant: return std::frexp(x, &exponent);
        case Ldexp: {
            // A long double holds the product exactly, and no host mode flushes it.
            constexpr i32 reach = 4000;
            const long double exact =
                std::ldexp(static_cast<long double>(x), std::clamp(static_cast<i32>(arguments[1]), -reach, reach));
            const bool isFlushed =
                inst.rule.results == IrDenormals::Flush && std::abs(exact) < std::numeric_limits<F>::min();
            return isFlushed ? std::copysign(F{0}, x) : scaled(exact);
        }
        default: break;
        }
        const volatile F a = x, b = y, c = z;
        const HostMode mode(inst.rule);
        volatile F result = 0;
        switch (inst.op) {
        case FAdd: result = a + b; break;
        case FMul: result = a * b; break;
        case FDiv: result = a / b; break;
        case Fma: result = std::fma(+a, +b, +c); break;
        case Sqrt: result = std::sqrt(+a); break;
        default: unknown(inst);
        }
        return result;
    }

    /// Two factors that F holds exactly, so that the host rounds once.
    F scaled(long double exact) const {
        constexpr int reach = std::numeric_limits<F>::max_exponent - 1;
        int exponent = 0;
        const long double fraction = std::frexp(exact, &exponent);
        if (!std::isfinite(exact) || exact == 0) return static_cast<F>(exact);
        const int half = std::clamp(exponent / 2, 2 - reach, reach);
        const volatile F a = std::ldexp(static_cast<F>(fraction), half);
        const volatile F b = std::ldexp(F{1}, std::clamp(exponent - half, 2 - reach, reach));
        const HostMode mode(inst.rule);
        const volatile F result = a * b;
        return result;
    }

    u64 chosenNan() const {
        const size_t count = inst.op == Ldexp ? 1 : inst.args.size();
        for (size_t index = 0; index < count && !(index == 2 && std::isnan(input(0) * input(1))); ++index)
            if (std::isnan(input(index))) return arguments[index] | (inst.rule.nans == IrNans::Quieted ? quietBit : 0);
        return ~(quietBit - 1);
    }

    const IrInst& inst;
    const LaneArguments& arguments;
};

} // namespace

u64 evaluateLane(const IrInst& inst, IrType type, const LaneArguments& arguments) {
    if (hasFloatRule(inst.op) || inst.op == Flush || inst.op == IsDenormal) {
        const bool isDouble =
            (type == IrType::F64 || inst.type == IrType::F64) && inst.op != Widen && inst.op != Narrow;
        return isDouble ? FloatLane<double>(inst, arguments).evaluate() : FloatLane<float>(inst, arguments).evaluate();
    }
    const unsigned width = bitWidth(type);
    const auto [a, b, c] = arguments;
    const i64 signedA = signExtend(a, width), signedB = signExtend(b, width);
    switch (inst.op) {
    case Add: return a + b;
    case Sub: return a - b;
    case Mul: return a * b;
    case UMulHigh: return a * b >> 32;
    case SMulHigh: return signedA * signedB >> 32;
    case UDiv: return a / std::max<u64>(b, 1);
    case And: return a & b;
    case Or: return a | b;
    case Xor: return a ^ b;
    case Shl: return a << b % width;
    case LShr: return a >> b % width;
    case AShr: return signedA >> b % width;
    case FunnelShr: return (a << 32 | b) >> c % 32;
    case UMin: return std::min(a, b);
    case UMax: return std::max(a, b);
    case SMin: return std::min(signedA, signedB);
    case SMax: return std::max(signedA, signedB);
    case PopCount: return std::popcount(a);
    case LeadingZeros: return width - std::bit_width(a);
    case TrailingZeros: return std::min<unsigned>(width, std::countr_zero(a));
    case BitReverse: return llvm::reverseBits(a) >> (64 - width);
    case AddWithCarry: return a + b + c;
    case CarryOut: return (a + b + c) >> 32;
    case SubWithBorrow: return a - b - c;
    case BorrowOut: return a < b + c ? 1 : 0;
    case Eq: return a == b ? 1 : 0;
    case ULt: return a < b ? 1 : 0;
    case SLt: return signedA < signedB ? 1 : 0;
    case Select:
    case SelectRare: return a != 0 ? b : c;
    case ZExt:
    case Low:
    case BitCast: return a;
    case SExt: return signedA;
    case High: return a >> 32;
    case Pack: return a | b << 32;
    case FNeg: return a ^ u64{1} << (width - 1);
    case FAbs: return a & lowBits(width - 1);
    default: unknown(inst);
    }
}

u64 evaluateAtomic(const IrAccess& access, u64 old, u64 operand, u64 expected) {
    const i64 signedOld = signExtend(old, 8 * access.bytes), signedOperand = signExtend(operand, 8 * access.bytes);
    switch (access.atomic) {
    case IrAtomic::Swap: break;
    case IrAtomic::CompareSwap: return old == expected ? operand : old;
    case IrAtomic::Add: return old + operand;
    case IrAtomic::Sub: return old - operand;
    case IrAtomic::And: return old & operand;
    case IrAtomic::Or: return old | operand;
    case IrAtomic::Xor: return old ^ operand;
    case IrAtomic::UMin: return std::min(old, operand);
    case IrAtomic::UMax: return std::max(old, operand);
    case IrAtomic::SMin: return std::min(signedOld, signedOperand);
    case IrAtomic::SMax: return std::max(signedOld, signedOperand);
    case IrAtomic::IncrementWrap: return old >= operand ? 0 : old + 1;
    case IrAtomic::DecrementWrap: return old == 0 || old > operand ? operand : old - 1;
    case IrAtomic::SubIfNotBelow: return old >= operand ? old - operand : old;
    case IrAtomic::SubSaturate: return old >= operand ? old - operand : 0;
    }
    return operand;
}

} // namespace wavelift::differ
