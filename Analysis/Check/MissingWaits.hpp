// Finds registers that are read or overwritten while a load to them may still be in flight.
#pragma once

#include "Analysis/Check/CheckedWave.hpp"

namespace wavelift::analysis {

class MissingWaits {
public:
    MissingWaits(const Subject& subject, u32 places, Findings& findings);

    /// After the instruction's waits, and before it is issued.
    void check(const CheckedWave& wave, const InstructionFacts& facts);
    /// Once it has been issued.
    void noteLoad(const CheckedWave& wave, const InstructionFacts& facts);

private:
    /// The last load to a register.
    struct Load {
        const CheckedInstruction* instruction = nullptr; // null once it is known to be complete
        u64 number = 0;
        u64 ldsNumber = 0; // of a flat load
        u64 lanes = 0;
        u8 bytes = 0;
    };

    bool isPending(const CheckedWave& wave, const Load& load) const;
    bool landsInOrder(const InstructionFacts& first, const InstructionFacts& second) const;
    void report(const CheckedWave& wave, const Load& load, u16 index, const char* deed);

    RdnaGeneration generation;
    Findings& findings;
    std::vector<std::vector<Load>> loads; // by place, then register
};

} // namespace wavelift::analysis
