// Two arithmetics with one interface, so that an opcode's formula is written once. A wave is first computed in
// HostArithmetic, which vectorises; the lanes whose result is in doubt are then redone in GuestArithmetic.
#pragma once

#include "Interpreter/SoftFloat.hpp"
#include "RdnaDecoder/RdnaTarget.hpp"

#include <algorithm>
#include <cmath>

namespace wavelift::interpreter {

/// Right in every case.
class GuestArithmetic {
public:
    static constexpr bool isExact = true;

    /// IEEE 754's defaults, whatever MODE says.
    GuestArithmetic() = default;
    GuestArithmetic(u32 mode, RdnaGeneration generation);

    template <GuestFloat F>
    const FloatRules& rules() const {
        if constexpr (std::is_same_v<F, BF16>)
            return rulesBFloat;
        else if constexpr (sizeof(F) == 2)
            return rules16;
        else
            return sizeof(F) == 4 ? rules32 : rules64;
    }
    bool roundsToNearest() const {
        return rules32.rounding == Rounding::NearestEven && rules64.rounding == Rounding::NearestEven;
    }

    GuestArithmetic rounding(Rounding direction) const {
        GuestArithmetic changed = *this;
        changed.rules16.rounding = changed.rules32.rounding = changed.rules64.rounding = direction;
        return changed;
    }
    GuestArithmetic roundingToNearest() const { return rounding(Rounding::NearestEven); }
    /// For the f32 opcodes that never make a denormal.
    GuestArithmetic flushing() const {
        GuestArithmetic changed = *this;
        changed.rules32.flushResults = true;
        return changed;
    }

    template <GuestFloat F>
    F flushInput(F a) const {
        return rules<F>().flushInputs ? a.flushed() : a;
    }
    /// For a result that needs no rounding: it may still be flushed or quieted.
    template <GuestFloat F>
    F finish(F a) const {
        return propagate(rules<F>().flushResults ? a.flushed() : a);
    }
    template <GuestFloat F>
    F propagate(F a) const {
        return rules<F>().quietNans ? a.quieted() : a;
    }

    template <GuestFloat F>
    F add(F a, F b) const {
        return fma(a, F{F::one}, b);
    }
    template <GuestFloat F>
    F multiply(F a, F b) const {
        return fma(a, b, F::from(a.sign() ^ b.sign()));
    }
    /// (a * b + c) * 2^scale, rounded once.
    template <GuestFloat F>
    F fma(F a, F b, F c, int scale = 0) const {
        return F::from(soft::fma(F::format, rules<F>(), a.bits, b.bits, c.bits, scale));
    }
    template <GuestFloat F>
    F ldexp(F a, i32 exponent) const {
        constexpr i32 beyondAnyFormat = 4096;
        return F::from(soft::convert(F::format, F::format, rules<F>(), a.bits,
                                     std::clamp(exponent, -beyondAnyFormat, beyondAnyFormat)));
    }
    template <GuestFloat To, GuestFloat From>
    To convert(From a) const {
        return To::from(soft::convert(To::format, From::format, rules<To>(), a.bits, 0));
    }
    template <GuestFloat To, std::integral From>
    To convert(From a) const {
        const i64 wide = a;
        return To::from(soft::round(To::format, rules<To>(), wide < 0, std::abs(wide), 0));
    }

private:
    FloatRules rules16;
    FloatRules rules32;
    FloatRules rules64;
    FloatRules rulesBFloat;
};

/// Right when rounding to nearest even, unless isDoubtful says otherwise of the result. An operation that the host
/// cannot do in one step gives a NaN, which is always doubtful.
class HostArithmetic {
public:
    static constexpr bool isExact = false;

    template <GuestFloat F>
    static bool isDoubtful(F result, FloatRules rules) {
        return result.isNan() || (rules.flushResults && mayBeTiny(result)) || (rules.saturate && result.isInfinite());
    }

    HostArithmetic roundingToNearest() const { return *this; }
    HostArithmetic flushing() const {
        HostArithmetic changed;
        changed.alwaysFlushes = true;
        return changed;
    }

    template <GuestFloat F>
    F finish(F a) const {
        return alwaysFlushes && mayBeTiny(a) ? F{F::defaultNan} : a;
    }
    template <GuestFloat F>
    F propagate(F a) const {
        return a;
    }

    // An f32 has more than twice the precision of an f16, so rounding a sum to both in turn does no harm.
    template <GuestFloat F>
    F add(F a, F b) const {
        return finish(fromHost<F>(toHost(a) + toHost(b)));
    }
    template <GuestFloat F>
    F multiply(F a, F b) const {
        return finish(fromHost<F>(toHost(a) * toHost(b)));
    }
    template <GuestFloat F>
    F fma(F a, F b, F c, int scale = 0) const {
        F result;
        if constexpr (sizeof(F) == 2) {
            // The product of two bf16s is exact only while it is well within the range of an f32.
            const float product = toHost(a) * toHost(b);
            const bool fits = std::abs(product) > 0x1p-100F && std::abs(product) < 0x1p100F;
            const bool isExact = std::is_same_v<F, F16> || fits || a.isZero() || b.isZero();
            result = choose(isExact, fromHost<F>(sumRoundedToOdd(product, toHost(c))), F{F::defaultNan});
        } else {
            result = fromHost<F>(std::fma(toHost(a), toHost(b), toHost(c)));
        }
        return scale == 0 ? finish(result) : F{F::defaultNan};
    }
    template <GuestFloat F>
    F ldexp(F a, i32 exponent) const {
        const bool isNormal = exponent > -F::bias && exponent <= F::bias;
        return multiply(a, F::from(isNormal ? F::one + F::smallestNormal * exponent : F::defaultNan));
    }
    template <GuestFloat To, GuestFloat From>
    To convert(From a) const {
        return fromHost<To>(static_cast<HostFloat<To>>(toHost(a)));
    }
    template <GuestFloat To, std::integral From>
    To convert(From a) const {
        return fromHost<To>(static_cast<HostFloat<To>>(a));
    }

private:
    /// The smallest normal counts, since the host may have rounded a tiny value up to it.
    template <GuestFloat F>
    static bool mayBeTiny(F a) {
        return !a.isZero() && a.magnitude() <= F::smallestNormal;
    }

    /// An inexact sum gets an odd last bit, so that it can be rounded again. The error term is Knuth's two-sum.
    static float sumRoundedToOdd(float a, float b) {
        const float sum = a + b;
        const float partOfB = sum - a;
        const float error = (a - (sum - partOfB)) + (b - partOfB);
        const u32 bits = std::bit_cast<u32>(sum);
        const u32 truncated = bits - ((bits ^ std::bit_cast<u32>(error)) >> 31);
        return std::abs(error) > 0 ? std::bit_cast<float>(truncated | 1) : sum;
    }

    bool alwaysFlushes = false;
};

/// Which of two values a minimum or maximum takes when one is a NaN.
enum class NanChoice {
    Legacy,    // before RDNA4: a number, unless MODE.IEEE is set and the NaN is signaling
    Number,    // *_num
    Propagate, // minimum and maximum
};

template <GuestFloat F>
F chooseWithNan(const GuestArithmetic& fp, NanChoice choice, F a, F b) {
    if (choice == NanChoice::Number) return b.isNan() ? a.quieted() : b;
    // The manuals put a signaling NaN first here too, but gfx1201 does not.
    if (choice == NanChoice::Propagate) return a.isNan() ? a.quieted() : b.quieted();
    if (fp.rules<F>().quietNans && a.isSignaling()) return a.quieted();
    if (fp.rules<F>().quietNans && b.isSignaling()) return b.quieted();
    return b.isNan() ? a : b;
}

template <bool greatest, class Arithmetic, GuestFloat F>
F extremum(const Arithmetic& fp, NanChoice choice, F a, F b) {
    const F ordered = choose(a.isBelow(b) == greatest, b, a);
    const bool unordered = a.isNan() || b.isNan();
    if constexpr (Arithmetic::isExact)
        return unordered ? chooseWithNan(fp, choice, a, b) : ordered;
    else
        return choose(unordered, F{F::defaultNan}, ordered);
}

} // namespace wavelift::interpreter
