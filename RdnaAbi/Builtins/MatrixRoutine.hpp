// The sums of gfx1250's WMMA and SWMMAC, for generated code: at up to 65,536 products each, they are too long to
// emit inline. The interpreter has its own statement of them.
#pragma once

#include "Runtime/BuiltinCall.hpp"

namespace wavelift {

/// The first five are in the order of RdnaMatrixFormat. Integer sums are exact in f32.
enum class MatrixElement : u8 { Fp8, Bf8, Fp6, Bf6, Fp4, F16, BF16, F32, U8, I8 };

struct MatrixForm {
    struct Input {
        MatrixElement element{};
        u8 run = 0;         // the two halves of the wave hold this many values of k in turn
        u8 scaleFormat = 0; // an RdnaScaleFormat
    };

    std::array<Input, 2> inputs; // A and B
    u8 depth = 0;                // stored elements in a row of A
    u8 block = 0;                // values of k that share a scale; 0 without scales
    u8 tiles = 1;                // of 16 rows, in A, C and D
    bool isSparse = false;       // a column of B is twice as deep
    u16 unused = 0;
};

/// Where the operands start among a call's rows. C, and D in the results, have 8 rows of f32 for each tile.
namespace MatrixRows {
constexpr unsigned a = 0, b = 16, c = 32;
constexpr unsigned indices = 48; // of a sparse A
/// Tile t takes its scales from lanes 16t to 16t + 15, and B from lanes 0 to 15.
constexpr unsigned scalesOfA = 48, scalesOfB = 50;
} // namespace MatrixRows

/// The call's words hold a MatrixForm. Any NaN in the results is the positive default one.
std::optional<Fault> multiplyMatrices(BuiltinCall& call) noexcept;

} // namespace wavelift
