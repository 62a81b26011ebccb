// What the analyses need to know of an instruction. It follows from the operands, the encoding, the traits and the
// family in the opcode's name, so a new opcode needs nothing here.
#pragma once

#include "Analysis/WaitCounters.hpp"

#include <string>
#include <vector>

namespace wavelift::analysis {

enum class InstructionClass : u8 {
    VectorAlu, // the first four are the vector ALU's
    Transcendental,
    Double,
    Matrix,
    ScalarAlu,
    ScalarMemory,
    VectorMemory, // global, flat and buffer
    Scratch,
    Image,
    Lds,
    Export,
    Branch,
    Wait,
    Barrier,
    Other, // hints, messages, hardware registers and the program's end
};

inline constexpr std::array instructionClassNames{"vector_alu",    "transcendental", "double",  "matrix",  "scalar_alu",
                                                  "scalar_memory", "vector_memory",  "scratch", "image",   "lds",
                                                  "export",        "branch",         "wait",    "barrier", "other"};

constexpr bool isVectorAlu(InstructionClass kind) { return kind <= InstructionClass::Matrix; }

/// One numbering for all registers: the decoder's scalars, SCC, then the VGPRs.
constexpr u16 sccRegister = ScalarIndex::count;
constexpr u16 firstVgpr = sccRegister + 1;

std::string registerName(u16 index);

struct RegisterUse {
    enum Role : u8 { Value, Address, Data };

    u16 index = 0;
    u8 bytes = 0xf; // a bit for each
    Role role = Value;

    bool isVector() const { return index >= firstVgpr; }
};

struct InstructionFacts {
    explicit InstructionFacts(const RdnaInstruction& instruction);

    /// Whether the opcode's name, such as "global_load_b32", starts with one of these, or holds one.
    bool startsWith(std::initializer_list<std::string_view> prefixes) const;
    bool mentions(std::initializer_list<std::string_view> words) const;
    /// With the registers that a relative move reaches, of the first `registerCount`.
    InstructionFacts indexedBy(u32 m0, u32 registerCount) const;

    RdnaInstruction inst;
    InstructionClass kind;
    /// Dword by dword, with implicit ones. EXEC is read only where it is an operand.
    std::vector<RegisterUse> reads;
    std::vector<RegisterUse> writes;
    u16 registerEnd = firstVgpr; // past the highest of those
    u8 sourceOperands = 0;       // that the encoding has, constants included
    u8 destinationOperands = 0;

    std::optional<Stream> stream; // if it completes later
    bool isFlat = false;          // it is in the LDS stream as well
    std::vector<Wait> waits;

    bool followsExec = false;      // it has lanes
    bool crossesLanes = false;     // it may read or write inactive lanes
    bool keepsDestination = false; // some of what it may write can stay as it was
    bool writesExec = false;
    bool isRelative = false; // M0 is added to register numbers
};

/// The EXEC of a wave with this many lanes.
inline u64 execOf(const std::array<u32, ScalarIndex::count>& scalars, u32 laneCount) {
    return scalars[ScalarIndex::execLo] | (laneCount == 64 ? u64{scalars[ScalarIndex::execHi]} << 32 : 0);
}

} // namespace wavelift::analysis
