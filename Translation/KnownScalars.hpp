// Constant propagation over the few instructions with which compilers form code addresses and save MODE.
#pragma once

#include "RdnaDecoder/RdnaInstruction.hpp"

#include <vector>

namespace wavelift {

/// What is certain about scalar registers, and about the VGPR lanes to which they are spilled, at one point.
class KnownScalars {
public:
    /// Moves past the instruction, which runs in `mode`.
    void update(const RdnaInstruction& inst, u32 mode);
    /// Keeps only what `other` agrees on. True if that changed anything.
    bool intersect(const KnownScalars& other);

    std::optional<u32> number(const RdnaOperand& operand) const;
    /// The pc whose guest address a register pair holds.
    std::optional<u64> pc(const RdnaOperand& operand) const;

private:
    enum class Kind : u8 {
        Number,
        AddressLow,  // of the pc `value`, of which only the low 32 bits count
        AddressHigh, // of the pc `value`
        Carry,       // SCC after adding the low half of `value` to the AddressLow of its high half
    };

    struct Value {
        Kind kind = Kind::Number;
        u64 value = 0;

        bool operator==(const Value&) const = default;
    };

    /// A scalar register, SCC or a lane of a VGPR.
    using Place = u32;

    struct Fact {
        Place place = 0;
        Value value;

        bool operator==(const Fact&) const = default;
    };

    std::optional<Value> at(Place place) const;
    std::optional<Value> of(const RdnaOperand& operand, unsigned dword = 0) const;
    /// What the instruction makes certain.
    std::vector<Fact> resultsOf(const RdnaInstruction& inst, u32 mode) const;
    std::optional<Place> laneOf(const RdnaOperand& vector, const RdnaInstruction& inst) const;
    void forget(Place first, Place end);
    void forget(const RdnaOperand& operand);
    void forgetWrittenBy(const RdnaInstruction& inst);

    std::vector<Fact> facts; // in order of place
};

} // namespace wavelift
