#include "WaveTranslation/Operation.hpp"

namespace wavelift::wave {
namespace {

std::optional<IrBool> valueOf(Guard guard, Registers& registers) {
    if (!guard.isPresent()) return std::nullopt;
    const IrBool predicate = registers.predicate(guard.predicate);
    return guard.negated ? !predicate : predicate;
}

} // namespace

Operation::Operation(IrWavePlace& place, Registers& registers, const Program& program, const Instruction& instruction)
    : builder(place.builder), place(place), registers(registers), program(program), instruction(instruction),
      guard(valueOf(instruction.guard, registers)) {}

IrBool Operation::lanes() const { return guard ? registers.active() & *guard : registers.active(); }

IrU32 Operation::read(unsigned field, unsigned dword) const {
    const u32 row = instruction.operands[field] + dword;
    return row < program.registerCount ? registers.row(row) : builder.constant(0U);
}

void Operation::write(IrU32 value, unsigned dword) const {
    const u32 row = instruction.operands[Rd] + dword;
    if (row < program.registerCount) registers.setRow(row, value, guard);
}

void Operation::write(IrU64 value) const {
    write(low(value), 0);
    write(high(value), 1);
}

} // namespace wavelift::wave
