// What the differ finds.
#pragma once

#include "Runtime/Fault.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wavelift {

/// How to show some bits as numbers.
struct DiffType {
    enum class Kind : u8 { Bits, Unsigned, Signed, Float, BFloat };

    Kind kind = Kind::Bits;
    u8 bits = 32; // of one element
    bool isPacked = false;
};

/// A value in a register, an operand or memory.
struct DiffValue {
    std::string place; // "v3", "scc", "LDS offset 0x40"
    DiffType type;
    u64 interpreted = 0;
    u64 compiled = 0;        // not for an input
    std::optional<u32> lane; // the lowest that differs, in a vector register or a mask
};

struct RegionDifference {
    u64 base = 0;
    u64 size = 0;
    u32 elementBytes = 4;
    u64 elements = 0; // that differ
    u64 firstElement = 0;
    u64 interpreted = 0;
    u64 compiled = 0;
};

/// What the first workgroup that differs has left in its LDS and its waves' registers, and has exported.
struct WorkgroupDifference {
    Dim3 id{};
    std::optional<DiffValue> lds;
    std::optional<DiffValue> output; // the first thing that differs in its exports and pipeline messages
    u32 wave = 0;                    // the first whose registers differ
    std::vector<DiffValue> registers;
};

struct JitStage {
    enum class Kind { Translation, Pass, Backend };

    Kind kind = Kind::Translation;
    std::string name; // "translation", "backend" or the pass's
    /// The fewest optional passes with which the engines differ, for JitOptions.
    u32 passLimit = 0;
};

/// One execution of one instruction.
struct Divergence {
    u64 pc = 0;
    Dim3 workgroup{};
    u32 wave = 0;
    u32 lane = 0;      // the lowest whose result differs; otherwise the lowest active one
    u64 execution = 1; // of this pc by this wave
    u64 exec = 0;
    std::vector<DiffValue> inputs;  // in that lane
    std::vector<DiffValue> results; // empty if an engine faults here, or the JIT does not get here
};

struct DiffReport {
    bool differs = false;
    std::optional<Fault> interpreterFault;
    std::optional<Fault> jitFault;
    u64 bytesCompared = 0;
    /// These two stay empty after a fault.
    std::vector<RegionDifference> memory;
    std::optional<WorkgroupDifference> workgroup;

    std::optional<JitStage> stage;
    /// The earliest that was seen to differ.
    std::optional<Divergence> divergence;
    /// Earlier instructions that could not be cleared, because watching them hides the bug; by ascending pc.
    std::vector<u64> suspects;
    u32 compilations = 0;

    bool agrees() const { return !differs; }
};

} // namespace wavelift
