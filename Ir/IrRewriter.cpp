#include "Ir/IrRewriter.hpp"

namespace wavelift {

void IrReplacements::set(IrValue from, IrValue to) {
    if (targets.size() <= from) targets.resize(2 * from + 1, irNone);
    targets[from] = to;
}

IrValue IrReplacements::resolve(IrValue value) const {
    while (value < targets.size() && targets[value] != irNone) value = targets[value];
    return value;
}

void IrReplacements::apply(IrFunction& function) const {
    if (targets.empty()) return;
    function.forEachValue([&](IrValue value) {
        for (IrValue& argument : function[value].args) argument = resolve(argument);
    });
}

IrValue IrInserter::after(IrValue anchor, IrOpcode op, IrType type, std::vector<IrValue> args, u64 immediate) {
    const IrInst& place = function[anchor];
    const IrBlockId block = place.isConstant() ? 0 : place.block;
    const IrValue value = function.values.size();
    function.values.push_back(
        {.op = op, .type = type, .pc = place.pc, .block = block, .immediate = immediate, .args = std::move(args)});
    (place.isConstant() || place.op == IrOpcode::Phi ? atStart[block] : afterValue[anchor]).push_back(value);
    return value;
}

IrValue IrInserter::first(IrBlockId block, IrOpcode op, IrType type, std::vector<IrValue> args) {
    const IrValue value = function.values.size();
    function.values.push_back({.op = op, .type = type, .block = block, .args = std::move(args)});
    atStart[block].insert(atStart[block].begin(), value);
    return value;
}

IrValue IrInserter::phi(IrBlockId block, IrType type) {
    return function.append(block, {.op = IrOpcode::Phi, .type = type});
}

void IrInserter::commit() {
    for (IrBlockId block = 0; block < function.blocks.size(); ++block) {
        std::vector<IrValue> insts = std::move(atStart[block]);
        for (const IrValue value : function.blocks[block].insts) {
            const bool isLast = value == function.blocks[block].insts.back();
            if (!isLast) insts.push_back(value);
            if (const auto added = afterValue.find(value); added != afterValue.end())
                insts.insert(insts.end(), added->second.begin(), added->second.end());
            if (isLast) insts.push_back(value);
        }
        function.blocks[block].insts = std::move(insts);
    }
    function.inferVarying();
}

} // namespace wavelift
