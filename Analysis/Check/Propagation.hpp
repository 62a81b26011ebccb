// Follows undefined bits through an ALU instruction, without a second statement of what it does: the interpreter runs
// it several times with those bits filled in differently, and the result's bits that vary are undefined.
#pragma once

#include "Analysis/Check/UndefinedRegisters.hpp"
#include "Interpreter/Rehearsal.hpp"

namespace wavelift::analysis {

class Propagation {
public:
    explicit Propagation(const Subject& subject)
        : rehearsal(subject.program, subject.dispatch), laneCount(subject.dispatch.laneCount) {}

    /// `state` is the wave's before the instruction. Sets the undefined bits of what it writes.
    void follow(const CheckedWave& wave, const InstructionFacts& facts, const RdnaWaveState& state,
                UndefinedRegisters& undefined);

private:
    using Row = RdnaVectorFile::Row;

    /// A register that the instruction names, with one value if it is a scalar.
    struct Slot {
        u16 index;
        u32 width;
        bool isWritten;
        bool hasUndefinedBits;
        const u32* actual;
        u32* rehearsed;
        Row mask;    // of undefined bits
        Row first;   // result
        Row varying; // bits of the result
    };

    void addSlot(u16 index, bool isWritten, const RdnaWaveState& state, const UndefinedRegisters& undefined);
    void rehearse(u32 trial);
    void taintComparison(const CheckedWave& wave, const InstructionFacts& facts, const UndefinedRegisters& undefined);

    Rehearsal rehearsal;
    u32 laneCount;
    std::vector<Slot> storage;
    std::span<Slot> slots;
};

} // namespace wavelift::analysis
