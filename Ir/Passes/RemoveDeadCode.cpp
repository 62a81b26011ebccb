// Copies what is needed into a fresh function.
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

bool isRoot(const IrFunction& function, const IrInst& inst) {
    // A load that may fault does so, used or not.
    if (inst.type == IrType::Tuple) return inst.access().mayFault() && function.constantBits(inst.args[1]) != 0;
    return info(inst.op).effect >= IrEffect::Checks;
}

} // namespace

void removeDeadCode(IrFunction& function) {
    std::vector<bool> live(function.values.size(), false);
    std::vector<IrValue> work;
    const auto mark = [&](IrValue value) {
        if (!live[value]) work.push_back(value);
        live[value] = true;
    };
    function.forEachValue([&](IrValue value) {
        if (isRoot(function, function[value])) mark(value);
    });
    while (!work.empty()) {
        const IrValue value = work.back();
        work.pop_back();
        for (const IrValue argument : function[value].args) mark(argument);
    }

    IrFunction result = function.emptyCopy();
    std::vector<IrValue> newIds(function.values.size(), irNone);
    for (IrValue value = 0; value < live.size(); ++value)
        if (live[value] && function[value].isConstant()) newIds[value] = result.copyConstant(function, value);
    result.blocks = std::move(function.blocks);
    for (IrBlock& block : result.blocks) {
        for (auto* values : {&block.phis, &block.insts}) {
            std::erase_if(*values, [&](IrValue value) { return !live[value]; });
            for (IrValue& value : *values) {
                result.values.push_back(std::move(function[value]));
                value = newIds[value] = result.values.size() - 1;
            }
        }
    }
    for (IrInst& inst : result.values)
        for (IrValue& argument : inst.args) argument = newIds[argument];
    result.inferVarying();
    function = std::move(result);
}

} // namespace wavelift
