// One WAVE instruction, the same whichever encoding it came from, and its bytes.
#pragma once

#include "WaveDecoder/Opcode.hpp"

#include <array>
#include <span>
#include <string>
#include <vector>

namespace wavelift::wave {

constexpr u32 predicateCount = 4;
constexpr u32 maxRegisters = 256;
/// The rows, and the columns, of a matrix fragment.
constexpr u32 fragmentSide = 4;
constexpr u32 fragmentElements = fragmentSide * fragmentSide;

enum class SpecialRegister : u8 {
    ThreadIdX,
    ThreadIdY,
    ThreadIdZ,
    WaveId,
    LaneId,
    GroupIdX,
    GroupIdY,
    GroupIdZ,
    GroupSizeX,
    GroupSizeY,
    GroupSizeZ,
    GridSizeX,
    GridSizeY,
    GridSizeZ,
    WaveWidth,
    WaveCount,
    MmaSupported,
    MmaM,
    MmaN,
    MmaK,
};

constexpr u32 specialRegisterCount(Encoding encoding) { return encoding == Encoding::Wide ? 20 : 16; }

enum class Scope : u8 { Wave, Workgroup, Device, System };

/// Only the narrow encoding keeps it, and it changes no result.
enum class CacheHint : u8 { Cached, Uncached, Streaming };

/// `@p1` or `@!p0`. Both encodings spell "no guard" as they would `@p0`.
struct Guard {
    u8 predicate = 0;
    bool negated = false;

    bool isPresent() const { return predicate != 0 || negated; }
};

struct Instruction {
    Opcode opcode = Opcode::Nop;
    /// By Field, and 0 where the opcode has none. A narrow select's values are in Rs2 and Rs3, as a wide one's are.
    std::array<u8, fieldCount> operands{};
    u32 immediate = 0; // mov_imm's value, or the pc that `call` goes to
    Guard guard;
    Scope scope = Scope::Wave;
    CacheHint hint = CacheHint::Cached;

    // Set by decoding.
    u8 size = 0;
    u32 pc = 0;

    // Set in a Program.
    /// How many `if`s and loops of its own function are open when it is reached. An `endif` counts the one it closes.
    u8 depth = 0;
    /// An index in Program::instructions. For `if`, its `else` or else its `endif`; for `else`, its `endif`; for
    /// `endif`, its `if`; for `loop`, its `endloop`; for `endloop`, `break` and `continue`, their `loop`; for `call`,
    /// its target.
    u32 partner = 0;

    const OpcodeInfo& info() const { return wave::info(opcode); }
    u32 nextPc() const { return pc + size; }
    /// An atomic whose rd is r0 returns nothing.
    bool writes(unsigned field) const {
        return info().writes(field) && (info().family != Family::Atomic || operands[Rd] != 0);
    }
    /// Whether no lane can go on to the next instruction. A function, or the kernel, runs up to the first such one.
    bool endsFunction() const {
        return (opcode == Opcode::Return || opcode == Opcode::Halt) && depth == 0 && !guard.isPresent();
    }
};

/// The instruction at the start of `bytes`, whose pc is given. Fails unless they are exactly what `encode` would write.
Instruction decode(std::span<const u8> bytes, u32 pc, Encoding encoding);

/// Why the encoding cannot hold this instruction, or nothing if it can.
std::string encodingProblem(const Instruction& instruction, Encoding encoding);

u32 encodedSize(Opcode opcode, Encoding encoding);

/// Appends the instruction to `code`. Fails if it has an encodingProblem.
void encode(const Instruction& instruction, Encoding encoding, std::vector<u8>& code);

/// "wave-narrow" or "wave-wide".
constexpr std::string_view targetName(Encoding encoding) {
    return encoding == Encoding::Wide ? "wave-wide" : "wave-narrow";
}

} // namespace wavelift::wave
