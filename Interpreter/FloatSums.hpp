// How dot products and matrix instructions add up floats. AMD gives no rule; ours is a chain of f32 fused
// multiply-adds that starts from the accumulator, under IEEE 754's defaults whatever MODE says.
#pragma once

#include "Interpreter/Arithmetic.hpp"
#include "Interpreter/SmallFloats.hpp"

namespace wavelift::interpreter {

/// `factors(k)` gives the pair for term k.
template <class Factors>
F32 sumOfProducts(F32 accumulator, u32 terms, Factors factors) {
    const auto sumIn = [&](const auto& fp) {
        F32 sum = accumulator;
        for (u32 k = 0; k < terms; ++k) {
            const auto [a, b] = factors(k);
            sum = fp.fma(a, b, sum);
        }
        return sum;
    };
    const F32 sum = sumIn(HostArithmetic{});
    return sum.isNan() ? sumIn(GuestArithmetic{}) : sum;
}

/// For a 16-bit destination.
inline u16 narrowSum(SmallFloat format, F32 sum) {
    if (format == SmallFloat::BF16) return GuestArithmetic{}.convert<BF16>(sum).bits;
    return sum.isNan() ? GuestArithmetic{}.convert<F16>(sum).bits : HostArithmetic{}.convert<F16>(sum).bits;
}

} // namespace wavelift::interpreter
