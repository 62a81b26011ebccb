// The two ways in which passes edit a function in place.
#pragma once

#include "Ir/IrFunction.hpp"

#include <unordered_map>
#include <utility>

namespace wavelift {

/// Replacements of one value by another, applied in one sweep.
class IrReplacements {
public:
    void set(IrValue from, IrValue to);
    IrValue resolve(IrValue value) const;
    void apply(IrFunction& function) const;

private:
    std::vector<IrValue> targets;
};

/// Rebuilds each block in order. Blocks must be in reverse post-order.
class IrRewriter {
public:
    explicit IrRewriter(IrFunction& function) : function(function) {}

    IrFunction& function;
    IrBlockId block = 0;
    u32 pc = 0;
    IrReplacements replacements;

    /// `visit(value)` sees each instruction, its arguments already replaced, and may emit others before it. It returns
    /// the same value to keep it, another to replace it, or irNone to drop it. `enter()` runs before each block.
    template <class Visit, class Enter>
    void run(Visit visit, Enter enter) {
        for (block = 0; block < function.blocks.size(); ++block) {
            const std::vector<IrValue> insts = std::exchange(function.blocks[block].insts, {});
            pc = function[insts[0]].pc;
            enter();
            for (const IrValue value : insts) {
                pc = function[value].pc;
                for (IrValue& argument : function[value].args) argument = replacements.resolve(argument);
                const IrValue result = visit(value);
                if (result == value)
                    function.blocks[block].insts.push_back(value);
                else if (result != irNone)
                    replacements.set(value, result);
            }
        }
        replacements.apply(function);
    }

    template <class Visit>
    void run(Visit visit) {
        run(visit, [] {});
    }

    IrValue emit(IrOpcode op, IrType type, std::vector<IrValue> args, u64 immediate = 0, IrFloatRule rule = {}) {
        return function.append(
            block, {.op = op, .type = type, .rule = rule, .pc = pc, .immediate = immediate, .args = std::move(args)});
    }
};

/// Adds instructions after existing ones, anywhere and in any order.
class IrInserter {
public:
    explicit IrInserter(IrFunction& function) : function(function) {}

    IrFunction& function;

    /// After the anchor and what was added there before. The anchor is an original value: a phi stands for the start
    /// of its block, a constant for the start of the function, and a terminator for the place just before it.
    IrValue after(IrValue anchor, IrOpcode op, IrType type, std::vector<IrValue> args, u64 immediate = 0);
    /// At the very start of a block, before all that is added there by `after`.
    IrValue first(IrBlockId block, IrOpcode op, IrType type, std::vector<IrValue> args);
    /// A phi whose arguments the caller fills in.
    IrValue phi(IrBlockId block, IrType type);
    /// Puts everything in its block, and recomputes which values are varying.
    void commit();

private:
    std::unordered_map<IrValue, std::vector<IrValue>> afterValue;
    std::unordered_map<IrBlockId, std::vector<IrValue>> atStart;
};

} // namespace wavelift
