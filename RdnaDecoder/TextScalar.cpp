// The text of scalar ALU and program-control instructions.
#include "RdnaDecoder/Text.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;

/// Names the counters that are waited for; a value with other bits set stays a number.
std::string waitCountText(u64 value, RdnaGeneration generation) {
    const auto [vectorMemory, exports, others, hasUnusedBit] = RdnaWaitCounts(generation, value);
    Line counters("");
    counters.modifier(vectorMemory != lowBits(6), "vmcnt({})", vectorMemory);
    counters.modifier(exports != lowBits(3), "expcnt({})", exports);
    counters.modifier(others != lowBits(6), "lgkmcnt({})", others);
    return counters.text.empty() || hasUnusedBit ? fmt::format("{:#x}", value) : counters.text.substr(1);
}

std::string delayText(u64 value) {
    static constexpr const char* dependencies[] = {
        "NO_DEP",        "VALU_DEP_1",    "VALU_DEP_2",        "VALU_DEP_3",   "VALU_DEP_4",   "TRANS32_DEP_1",
        "TRANS32_DEP_2", "TRANS32_DEP_3", "FMA_ACCUM_CYCLE_1", "SALU_CYCLE_1", "SALU_CYCLE_2", "SALU_CYCLE_3"};
    static constexpr const char* skips[] = {"SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"};
    const u64 first = bitField(value, 0, 4);
    const u64 skip = bitField(value, 4, 3);
    const u64 second = value >> 7;
    if (value == 0 || first >= std::size(dependencies) || skip >= std::size(skips) || second >= std::size(dependencies))
        return std::to_string(value);
    Line parts("");
    parts.modifier(first != 0, "| instid0({})", dependencies[first]);
    parts.modifier(skip != 0, "| instskip({})", skips[skip]);
    parts.modifier(second != 0, "| instid1({})", dependencies[second]);
    return parts.text.substr(std::string_view(" | ").size());
}

std::string immediateText(const RdnaInstruction& instruction, const RdnaOperand& operand) {
    const u64 value = bitField(operand.value, 0, 16);
    if (instruction.branchTarget) return std::to_string(signExtend(value, 16));
    switch (instruction.opcode) {
    case S_WAITCNT: return waitCountText(value, instruction.generation);
    case S_DELAY_ALU: return delayText(value);
    case S_GETREG_B32:
    case S_SETREG_B32:
    case S_SETREG_IMM32_B32:
        return fmt::format("hwreg({}, {}, {})", bitField(value, 0, 6), bitField(value, 6, 5), (value >> 11) + 1);
    case S_NOP:
    case S_ENDPGM:
    case S_SLEEP:
    case S_SETPRIO:
    case S_TRAP:
    case S_DENORM_MODE: return std::to_string(value);
    default: return fmt::format("{:#x}", value);
    }
}

} // namespace

RdnaWaitCounts::RdnaWaitCounts(RdnaGeneration generation, u64 immediate) {
    const bool isGfx10 = generation < RdnaGeneration::Rdna3;
    vectorMemory = isGfx10 ? bitField(immediate, 0, 4) | bitField(immediate, 14, 2) << 4 : bitField(immediate, 10, 6);
    exports = bitField(immediate, isGfx10 ? 4 : 0, 3);
    others = bitField(immediate, isGfx10 ? 8 : 4, 6);
    hasUnusedBit = bitField(immediate, isGfx10 ? 7 : 3, 1) != 0;
}

std::string scalarText(const RdnaInstruction& instruction) {
    Line line(instruction.mnemonic());
    if (instruction.opcode == S_ENDPGM && instruction.src[0].value == 0) return line.text;
    if (instruction.opcode == S_SETREG_B32 || instruction.opcode == S_SETREG_IMM32_B32) {
        line.operand(immediateText(instruction, instruction.src[1]));
        line.operand(toText(instruction.src[0]));
        return line.text;
    }
    for (const RdnaSlot& slot : instruction.row->slots()) {
        const RdnaOperand& operand = operandIn(instruction, slot.role);
        if (slot.field == RdnaField::Immediate)
            line.operand(immediateText(instruction, operand));
        else if (slot.operandClass != RdnaOperandClass::Accumulator)
            line.operand(sourceText(instruction, operand));
    }
    return line.text;
}

} // namespace wavelift
