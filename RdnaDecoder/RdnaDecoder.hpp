// Bytes to RdnaInstruction, and RdnaInstruction to text. Safe to call from any thread. RdnaTable.hpp has the tables
// and the encoder.
#pragma once

#include "RdnaDecoder/RdnaInstruction.hpp"

#include <string>

namespace wavelift {

enum class RdnaDecodeStatus : u8 {
    Ok,
    Truncated,       // the bytes end inside the instruction
    UnknownOpcode,   // not an instruction of this target and wave size
    InvalidOperand,  // a reserved source code, the wrong kind of register, or a range that leaves the register file
    InvalidModifier, // a reserved DPP control or SDWA select, or DPP or SDWA on an opcode that has none
};

struct RdnaDecodeResult {
    RdnaDecodeStatus status = RdnaDecodeStatus::Ok;
    RdnaInstruction instruction; // meaningful only if ok()

    bool ok() const { return status == RdnaDecodeStatus::Ok; }
};

/// Decodes the instruction at the start of `bytes`, whose address is `pc`. `waveSize` is 32 or 64. Bits in fields that
/// the opcode does not use are ignored, as by the hardware. Never throws or allocates.
RdnaDecodeResult decode(const RdnaTarget& target, unsigned waveSize, std::span<const u8> bytes, u64 pc);

/// MODE's bits 19:12 on gfx1250: bits 9:8 of the VGPR numbers of the destination and of sources 0, 1 and 2.
namespace VgprMsbs {
inline constexpr unsigned shift = 12;
inline constexpr u32 mask = 0xff << shift;

/// MODE after s_set_vgpr_msb, whose immediate has the destination's bits last.
constexpr u32 set(u32 mode, u32 immediate) {
    return (mode & ~mask) | ((immediate & 0x3f) << 2 | (immediate >> 6 & 3)) << shift;
}
} // namespace VgprMsbs

/// A freshly decoded instruction with the VGPR numbers that it has under this MODE; unchanged before gfx1250. The
/// status is InvalidOperand if an operand then runs past the last VGPR.
RdnaDecodeResult withVgprMsbs(const RdnaInstruction& instruction, u32 mode);

/// The immediate of s_waitcnt: how many operations each counter may still have.
struct RdnaWaitCounts {
    RdnaWaitCounts(RdnaGeneration generation, u64 immediate);

    u32 vectorMemory; // vmcnt
    u32 exports;      // expcnt
    u32 others;       // lgkmcnt
    bool hasUnusedBit;
};

/// For a message: "truncated instruction", "unknown opcode", and so on.
std::string_view describe(RdnaDecodeStatus status);

/// Assembly that LLVM accepts, with +real-true16 on gfx11 and later.
std::string toText(const RdnaInstruction& instruction);

/// A register's name ("v[4:5]", "vcc_lo") or a constant's value, without selects or modifiers.
std::string toText(const RdnaOperand& operand);

} // namespace wavelift
