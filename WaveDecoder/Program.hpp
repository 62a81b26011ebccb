// A kernel, decoded and validated: everything that an engine needs to know of it.
#pragma once

#include "WaveDecoder/Container.hpp"
#include "WaveDecoder/Instruction.hpp"

#include <optional>

namespace wavelift::wave {

/// Of `if`s and loops, counting those of the callers.
constexpr u32 maxNesting = 32;
constexpr u32 maxCallDepth = 8;
/// With a copy of the function at every call. This bounds the JIT's work, and a wave's between back-edges.
constexpr u32 maxExpandedInstructions = 1 << 20;
constexpr u32 maxFragments = 64;

constexpr u32 usualLaneCount = 32;
constexpr u32 usualRegisterCount = 32;
constexpr u32 usualLocalBytes = 16 << 10;

struct Fragment {
    OperandType type;
    u8 number;

    bool operator==(const Fragment&) const = default;
};

/// Its nesting balances, no call recurs, and it is within the limits above, so an engine need check none of that.
struct Program {
    /// As the file has it. The group size is all zeros, or what to use if a launch gives none.
    KernelRecord declared;
    Encoding encoding = Encoding::Wide;
    /// 8, 16, 32 or 64. Nothing else here depends on it.
    u32 laneCount = usualLaneCount;
    /// From 1 to maxRegisters. Registers from here up read as 0, and ignore writes.
    u32 registerCount = usualRegisterCount;
    u32 localBytes = 0;
    std::vector<u8> code;                  // this kernel's alone, from entryPc()
    std::vector<Instruction> instructions; // at least one, in order
    std::vector<Fragment> fragments;       // those that the code names

    const std::string& name() const { return declared.name; }
    /// A pc is an offset in the container's code section.
    u32 entryPc() const { return declared.codeOffset; }
    u32 endPc() const { return declared.codeOffset + declared.codeSize; }
    /// The index of the instruction that starts there.
    std::optional<u32> indexAt(u64 pc) const;

    /// A row is a dword for each lane. The registers come first, then each fragment's elements in row-major order.
    u32 rowCount() const { return registerCount + fragments.size() * fragmentElements; }
    /// The first row of the fragment that this field names.
    u32 fragmentRow(const Instruction& instruction, unsigned field) const;
};

/// Every kernel of a .wbin file. Without an encoding, exactly one of the two must be valid for the whole file. Fails
/// with a message that names the kernel and the instruction.
std::vector<Program> loadPrograms(std::span<const u8> file, std::optional<Encoding> encoding = {},
                                  u32 laneCount = usualLaneCount);

/// A program of these instructions alone, as if it had been loaded from a file. Its entry is at pc 0.
Program buildProgram(KernelRecord declared, std::span<const Instruction> instructions, Encoding encoding,
                     u32 laneCount = usualLaneCount);

/// Fails unless it is 8, 16, 32 or 64.
void checkLaneCount(u32 laneCount);

} // namespace wavelift::wave
