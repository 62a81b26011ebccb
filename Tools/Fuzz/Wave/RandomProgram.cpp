#include "Fuzz/Wave/RandomProgram.hpp"

#include <algorithm>
#include <map>

namespace wavelift::wave::fuzzing {

u32 Setup::memoryBytes() const {
    u32 bytes = 0;
    for (const Range& region : regions) bytes += region.size;
    return bytes;
}

Program RandomProgram::link(std::vector<std::optional<u32>>* places) const {
    if (places) places->assign(statements.size(), std::nullopt);
    std::vector<u32> functions{0};
    std::map<u32, u32> entries;
    std::vector<Instruction> code;
    u32 pc = 0;
    const auto append = [&](const Instruction& instruction) {
        code.push_back(instruction);
        pc += encodedSize(instruction.opcode, setup.encoding);
        if (instruction.opcode == Opcode::Call && std::ranges::count(functions, instruction.immediate) == 0)
            functions.push_back(instruction.immediate);
    };
    for (size_t next = 0; next < functions.size(); ++next) {
        entries[functions[next]] = pc;
        for (size_t index = 0; index < statements.size(); ++index) {
            if (statements[index].function != functions[next]) continue;
            if (places) (*places)[index] = code.size();
            append(statements[index].instruction);
        }
        if (!runsOffItsEnd || next + 1 < functions.size()) append({next == 0 ? Opcode::Halt : Opcode::Return});
        if (pc == entries[functions[next]]) append({Opcode::Nop}); // a call needs something to go to
    }
    for (Instruction& instruction : code)
        if (instruction.opcode == Opcode::Call) instruction.immediate = entries.at(instruction.immediate);
    return buildProgram(declared, code, setup.encoding, setup.laneCount);
}

} // namespace wavelift::wave::fuzzing
