#include "Ir/IrVariables.hpp"

#include <numeric>

namespace wavelift {

IrVariable IrVariables::add(IrType type) {
    types.push_back(type);
    return types.size() - 1;
}

IrValue IrVariables::read(IrBlockId block, IrVariable variable) {
    const auto [entry, isNew] = current.try_emplace(key(block, variable), irNone);
    if (!isNew) return entry->second;
    if (block == 0) return entry->second = function.constant(types[variable], 0);
    entry->second = function.append(block, {.op = IrOpcode::Phi, .type = types[variable]});
    openPhis.push_back({entry->second, variable});
    return entry->second;
}

void IrVariables::write(IrBlockId block, IrVariable variable, IrValue value) { current[key(block, variable)] = value; }

// With all edges known, a block with one predecessor needs no phi of its own.
IrValue IrVariables::readAtEnd(IrBlockId block, IrVariable variable) {
    const IrBlockId start = block;
    for (size_t steps = 0; steps < function.blocks.size() && !current.contains(key(block, variable)); ++steps) {
        const auto& predecessors = function.blocks[block].predecessors;
        if (predecessors.size() != 1) break;
        block = predecessors[0];
    }
    const IrValue value = read(block, variable);
    write(start, variable, value);
    return value;
}

void IrVariables::finish() {
    while (!openPhis.empty()) {
        const auto [phi, variable] = openPhis.back();
        openPhis.pop_back();
        std::vector<IrValue> args;
        for (const IrBlockId predecessor : function.blocks[function[phi].block].predecessors)
            args.push_back(readAtEnd(predecessor, variable));
        function[phi].args = std::move(args);
    }
    removeTrivialPhis(function);
    function.inferVarying();
}

void removeTrivialPhis(IrFunction& function) {
    std::vector<IrValue> replacement(function.values.size());
    std::iota(replacement.begin(), replacement.end(), 0);
    const auto resolve = [&](IrValue value) {
        while (replacement[value] != value) value = replacement[value] = replacement[replacement[value]];
        return value;
    };
    const auto replaceIfTrivial = [&](IrValue phi) {
        IrValue only = irNone;
        for (const IrValue argument : function[phi].args) {
            const IrValue value = resolve(argument);
            if (value == phi || value == only) continue;
            if (only != irNone) return false;
            only = value;
        }
        if (only != irNone) replacement[phi] = only;
        return only != irNone;
    };

    bool anyRemoved = false;
    for (size_t removed = 1; removed != 0; anyRemoved |= removed != 0) {
        removed = 0;
        for (IrBlock& block : function.blocks) removed += std::erase_if(block.phis, replaceIfTrivial);
    }
    if (!anyRemoved) return;
    for (IrInst& inst : function.values)
        for (IrValue& argument : inst.args) argument = resolve(argument);
}

} // namespace wavelift
