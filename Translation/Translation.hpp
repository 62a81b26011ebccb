// RDNA machine code to IR: one function for everything that a wave can reach from one entry. Safe on any thread.
#pragma once

#include "Ir/IrFunction.hpp"
#include "RdnaAbi/RdnaWatch.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

#include <optional>
#include <vector>

namespace wavelift {

/// More reachable instructions than this, counting each copy, is an OverLimit error.
constexpr u32 maxTranslatedInstructions = 1'000'000;

struct TranslationOptions {
    struct Entry {
        u64 pc = 0;
        u32 mode = 0;
    };

    /// Specialises the function on this workgroup size. Without it, the function reads IrParam::GroupSize*.
    std::optional<Dim3> groupSize;
    u32 ldsBytes = 0;
    u32 scratchBytesPerLane = 0;
    u32 constantBytes = 0;
    /// Start there, with all registers loaded from the RdnaWaveState block, instead of as the program's entry terms
    /// say.
    std::optional<Entry> fromState;
    /// Make the state block whole at s_endpgm. Its pc is then that of the s_endpgm.
    bool storeStateAtEnd = false;
    /// After each of its instructions, store those registers in the state block, and notify the host.
    const RdnaWatch* watch = nullptr;
    Dim3 clusterSize{1, 1, 1}; // the dispatch's
};

struct TranslationResult {
    /// When it exits with Transfer, go on in the function whose `fromState` is the state block's pc and mode.
    IrFunction function;
    u32 instructionCount = 0;
    /// The function needs a state block. Unless it starts from that, zero the block and call initialiseWave on it.
    bool usesState = false;
    /// Of the reachable instructions that are invalid or unsupported, in ascending order. They fault when executed.
    std::vector<u64> unsupportedPcs;
};

TranslationResult translate(const RdnaProgram& program, const TranslationOptions& options);

/// What the instruction's translation may write. Nothing if it cannot be watched, because it faults or ends a turn.
std::optional<RdnaRegisterSet> registersWritten(const RdnaProgram& program, const RdnaInstruction& instruction);

bool translationImplements(const RdnaTarget& target, RdnaOpcode opcode);

} // namespace wavelift
