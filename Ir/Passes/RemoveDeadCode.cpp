// Copies what is needed into a fresh function.
#include "Ir/Passes/Passes.hpp"

#include <algorithm>
#include <ranges>

namespace wavelift {
namespace {

bool isRoot(const IrFunction& function, const IrInst& inst) {
    // A load that may fault does so, used or not.
    if (inst.type == IrType::Tuple) return inst.access().mayFault() && function.constantBits(inst.args[1]) != 0;
    return info(inst.op).effect >= IrEffect::Checks;
}

// One backward sweep finds most of them. Following every chain of arguments would miss the cache at each step.
std::vector<bool> findLive(const IrFunction& function) {
    std::vector<bool> live(function.values.size(), false);
    std::vector<bool> isSwept(live.size(), false);
    std::vector<IrValue> work;
    const auto sweep = [&](IrValue value) {
        isSwept[value] = true;
        if (!live[value] && !isRoot(function, function[value])) return;
        live[value] = true;
        for (work.push_back(value); !work.empty();) {
            const IrInst& user = function[work.back()];
            work.pop_back();
            for (const IrValue argument : user.args) {
                if (!live[argument] && isSwept[argument]) work.push_back(argument);
                live[argument] = true;
            }
        }
    };
    for (const IrBlock& block : std::views::reverse(function.blocks)) {
        std::ranges::for_each(std::views::reverse(block.insts), sweep);
        std::ranges::for_each(std::views::reverse(block.phis), sweep);
    }
    return live;
}

} // namespace

void removeDeadCode(IrFunction& function) {
    const std::vector<bool> live = findLive(function);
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
