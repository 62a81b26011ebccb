// Encodes the instructions whose operands the generator names.
#include "Fuzz/Rdna/Generator.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Support/Error.hpp"

namespace wavelift::fuzz {

using enum RdnaField;

void Generator::emitRow(const RdnaRow& row, const RdnaFieldValues& values) {
    std::vector<u8> bytes = encode(program.target.target, row, values);
    if (const RdnaDecodeResult result = decode(program.target.target, waveSize(), bytes, 0); !result.ok())
        fail(ErrorCode::Internal, "the fuzzer wrote {} with an {}", row.mnemonic(), describe(result.status));
    program.statements.push_back({.bytes = std::move(bytes), .row = &row, .values = values});
}

void Generator::emit(const Operation& operation) {
    const RdnaRow& row = catalog.row(operation.opcode);
    const std::array operands{operation.a, operation.b, operation.c, operation.d, operation.e};
    const Operand* operand = operands.data();
    RdnaFieldValues values;
    for (const RdnaSlot& slot : row.slots()) {
        if (slot.operandClass == RdnaOperandClass::Exec) values[slot.field] = exec.code;
        if (slot.operandClass >= RdnaOperandClass::Vcc) continue;
        values[slot.field] = slot.operandClass == RdnaOperandClass::Immediate ? operand->literal : operand->code;
        if (operand->code == literal(0).code) values[Literal] = operand->literal;
        ++operand;
    }
    emitRow(row, values);
}

void Generator::emitMask(Operation operation) {
    // Opcodes are in alphabetical order, so each _b64 follows its _b32.
    if (waveSize() == 64) operation.opcode = static_cast<RdnaOpcode>(static_cast<u16>(operation.opcode) + 1);
    emit(operation);
}

Operand Generator::compute(const Operation& operation) {
    const RdnaSlot& slot = *findSlot(catalog.row(operation.opcode), RdnaRole::Dst0);
    const u32 dwords = dwordsOf(slot);
    const Operand result = slot.operandClass == RdnaOperandClass::Vector ? newVgprs(dwords) : newSgprs(dwords);
    emit({operation.opcode, result, operation.a, operation.b, operation.c, operation.d});
    return result;
}

void Generator::emitBranch(const Operation& operation, u32 label) {
    emit(operation);
    program.statements.back().use = Statement::Use::Branches;
    program.statements.back().label = label;
}

void Generator::place(u32 label) { program.statements.push_back({.use = Statement::Use::Defines, .label = label}); }

// A program that runs out of either kind is thrown away.
Operand Generator::newVgprs(u32 count) {
    nextVgpr += count;
    return vgpr(nextVgpr <= rdnaVgprCount ? nextVgpr - count : Vgpr::temporary);
}

Operand Generator::newSgprs(u32 count) {
    nextSgpr = alignUp(nextSgpr, count) + count;
    return sgpr(nextSgpr <= ScalarIndex::sgprCount ? nextSgpr - count : Sgpr::groupId);
}

} // namespace wavelift::fuzz
