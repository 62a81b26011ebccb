// Finds values that were never written and that reach a store, an address or a branch. Merely copying one is no fault,
// and nor is spilling it to scratch: compilers do both.
#pragma once

#include "Analysis/Check/Propagation.hpp"

namespace wavelift::analysis {

class UndefinedValues {
public:
    UndefinedValues(const Subject& subject, u32 places, Findings& findings);

    void start(const CheckedWave& wave);
    void before(const CheckedWave& wave, const InstructionFacts& facts, const RdnaWaveState& state);
    void access(const CheckedWave& wave, const MemoryAccess& access);

private:
    struct ScratchByte {
        u64 defined = 0; // lanes
        Origin origin;
    };
    struct WaveShadow {
        UndefinedRegisters registers;
        std::vector<ScratchByte> scratch; // as far as it has been used
    };

    void compute(const CheckedWave& wave, const InstructionFacts& facts, const RdnaWaveState& state);
    void checkBranch(const CheckedWave& wave, const InstructionFacts& facts, const RdnaWaveState& state);
    void checkUses(const CheckedWave& wave, RegisterUse::Role role, u64 active, const char* sink);
    void accessLds(const CheckedWave& wave, const MemoryAccess& access, u32 firstDword);
    void accessScratch(const CheckedWave& wave, const MemoryAccess& access, u32 firstDword);
    void taintLoaded(const CheckedWave& wave, u32 byte, u32 bytes, u64 lanes, const Origin& origin);
    void report(const CheckedWave& wave, const Origin& origin, const char* sink, std::optional<u32> lane);

    Findings& findings;
    u32 scratchBytes;
    std::array<u32, firstVgpr> entry;
    u16 entryVgprs = 0;
    Propagation propagation;
    std::vector<WaveShadow> waves;
    std::vector<std::vector<u8>> ldsWritten; // by seat; 1 for each byte that is
    std::array<u32, 4> nextDwords{};         // by space: which of the instruction's dwords its next access moves
    u32 blockDwords = 0;                     // those that a block move takes
};

} // namespace wavelift::analysis
