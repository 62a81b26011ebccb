// Half of a VGPR holds one value of k, or a few, for 16 rows of A or 16 columns of B (CDNA5 manual 7.12.2). So widening
// needs no transpose, and each step of a sum is a row of B times an element of A.
#include "RdnaAbi/Builtins/MatrixRoutine.hpp"

#include "RdnaDecoder/RdnaInstruction.hpp"

#include <cstring>
#include <numeric>

// Vectors go only to functions that are inlined, so it does not matter that hosts pass them differently.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace wavelift {
namespace {

constexpr unsigned side = 16, maxDepth = 128, rowsPerTile = 8;
constexpr u32 signBit = 0x80000000, infinity = 0x7f800000, defaultNan = 0x7fc00000;

using Floats [[gnu::vector_size(4 * side)]] = float;
using Words [[gnu::vector_size(4 * side)]] = u32;
using SignedWords [[gnu::vector_size(4 * side)]] = i32;
using Rows = const BuiltinCall::Row*;

#define WAVELIFT_INLINE [[gnu::always_inline]] inline

WAVELIFT_INLINE Floats asFloats(Words bits) { return reinterpret_cast<Floats>(bits); }
WAVELIFT_INLINE Words asWords(Floats value) { return reinterpret_cast<Words>(value); }

WAVELIFT_INLINE Words halfOf(const BuiltinCall::Row& row, unsigned half) {
    Words words;
    std::memcpy(&words, &row[side * half], sizeof words);
    return words;
}

WAVELIFT_INLINE Floats multiplyAdd(Floats a, Floats b, Floats c) {
#if __has_builtin(__builtin_elementwise_fma)
    return __builtin_elementwise_fma(a, b, c);
#else
    for (unsigned lane = 0; lane < side; ++lane) c[lane] = __builtin_fmaf(a[lane], b[lane], c[lane]);
    return c;
#endif
}

WAVELIFT_INLINE Floats inAllLanes(float value) { return value - Floats{}; }

/// The finite number whose exponent and fraction fields these are, once the fraction is aligned with an f32's.
template <unsigned exponentBits>
WAVELIFT_INLINE Floats finiteMagnitude(Words aligned) {
    constexpr u32 bias = (1 << (exponentBits - 1)) - 1;
    constexpr float smallestNormal = 1.0F / static_cast<float>(1 << bias) * 2;
    const Floats normal = asFloats(aligned + ((127 - bias) << 23));
    const Floats denormal = multiplyAdd(normal, inAllLanes(2), inAllLanes(-smallestNormal));
    return denormal < normal ? denormal : normal;
}

constexpr unsigned widthOf(MatrixElement element) {
    constexpr unsigned widths[] = {8, 8, 6, 6, 4, 16, 16, 32, 8, 8};
    return widths[static_cast<u8>(element)];
}

/// From the top bits; those below the element are ignored.
template <MatrixElement element>
WAVELIFT_INLINE Floats widen(Words bits) {
    using enum MatrixElement;
    constexpr unsigned width = widthOf(element);
    constexpr u32 own = ~0U << (32 - width);
    if constexpr (element == F32 || element == BF16) {
        return asFloats(bits & own);
    } else if constexpr (element == U8 || element == I8) {
        const SignedWords number =
            element == I8 ? reinterpret_cast<SignedWords>(bits) >> 24 : reinterpret_cast<SignedWords>(bits >> 24);
        return __builtin_convertvector(number, Floats);
    } else {
        constexpr unsigned exponentBits = element == Fp8 ? 4 : element == Bf6 ? 3 : width < 8 ? 2 : 5;
        constexpr u32 allOnes = (own & ~signBit) >> (8 - exponentBits);
        const Words aligned = (bits >> (8 - exponentBits)) & allOnes;
        Words result = asWords(finiteMagnitude<exponentBits>(aligned)) | (bits & signBit);
        if constexpr (element == Fp8) result = aligned == allOnes ? result | defaultNan : result;
        if constexpr (exponentBits == 5) result = aligned >= (31U << 23) ? result | infinity : result;
        return asFloats(result);
    }
}

/// `byK[k]` becomes that element of each of 16 rows of A, or columns of B.
template <MatrixElement element>
WAVELIFT_INLINE void widenAll(Rows rows, unsigned depth, unsigned run, Floats* byK) {
    constexpr unsigned width = widthOf(element);
    constexpr unsigned groupBits = std::lcm(width, 32U), perGroup = groupBits / width;
    for (unsigned slot = 0; slot < depth / 2; slot += perGroup, rows += groupBits / 32) {
        for (unsigned half = 0; half < 2; ++half) {
            Floats* out = byK + slot + (slot & ~(run - 1)) + half * run;
#pragma GCC unroll 16
            for (unsigned index = 0; index < perGroup; ++index) {
                const unsigned dword = ((index + 1) * width - 1) / 32, top = ((index + 1) * width - 1) % 32 + 1;
                Words bits = halfOf(rows[dword], half) << (32 - top);
                if (top < width) bits |= halfOf(rows[dword - 1], half) >> top;
                out[index] = widen<element>(bits);
            }
        }
    }
}

WAVELIFT_INLINE void widenInput(const MatrixForm::Input& input, Rows rows, unsigned depth, Floats* byK) {
    using enum MatrixElement;
    switch (input.element) {
    case Fp8: return widenAll<Fp8>(rows, depth, input.run, byK);
    case Bf8: return widenAll<Bf8>(rows, depth, input.run, byK);
    case Fp6: return widenAll<Fp6>(rows, depth, input.run, byK);
    case Bf6: return widenAll<Bf6>(rows, depth, input.run, byK);
    case Fp4: return widenAll<Fp4>(rows, depth, input.run, byK);
    case F16: return widenAll<F16>(rows, depth, input.run, byK);
    case BF16: return widenAll<BF16>(rows, depth, input.run, byK);
    case F32: return widenAll<F32>(rows, depth, input.run, byK);
    case U8: return widenAll<U8>(rows, depth, input.run, byK);
    case I8: return widenAll<I8>(rows, depth, input.run, byK);
    }
}

WAVELIFT_INLINE Floats scalesOf(const MatrixForm::Input& input, Rows rows, unsigned half, unsigned block) {
    const Words bytes = halfOf(rows[block / 4], half) >> (block % 4 * 8) & 0xff;
    const auto format = static_cast<RdnaScaleFormat>(input.scaleFormat);
    if (format == RdnaScaleFormat::E4M3) return widen<MatrixElement::Fp8>((bytes & 0x7f) << 24);
    constexpr u32 smallestPower = 0x00400000;
    const Words power = bytes == 0 ? bytes | smallestPower : bytes << 23;
    const Words finite = format == RdnaScaleFormat::E8M0 ? power : asWords(finiteMagnitude<5>(bytes << 20));
    return asFloats(bytes == 0xff ? finite | defaultNan : finite);
}

/// One tile of D. `height` rows of it fit in the host's registers.
template <unsigned height>
class Tile {
public:
    WAVELIFT_INLINE Tile(BuiltinCall& call, const MatrixForm& form, unsigned number, const Floats* b)
        : call(call), form(form), number(number), b(b) {
        const Rows rowsOfA = &call.rows[MatrixRows::a + number * rowsPerTile];
        widenInput(form.inputs[0], rowsOfA, form.depth, a);
    }

    WAVELIFT_INLINE void compute() {
        for (unsigned first = 0; first < side; first += height) {
            Floats sums[height];
            for (unsigned row = 0; row < height; ++row)
                sums[row] =
                    asFloats(halfOf(call.rows[MatrixRows::c + vgprOf(first + row)], (first + row) / rowsPerTile));
            if (form.isSparse)
                addSparse(sums, first);
            else if (form.block != 0)
                addScaled(sums, first);
            else
                addDense(sums, first, 0, form.depth);
            for (unsigned row = 0; row < height; ++row) {
                const Words bits = asWords(sums[row]);
                const Words result = (bits & ~signBit) > infinity ? Words{} + defaultNan : bits;
                std::memcpy(&call.results[vgprOf(first + row)][(first + row) / rowsPerTile * side], &result,
                            sizeof result);
            }
        }
    }

private:
    using Sums = Floats[height];

    unsigned vgprOf(unsigned row) const { return number * rowsPerTile + row % rowsPerTile; }

    /// As a scalar in memory, which the host can multiply by without a separate instruction.
    float elementOfA(unsigned row, unsigned k) const {
        float element = 0;
        std::memcpy(&element, reinterpret_cast<const u8*>(&a[k]) + sizeof element * row, sizeof element);
        return element;
    }

    WAVELIFT_INLINE void addDense(Sums& sums, unsigned first, unsigned start, unsigned end) const {
        Sums held;
#pragma GCC unroll 16
        for (unsigned row = 0; row < height; ++row) held[row] = sums[row];
        for (unsigned k = start; k < end; ++k) {
#pragma GCC unroll 16
            for (unsigned row = 0; row < height; ++row)
                held[row] = multiplyAdd(inAllLanes(elementOfA(first + row, k)), b[k], held[row]);
        }
#pragma GCC unroll 16
        for (unsigned row = 0; row < height; ++row) sums[row] = held[row];
    }

    WAVELIFT_INLINE void addScaled(Sums& sums, unsigned first) const {
        for (unsigned block = 0; block < form.depth / form.block; ++block) {
            Sums parts{};
            addDense(parts, first, block * form.block, (block + 1) * form.block);
            const Floats ofA = scalesOf(form.inputs[0], &call.rows[MatrixRows::scalesOfA], number, block);
            const Floats ofB = scalesOf(form.inputs[1], &call.rows[MatrixRows::scalesOfB], 0, block);
            for (unsigned row = 0; row < height; ++row)
                sums[row] = multiplyAdd(parts[row] * ofA[first + row], ofB, sums[row]);
        }
    }

    /// Each stored element has a two-bit place among four values of k, in the lane that holds it.
    WAVELIFT_INLINE void addSparse(Sums& sums, unsigned first) const {
        const unsigned run = form.inputs[0].run;
        for (unsigned stored = 0; stored < form.depth; ++stored) {
            const unsigned half = stored / run % 2, slot = stored / (2 * run) * run + stored % run;
            const u32* indices = &call.rows[MatrixRows::indices + slot / 16][side * half + first];
            for (unsigned row = 0; row < height; ++row) {
                const unsigned k = stored / 2 * 4 + bitField(indices[row], slot % 16 * 2, 2);
                sums[row] = multiplyAdd(inAllLanes(elementOfA(first + row, stored)), b[k], sums[row]);
            }
        }
    }

    Floats a[maxDepth];
    BuiltinCall& call;
    const MatrixForm& form;
    unsigned number;
    const Floats* b;
};

template <unsigned height>
WAVELIFT_INLINE void multiply(BuiltinCall& call) {
    MatrixForm form;
    std::memcpy(static_cast<void*>(&form), call.words.data(), sizeof form);
    Floats b[maxDepth];
    widenInput(form.inputs[1], &call.rows[MatrixRows::b], form.isSparse ? 2 * form.depth : form.depth, b);
    for (unsigned tile = 0; tile < form.tiles; ++tile) Tile<height>(call, form, tile, b).compute();
}

#ifdef __x86_64__
[[gnu::target("avx512f,avx512dq,avx512vl,avx512bw,fma")]] void multiplyWithAvx512(BuiltinCall& call) {
    multiply<16>(call);
}
[[gnu::target("avx2,fma")]] void multiplyWithAvx2(BuiltinCall& call) { multiply<4>(call); }
#endif

} // namespace

std::optional<Fault> multiplyMatrices(BuiltinCall& call) noexcept {
#ifdef __x86_64__
    const bool hasAvx512 =
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
    hasAvx512 ? multiplyWithAvx512(call) : multiplyWithAvx2(call);
#else
    multiply<4>(call);
#endif
    return std::nullopt;
}

} // namespace wavelift
