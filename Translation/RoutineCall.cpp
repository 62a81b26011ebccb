#include "Translation/RoutineCall.hpp"

#include <cassert>

namespace wavelift {

using enum IrOpcode;

RdnaOperand imageAddressRegister(const RdnaImage& image, unsigned dword) {
    const RdnaImage::Registers* run = image.addresses.data();
    for (; dword >= run->dwords; ++run) dword -= run->dwords;
    return {.index = static_cast<u16>(run->index + dword), .kind = RdnaOperandKind::Vector};
}

void RoutineCall::addWord(IrU32 uniform) {
    assert(wordCount < std::tuple_size_v<decltype(BuiltinCall::words)>);
    context.builder.emit(PutArgument, IrType::Void, {uniform.value},
                         offsetof(BuiltinCall, words) + sizeof(u32) * wordCount++);
}

void RoutineCall::addWords(const RdnaOperand& operand, unsigned count, unsigned total) {
    for (unsigned dword = 0; dword < total; ++dword)
        addWord(dword < count ? context.fetch(operand, dword) : context.constant(0U));
}

void RoutineCall::addRow(IrU32 value) {
    assert(rowCount < std::tuple_size_v<decltype(BuiltinCall::rows)>);
    context.builder.emit(PutArgumentLanes, IrType::Void, {value.value},
                         offsetof(BuiltinCall, rows) + sizeof(BuiltinCall::Row) * rowCount++);
}

void RoutineCall::addRows(unsigned first, unsigned count) {
    for (unsigned index = first; index < first + count; ++index) addRow(context.registers.vector(index));
}

void RoutineCall::addImageAddress() {
    const RdnaImage& image = context.inst().image;
    for (const auto [first, count] : std::span(image.addresses).first(image.addressCount)) addRows(first, count);
}

void RoutineCall::run(WaveRoutine routine) {
    const IrU64 lanes = context.laneBits(context.exec());
    context.builder.emit(Call, IrType::Void, {lanes.value}, static_cast<u32>(routine));
}

std::vector<IrU32> RoutineCall::results(unsigned firstRow, unsigned count) {
    std::vector<IrU32> rows;
    for (unsigned row = firstRow; row < firstRow + count; ++row)
        rows.push_back(context.builder.emit<u32>(GetResultLanes, {},
                                                 offsetof(BuiltinCall, results) + sizeof(BuiltinCall::Row) * row));
    return rows;
}

} // namespace wavelift
