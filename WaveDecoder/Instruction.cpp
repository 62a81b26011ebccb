// The two encodings. Each is a table of where its fields lie, which serves both directions.
#include "WaveDecoder/Instruction.hpp"

#include "Support/Error.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift::wave {
namespace {

/// In both words taken as one number, with the first in the low half.
struct Place {
    u8 first = 0;
    u8 count = 0;

    u8 read(u64 bits) const { return bitField(bits, first, count); }
    u64 holding(u64 value) const { return (value & lowBits(count)) << first; }
};

struct Layout {
    Place major, modifier, predicate, negated, scope, flags;
    std::array<Place, fieldCount> operands;
};

constexpr Layout narrowLayout{.major = {26, 6},
                              .modifier = {7, 4},
                              .predicate = {3, 2},
                              .negated = {2, 1},
                              .scope = {5, 2},
                              .flags = {0, 2},
                              .operands = {{{21, 5}, {16, 5}, {11, 5}, {59, 5}, {54, 5}}}};
constexpr Layout wideLayout{.major = {24, 8},
                            .modifier = {4, 4},
                            .predicate = {0, 2},
                            .negated = {2, 1},
                            .scope = {32, 2},
                            .flags = {},
                            .operands = {{{16, 8}, {8, 8}, {56, 8}, {48, 8}, {40, 8}}}};
constexpr u32 immediateShift = 32;

const Layout& layoutOf(Encoding encoding) { return encoding == Encoding::Wide ? wideLayout : narrowLayout; }

bool isNarrowSelect(Opcode opcode, Encoding encoding) {
    return opcode == Opcode::Select && encoding == Encoding::Narrow;
}

Place placeOf(Opcode opcode, unsigned field, Encoding encoding) {
    const Layout& layout = layoutOf(encoding);
    return isNarrowSelect(opcode, encoding) && field == Rs3 ? layout.modifier : layout.operands[field];
}

// The narrow encoding keeps sync operations and moves under the control opcode, and tells them apart by flags.
constexpr u8 controlMajor = 0x3f, moveMajor = 0x41, firstSyncModifier = 8, syncFlag = 1, moveFlag = 2;

u64 opcodeBits(const OpcodeInfo& row, Encoding encoding) {
    u8 major = row.major, modifier = row.modifier, flags = 0;
    if (encoding == Encoding::Narrow && major == moveMajor) {
        major = controlMajor;
        flags = moveFlag;
    } else if (encoding == Encoding::Narrow && major == controlMajor && modifier >= firstSyncModifier) {
        modifier -= firstSyncModifier;
        flags = syncFlag;
    }
    const Layout& layout = layoutOf(encoding);
    return layout.major.holding(major) | layout.modifier.holding(modifier) | layout.flags.holding(flags);
}

const OpcodeInfo* findOpcode(u64 bits, Encoding encoding) {
    static constexpr u8 unknown = 0xff;
    constexpr u32 modifiers = 16;
    static constexpr auto byNumbers = [] {
        std::array<u8, 256 * modifiers> table{};
        table.fill(unknown);
        for (u8 index = 0; index < opcodeCount; ++index)
            table[opcodeInfos[index].major * modifiers + opcodeInfos[index].modifier] = index;
        return table;
    }();

    const Layout& layout = layoutOf(encoding);
    u32 major = layout.major.read(bits), modifier = layout.modifier.read(bits);
    if (encoding == Encoding::Narrow && major == info(Opcode::Select).major) modifier = 0;
    if (encoding == Encoding::Narrow && major == controlMajor) {
        if (modifier >= firstSyncModifier) return nullptr;
        if (layout.flags.read(bits) == syncFlag) modifier += firstSyncModifier;
        if (layout.flags.read(bits) == moveFlag) major = moveMajor;
    }
    const u8 index = byNumbers[major * modifiers + modifier];
    return index != unknown && opcodeInfos[index].isIn(encoding) ? &opcodeInfos[index] : nullptr;
}

bool takesHint(const OpcodeInfo& row) { return row.isLocal() || row.has(OperandType::DeviceAddress); }

u64 bitsOf(const Instruction& instruction, Encoding encoding) {
    const Layout& layout = layoutOf(encoding);
    const OpcodeInfo& row = instruction.info();
    u64 bits = opcodeBits(row, encoding) | layout.predicate.holding(instruction.guard.predicate) |
               layout.negated.holding(instruction.guard.negated ? 1 : 0);
    for (unsigned field = 0; field < fieldCount; ++field)
        if (row.type(field) != OperandType::None)
            bits |= placeOf(row.opcode, field, encoding).holding(instruction.operands[field]);
    if (row.hasImmediate()) bits |= u64{instruction.immediate} << immediateShift;
    if (row.hasScope()) bits |= layout.scope.holding(static_cast<u8>(instruction.scope));
    if (takesHint(row)) bits |= layout.flags.holding(static_cast<u8>(instruction.hint));
    return bits;
}

[[noreturn]] void refuseStrayBits(const OpcodeInfo& row, u64 stray, Encoding encoding) {
    const bool looksLikeCas =
        row.family == Family::Atomic && row.modifier == 0 && placeOf(row.opcode, Rs3, encoding).read(stray) != 0;
    fail(ErrorCode::BadInput, "{} has bits set that it does not use ({:#x}){}", row.mnemonic, stray,
         looksLikeCas ? "; WAVE's assembler writes a compare-and-swap so, with modifier 0 where it needs 8" : "");
}

} // namespace

u32 encodedSize(Opcode opcode, Encoding encoding) {
    const OpcodeInfo& row = info(opcode);
    bool isLong = row.hasImmediate() || (row.hasScope() && layoutOf(encoding).scope.first >= immediateShift);
    for (unsigned field = 0; field < row.operands.size(); ++field)
        isLong |= placeOf(opcode, field, encoding).first >= immediateShift;
    return isLong ? 8 : 4;
}

std::string encodingProblem(const Instruction& instruction, Encoding encoding) {
    const OpcodeInfo& row = instruction.info();
    if (!row.isIn(encoding)) return fmt::format("{} has no {}", targetName(encoding), row.mnemonic);
    if (instruction.guard.predicate >= predicateCount)
        return fmt::format("there is no predicate p{}", instruction.guard.predicate);
    if (instruction.hint > CacheHint::Streaming) return fmt::format("{} has an unknown cache hint", row.mnemonic);
    for (unsigned field = 0; field < row.operands.size(); ++field) {
        const u32 number = instruction.operands[field];
        const OperandType type = row.type(field);
        if (type == OperandType::Predicate && number >= predicateCount)
            return fmt::format("{} names p{}, but there are {} predicates", row.mnemonic, number, predicateCount);
        if (type == OperandType::Special && number >= specialRegisterCount(encoding))
            return fmt::format("{} has no special register {}", targetName(encoding), number);
        if (const u64 last = lowBits(placeOf(row.opcode, field, encoding).count); number > last)
            return fmt::format("{} cannot name r{} there: in {} the last is r{}", row.mnemonic, number,
                               targetName(encoding), last);
    }
    return {};
}

void encode(const Instruction& instruction, Encoding encoding, std::vector<u8>& code) {
    if (const std::string problem = encodingProblem(instruction, encoding); !problem.empty())
        fail(ErrorCode::BadInput, "{}", problem);
    const u64 bits = bitsOf(instruction, encoding);
    const u32 size = encodedSize(instruction.opcode, encoding);
    for (u32 byte = 0; byte < size; ++byte) code.push_back(bits >> (8 * byte));
}

Instruction decode(std::span<const u8> bytes, u32 pc, Encoding encoding) {
    if (bytes.size() < 4) fail(ErrorCode::BadInput, "the code ends in the middle of an instruction");
    u64 bits = 0;
    std::memcpy(&bits, bytes.data(), std::min(bytes.size(), sizeof bits));
    const OpcodeInfo* row = findOpcode(bits, encoding);
    if (row == nullptr) fail(ErrorCode::BadInput, "{:#010x} is not an instruction", static_cast<u32>(bits));
    const u32 size = encodedSize(row->opcode, encoding);
    if (bytes.size() < size) fail(ErrorCode::BadInput, "the code ends in the middle of {}", row->mnemonic);
    bits &= lowBits(8 * size);

    const Layout& layout = layoutOf(encoding);
    Instruction instruction{.opcode = row->opcode,
                            .guard = {layout.predicate.read(bits), layout.negated.read(bits) != 0},
                            .size = static_cast<u8>(size),
                            .pc = pc};
    for (unsigned field = 0; field < fieldCount; ++field)
        if (row->type(field) != OperandType::None)
            instruction.operands[field] = placeOf(row->opcode, field, encoding).read(bits);
    if (row->hasImmediate()) instruction.immediate = bits >> immediateShift;
    if (row->hasScope()) instruction.scope = static_cast<Scope>(layout.scope.read(bits));
    if (takesHint(*row)) instruction.hint = static_cast<CacheHint>(layout.flags.read(bits));

    if (const std::string problem = encodingProblem(instruction, encoding); !problem.empty())
        fail(ErrorCode::BadInput, "{}", problem);
    if (const u64 stray = bits ^ bitsOf(instruction, encoding); stray != 0) refuseStrayBits(*row, stray, encoding);
    return instruction;
}

} // namespace wavelift::wave
