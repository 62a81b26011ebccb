// Instructions and kernels as text.
#include "WaveDecoder/Text.hpp"

#include <fmt/core.h>

namespace wavelift::wave {
namespace {

std::string labelAt(u32 pc) { return fmt::format("function_{:x}", pc); }

std::string operandText(OperandType type, u8 number) {
    if (type == OperandType::Special) return std::string(specialRegisterNames[number]);
    return fmt::format("{}{}", type == OperandType::Predicate ? 'p' : 'r', number);
}

} // namespace

std::string toText(const Instruction& instruction) {
    const OpcodeInfo& row = instruction.info();
    std::string text;
    if (instruction.guard.isPresent())
        text = fmt::format("@{}p{} ", instruction.guard.negated ? "!" : "", instruction.guard.predicate);
    text += row.mnemonic;
    if (instruction.hint != CacheHint::Cached)
        text += fmt::format(".{}", cacheHintNames[static_cast<u8>(instruction.hint)]);

    std::string_view separator = " ";
    const auto add = [&](std::string_view operand) {
        text.append(separator).append(operand);
        separator = ", ";
    };
    for (unsigned field = 0; field < fieldCount; ++field) {
        const bool isDiscarded = row.writes(field) && !instruction.writes(field);
        if (row.type(field) != OperandType::None && !isDiscarded)
            add(operandText(row.type(field), instruction.operands[field]));
    }
    constexpr u32 largestDecimal = 0xffff;
    const u32 value = instruction.immediate;
    if (row.opcode == Opcode::MovImm) add(value > largestDecimal ? fmt::format("{:#x}", value) : std::to_string(value));
    if (row.opcode == Opcode::Call) add(labelAt(value));
    if (row.hasScope() && (!row.isLocal() || instruction.scope != Scope::Wave))
        add(scopeNames[static_cast<u8>(instruction.scope)]);
    return text;
}

std::string disassemble(const Program& program) {
    const KernelRecord& declared = program.declared;
    std::string text = fmt::format(".kernel {}\n.registers {}\n", declared.name, declared.registerCount);
    if (declared.localBytes != 0) text += fmt::format(".local_memory {}\n", declared.localBytes);
    if (const auto [x, y, z] = declared.groupSize; x != 0) text += fmt::format(".workgroup_size {}, {}, {}\n", x, y, z);

    std::vector<bool> isCalled(program.instructions.size());
    for (const Instruction& instruction : program.instructions)
        if (instruction.opcode == Opcode::Call) isCalled[instruction.partner] = true;
    for (size_t index = 0; index < program.instructions.size(); ++index) {
        const Instruction& instruction = program.instructions[index];
        if (isCalled[index]) text += labelAt(instruction.pc) + ":\n";
        const bool closes = !instruction.info().takesGuard();
        const std::string indent(4 * (instruction.depth + (closes ? 0 : 1)), ' ');
        text += fmt::format("{:<55} ; {:#06x}\n", indent + toText(instruction), instruction.pc);
    }
    return text + ".end\n";
}

} // namespace wavelift::wave
