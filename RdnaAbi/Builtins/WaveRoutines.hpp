// The routines that generated code calls for a whole wave, and where each finds its arguments in a BuiltinCall.
#pragma once

#include "Runtime/BuiltinCall.hpp"

namespace wavelift {

/// The first words always hold the instruction's form, in as many as it needs.
enum class WaveRoutine : u32 {
    SendOutput,       // words: header, M0; rows: the four sources
    Image,            // words: form, descriptor, sampler; rows: data (four, whether used or not), address
    FormattedBuffer,  // words: form, the descriptor's last dword; rows: address, data
    IntersectRays,    // words: form, descriptor; rows: address
    StepStacks,       // words: form; rows: operands
    MultiplyMatrices, // see MatrixRoutine.hpp
    MoveTensor,       // words: a TensorDirection, the descriptor
};

/// In the order above.
std::span<const Builtin> waveRoutines();

} // namespace wavelift
