// A WAVE kernel to IR: one function for everything that a wave can reach from one entry. Safe on any thread.
#pragma once

#include "Ir/IrFunction.hpp"
#include "WaveAbi/Watch.hpp"

#include <optional>

namespace wavelift::wave {

/// A kernel that needs more IR than this is an OverLimit error.
constexpr u32 maxTranslatedOperations = 4'000'000;

struct TranslationOptions {
    /// Specialises the function on this workgroup size. Without it, the function reads IrParam::GroupSize*.
    std::optional<Dim3> groupSize;
    u32 localBytes = 0;
    u32 constantBytes = 0;
    /// Start at this pc, outside any call, with everything loaded from the State block.
    std::optional<u64> fromState;
    /// Store the rows and predicates in the State block when the wave ends.
    bool storeStateAtEnd = false;
    /// Store each point's registers in the State block, and notify the host. An instruction that steers lanes, or a
    /// barrier, is shown just before it runs, and any other just after.
    const Watch* watch = nullptr;
};

struct TranslationResult {
    IrFunction function;
    u32 instructionCount = 0; // counting each copy of a function or of a loop's body
    /// The function needs a State block. Unless it starts from that, call initialiseWave on it.
    bool usesState = false;
};

TranslationResult translate(const Program& program, const TranslationOptions& options);

} // namespace wavelift::wave
