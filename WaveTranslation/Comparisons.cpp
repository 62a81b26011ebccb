// Comparisons, whose modifier is the same relation for every type.
#include "WaveTranslation/Operation.hpp"

namespace wavelift::wave {

void translateComparisons(const Operation& operation) {
    constexpr unsigned ordered = orderLess | orderEqual | orderGreater;
    constexpr unsigned relations[] = {orderEqual,   orderLess | orderGreater | orderUnordered,
                                      orderLess,    orderLess | orderEqual,
                                      orderGreater, orderGreater | orderEqual,
                                      ordered,      orderUnordered};
    const OpcodeInfo& row = operation.instruction.info();
    const auto rule = [orders = relations[row.modifier]]<class T>(T a, T b) { return compare(orders, a, b); };
    if (row.type(Rs1) == OperandType::F32) return operation.apply<IrF32>(rule);
    if (row.major == info(Opcode::IcmpEq).major) return operation.apply<IrI32>(rule);
    operation.apply<IrU32>(rule);
}

} // namespace wavelift::wave
