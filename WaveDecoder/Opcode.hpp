// WAVE's operations and what their operands are. docs/wave-operations.md has their meanings.
#pragma once

#include "Support/Bits.hpp"

#include <iterator>
#include <string_view>

namespace wavelift::wave {

enum class Encoding : u8 { Narrow, Wide };

enum class Opcode : u8 {
#define WAVE_OP(name, ...) name,
#include "WaveDecoder/Opcodes.def"
};

enum class Family : u8 {
    Integer,
    Float,
    Compare,
    Convert,
    Move,
    Load,
    Store,
    Atomic,
    CrossLane,
    Matrix,
    Control, // changes which lanes are active
    Fence,
    Sync, // barrier, wait and nop
};

/// An instruction's operand fields.
enum Field : u8 { Rd, Rs1, Rs2, Rs3, Rs4 };
constexpr unsigned fieldCount = 5;

enum class OperandType : char {
    None = '-',
    Int = 'i',
    Int64 = 'q',
    Int128 = 'o',
    F32 = 'f',
    F64 = 'd',
    F16 = 'h',
    PackedF16 = 'H',
    Bf16 = 'b',
    PackedBf16 = 'B',
    LocalAddress = 'l',
    DeviceAddress = 'g',
    Lane = 'n',   // a lane's number, or the distance to it
    Ballot = 'm', // a bit for each lane
    // The rest do not name general registers.
    Predicate = 'p',
    Special = 's',
    FragmentA = 'X',
    FragmentB = 'Y',
    FragmentC = 'Z',
};

constexpr bool isFragment(OperandType type) { return type >= OperandType::FragmentA && type <= OperandType::FragmentC; }

/// How many consecutive general registers an operand names.
constexpr unsigned registersIn(OperandType type, u32 laneCount) {
    using enum OperandType;
    if (type == None || type == Predicate || type == Special || isFragment(type)) return 0;
    if (type == Int128) return 4;
    return type == Int64 || type == F64 || (type == Ballot && laneCount > 32) ? 2 : 1;
}

struct OpcodeInfo {
    Opcode opcode;
    std::string_view mnemonic;
    u8 major;
    u8 modifier;
    Family family;
    std::string_view operands;

    constexpr OperandType type(unsigned field) const {
        return field < operands.size() ? static_cast<OperandType>(operands[field]) : OperandType::None;
    }
    constexpr bool has(OperandType type) const { return operands.find(static_cast<char>(type)) != operands.npos; }

    /// Whether the field is written. Every other is read, and so is mma_compute's result.
    constexpr bool writes(unsigned field) const {
        if (opcode == Opcode::MmaCompute) return field == Rs2;
        return field == Rd && type(Rd) != OperandType::None && opcode != Opcode::MmaStoreC;
    }
    constexpr bool hasImmediate() const { return opcode == Opcode::MovImm || opcode == Opcode::Call; }
    constexpr bool hasScope() const { return family == Family::Atomic || family == Family::Fence; }
    constexpr bool takesGuard() const {
        return opcode != Opcode::Else && opcode != Opcode::Endif && opcode != Opcode::Endloop;
    }
    constexpr bool isLocal() const { return has(OperandType::LocalAddress); }
    /// In each lane, of a load, store or atomic, or of one element of a fragment.
    constexpr u32 accessBytes() const { return family == Family::Load || family == Family::Store ? 1U << modifier : 4; }
    constexpr bool isIn(Encoding encoding) const {
        return encoding == Encoding::Wide ||
               !(family == Family::Matrix || has(OperandType::Bf16) || has(OperandType::PackedBf16));
    }
};

/// In the order of Opcode.
inline constexpr OpcodeInfo opcodeInfos[] = {
#define WAVE_OP(name, mnemonic, major, modifier, family, operands)                                                     \
    {Opcode::name, mnemonic, major, modifier, Family::family, operands},
#include "WaveDecoder/Opcodes.def"
};
constexpr unsigned opcodeCount = std::size(opcodeInfos);

constexpr const OpcodeInfo& info(Opcode opcode) { return opcodeInfos[static_cast<unsigned>(opcode)]; }

} // namespace wavelift::wave
