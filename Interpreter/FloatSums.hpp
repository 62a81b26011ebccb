// How dot products and matrix instructions add up floats. AMD gives no rule; ours is a chain of f32 fused
// multiply-adds that starts from the accumulator, under IEEE 754's defaults whatever MODE says.
#pragma once

#include "Interpreter/Arithmetic.hpp"
#include "Interpreter/SmallFloats.hpp"

#include <array>

namespace wavelift::interpreter {

/// Adds `terms` products to each of `sums`, which hold f32 bits. `factors(k, index)` gives a product's pair.
template <size_t count, class Factors>
void addProducts(std::array<u32, count>& sums, u32 terms, Factors factors) {
    const auto step = [&](const auto& fp, u32 k, u32 index, u32 sum) {
        const auto [a, b] = factors(k, index);
        return fp.fma(a, b, F32{sum}).bits;
    };
    std::array<u32, count> quick = sums;
    for (u32 k = 0; k < terms; ++k)
        for (u32 index = 0; index < count; ++index) quick[index] = step(HostArithmetic{}, k, index, quick[index]);

    u32 greatest = 0;
    for (const u32 sum : quick) greatest = std::max(greatest, F32{sum}.magnitude());
    for (u32 index = 0; F32{greatest}.isNan() && index < count; ++index) {
        if (!F32{quick[index]}.isNan()) continue;
        quick[index] = sums[index];
        for (u32 k = 0; k < terms; ++k) quick[index] = step(GuestArithmetic{}, k, index, quick[index]);
    }
    sums = quick;
}

/// For a 16-bit destination. A NaN is already quiet, and keeps the top of its payload.
template <SmallFloat format>
u16 narrowSum(F32 sum) {
    return fromHost<std::conditional_t<format == SmallFloat::F16, F16, BF16>>(toHost(sum)).bits;
}

} // namespace wavelift::interpreter
