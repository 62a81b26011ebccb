#include "WaveTranslation/Footprints.hpp"

namespace wavelift::wave {
namespace {

void addCells(CellSet& cells, const Program& program, const Instruction& instruction, unsigned field) {
    const OperandType type = instruction.info().type(field);
    const u32 number = instruction.operands[field];
    if (type == OperandType::Predicate) cells.predicates.set(number);
    for (u32 element = 0; isFragment(type) && element < fragmentElements; ++element)
        cells.rows.set(program.fragmentRow(instruction, field) + element);
    const u32 end = std::min(number + registersIn(type, program.laneCount), program.registerCount);
    for (u32 row = number; row < end; ++row) cells.rows.set(row);
}

u32 sizeOf(const Instruction& instruction) {
    using enum Opcode;
    constexpr u32 large = 32;
    const bool isTranscendental = instruction.opcode >= Fsin && instruction.opcode <= Flog2;
    return isTranscendental || instruction.info().family == Family::Matrix ? large : 1;
}

} // namespace

void Footprints::add(Footprint& footprint, const Instruction& instruction) {
    footprint.size += sizeOf(instruction);
    footprint.hasLoop |= instruction.opcode == Opcode::Loop;
    footprint.mayHalt |= instruction.opcode == Opcode::Halt;
    CellSet read;
    for (unsigned field = 0; field < fieldCount; ++field)
        if (!instruction.info().writes(field)) addCells(read, program, instruction, field);
    footprint.carried.rows |= read.rows & ~footprint.written.rows;
    for (unsigned field = 0; field < fieldCount; ++field)
        if (instruction.writes(field)) addCells(footprint.written, program, instruction, field);
    if (instruction.info().has(OperandType::Lane)) addCells(footprint.shuffled, program, instruction, Rs1);
    if (instruction.opcode != Opcode::Call) return;

    const Footprint& callee = ofFunction(instruction.partner);
    footprint.carried.rows |= callee.carried.rows & ~footprint.written.rows;
    footprint.written.rows |= callee.written.rows;
    footprint.written.predicates |= callee.written.predicates;
    footprint.shuffled.rows |= callee.shuffled.rows;
    footprint.mayHalt |= callee.mayHalt;
    footprint.hasLoop |= callee.hasLoop;
    footprint.callDepth = std::max(footprint.callDepth, callee.callDepth + 1);
    footprint.size += callee.size;
}

Footprint Footprints::ofRange(u32 first, u32 last) {
    Footprint footprint;
    for (u32 index = first; index <= last; ++index) add(footprint, program.instructions[index]);
    return footprint;
}

const Footprint& Footprints::ofFunction(u32 first) {
    if (const auto known = functions.find(first); known != functions.end()) return known->second;
    const Footprint footprint = ofRange(first, endOfFunction(first));
    return functions[first] = footprint;
}

u32 Footprints::endOfFunction(u32 first) const {
    u32 last = first;
    while (last + 1 < program.instructions.size() && !program.instructions[last].endsFunction()) ++last;
    return last;
}

} // namespace wavelift::wave
