// The IR's vocabulary: types, opcodes, and what their immediates mean.
#pragma once

#include "Support/Bits.hpp"

#include <bit>
#include <span>
#include <string_view>

namespace wavelift {

enum class IrType : u8 { Void, Bool, I32, I64, F32, F64, Tuple };

constexpr unsigned bitWidth(IrType type) {
    return type == IrType::Bool ? 1 : type == IrType::I64 || type == IrType::F64 ? 64 : 32;
}
constexpr bool isFloat(IrType type) { return type == IrType::F32 || type == IrType::F64; }
constexpr bool isInteger(IrType type) { return type == IrType::I32 || type == IrType::I64; }

enum class IrOpcode : u8 {
#define IR_OP(name, ...) name,
#include "Ir/Opcodes.def"
};

enum class IrEffect : u8 {
    Pure,
    Ruled,      // pure, and has a float rule
    Arithmetic, // ruled, and any NaN argument makes the result a NaN
    Pinned,     // belongs to its block
    Reads,
    Checks,
    Writes,
    Terminator,
};

enum class IrTypeClass : u8 { Any, Int, Bits, Float };

struct IrOpInfo {
    std::string_view spelling;
    IrEffect effect;
    IrTypeClass generic;
    char result;
    std::string_view arguments;
};

inline constexpr IrOpInfo irOpInfos[] = {
#define IR_OP(name, spelling, effect, generic, result, arguments)                                                      \
    {spelling, IrEffect::effect, IrTypeClass::generic, result, arguments},
#include "Ir/Opcodes.def"
};

constexpr const IrOpInfo& info(IrOpcode op) { return irOpInfos[static_cast<unsigned>(op)]; }
constexpr bool isPure(IrOpcode op) { return info(op).effect <= IrEffect::Arithmetic; }
constexpr bool hasFloatRule(IrOpcode op) {
    return info(op).effect == IrEffect::Ruled || info(op).effect == IrEffect::Arithmetic;
}

enum class IrRounding : u8 { NearestEven, Up, Down, TowardZero };

/// Flushing gives a zero of the same sign. A result is flushed if it is below the smallest normal number once rounded
/// with an unlimited exponent. `Either` promises that the choice cannot matter, and so is always cheapest.
enum class IrDenormals : u8 { Keep, Flush, Either };

/// A NaN result is the first NaN argument, or the negative default NaN for an invalid operation.
/// `Unobserved` promises that nothing depends on which NaN it is.
/// `OneQuieted` is `Quieted` with the promise that no two NaNs meet, which is a rule that hosts follow by themselves.
enum class IrNans : u8 { Quieted, Unchanged, Unobserved, OneQuieted };

struct IrFloatRule {
    IrRounding rounding = IrRounding::NearestEven;
    IrDenormals inputs = IrDenormals::Keep;
    IrDenormals results = IrDenormals::Keep;
    IrNans nans = IrNans::Quieted;

    bool operator==(const IrFloatRule&) const = default;
};

/// The outcomes for which a float comparison is true.
enum IrOrder : u8 { orderLess = 1, orderEqual = 2, orderGreater = 4, orderUnordered = 8 };

/// The immediate of a Param holds this in its low half, and in its high half the largest value that an i32 one takes.
enum class IrParam : u32 {
    GroupIdX,
    GroupIdY,
    GroupIdZ,
    GroupSizeX, // of this workgroup
    GroupSizeY,
    GroupSizeZ,
    WaveIndex,
    ConstantsAddress, // i64, a multiple of irConstantsAlignment
    SuspendResult,    // of the turn before; only lowered suspends read it
};

constexpr u64 irConstantsAlignment = 256;

/// Out of range, a lane's access to global memory faults, the lowest such lane first. In local memory it reads zeros or
/// is dropped, whole, and an atomic returns zero. Lanes write in ascending order, each its whole access.
enum class IrSpace : u8 {
    Global,
    Local,
    NearGlobal,  // the first 4 GiB of global memory, by a 32-bit address
    StrictLocal, // local memory, with the faults of global memory
};

/// Atomics must be naturally aligned: global ones fault otherwise, and local ones ignore the low address bits.
enum class IrAtomic : u8 {
    Swap,
    CompareSwap,
    Add,
    Sub,
    And,
    Or,
    Xor,
    UMin,
    UMax,
    SMin,
    SMax,
    IncrementWrap, // old >= operand ? 0 : old + 1
    DecrementWrap, // old == 0 || old > operand ? operand : old - 1
    SubIfNotBelow, // old >= operand ? old - operand : old
    SubSaturate,   // old >= operand ? old - operand : 0
};

/// Why an access was left with an address per lane.
enum class IrScatterCause : u8 {
    None,
    LoadedIndex,   // the address comes from memory
    RunTimeStride, // lanes are apart by an amount known only at run time
    Merged,        // it comes from paths, or iterations, that move lanes differently
    Irregular,     // it is not linear in the lane
    TooWide,       // lanes are too far apart
};

/// The immediate of a memory op.
struct IrAccess {
    IrSpace space = IrSpace::Global;
    u8 bytes = 4; // per lane: 1, 2, or a multiple of 4 up to 64; short loads zero-extend
    /// In global memory, a scalar load, which may read zeros past the end of its region. In local memory, a load or
    /// store that is judged in or out of range byte by byte.
    bool padded = false;
    IrAtomic atomic = IrAtomic::Swap;
    u8 firstLane = 0;     // in the wave, once that has been split into host vectors
    bool guessed = false; // of a shaped access: its shape may often fail to hold
    IrScatterCause cause = IrScatterCause::None;
    bool readsAhead = false; // of a scattered load: each lane usually goes on to its next dword

    bool isLocal() const { return space == IrSpace::Local || space == IrSpace::StrictLocal; }
    bool mayFault() const { return space != IrSpace::Local; }
    IrType addressType() const { return space == IrSpace::Global ? IrType::I64 : IrType::I32; }
    unsigned dwords() const { return (bytes + 3) / 4; }
    /// A lane touches local memory of the given size if its address, plus `overhang()`, is below this.
    u32 localLimit(u32 size) const { return padded ? size + overhang() : size >= bytes ? size - bytes + 1 : 0; }
    u32 overhang() const { return padded ? bytes - 1 : 0; }
    u64 encode() const { return std::bit_cast<u64>(*this); }
    static IrAccess decode(u64 immediate) { return std::bit_cast<IrAccess>(immediate); }
};

/// In the immediate of a Checkpoint: code after it takes every value from the frame, as if it had resumed there.
constexpr u64 irReloads = u64{1} << 32;

enum class IrSuspendReason : u8 { Barrier, Yield, Signal, Wait, Message, Request };
/// A Message or Request has its 16-bit code here in the immediate, and its payload as the argument.
constexpr unsigned irMessageCodeShift = 16;

enum class IrExitReason : u8 {
    End,
    Transfer, // the wave goes on, in the same turn, in whichever function its state block calls for
};

enum class IrFaultKind : u8 { Trap, BadInstruction, BadJump };

} // namespace wavelift
