// An array of halves that lives in registers is written by a select on every element. Taking each register apart for
// that, and putting it together again, doubles the values that are live. A select between whole registers does not.
#include "Ir/Analysis/Ranges.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

using enum IrOpcode;

/// Some bits of a word, in their place, unless a select replaces them.
struct Field {
    IrValue word = irNone;
    u32 mask = 0;
    u32 shift = 0; // of the select's result
    IrValue select = irNone;
    unsigned newArm = 0;
};

std::optional<Field> keptField(const IrFunction& function, IrValue value, u32 shift) {
    const IrInst& inst = function[value];
    if (inst.op != (shift == 0 ? And : LShr)) return std::nullopt;
    const std::optional<u64> bits = function.constantBits(inst.args[1]);
    if (!bits || (shift != 0 && *bits != shift)) return std::nullopt;
    return Field{inst.args[0], shift == 0 ? static_cast<u32>(*bits) : ~0U << shift, shift};
}

std::optional<Field> fieldOf(const IrFunction& function, IrRanges& ranges, IrValue value) {
    u32 shift = 0;
    if (const IrInst& inst = function[value]; inst.op == Shl && function.constantBits(inst.args[1]).value_or(32) < 32) {
        shift = *function.constantBits(inst.args[1]);
        value = inst.args[0];
    }
    if (function[value].op != Select) return keptField(function, value, shift);
    const std::vector<IrValue>& args = function[value].args;
    for (const unsigned newArm : {1, 2}) {
        std::optional<Field> field = keptField(function, args[3 - newArm], shift);
        if (!field || (ranges.of(args[newArm]).bits << shift & ~field->mask) != 0) continue;
        field->select = value;
        field->newArm = newArm;
        return field;
    }
    return std::nullopt;
}

IrValue replaceField(IrRewriter& rewriter, IrValue word, const Field& field) {
    if (field.select == irNone) return word;
    const auto withNumber = [&](IrOpcode op, IrValue value, u32 number) {
        return rewriter.emit(op, IrType::I32, {value, rewriter.function.constant(IrType::I32, number)});
    };
    std::vector<IrValue> args = rewriter.function[field.select].args;
    const IrValue placed = field.shift == 0 ? args[field.newArm] : withNumber(Shl, args[field.newArm], field.shift);
    args[field.newArm] = rewriter.emit(Or, IrType::I32, {withNumber(And, word, ~field.mask), placed});
    args[3 - field.newArm] = word;
    return rewriter.emit(Select, IrType::I32, std::move(args));
}

} // namespace

void mergeFields(IrFunction& function) {
    IrRanges ranges(function);
    function.forEachValue([&](IrValue value) { ranges.add(value); });
    IrRewriter rewriter(function);
    rewriter.run([&](IrValue value) {
        const IrInst& inst = function[value];
        if (inst.op != Or || inst.type != IrType::I32 || !inst.varying) return value;
        const std::optional<Field> first = fieldOf(function, ranges, inst.args[0]);
        const std::optional<Field> second = first ? fieldOf(function, ranges, inst.args[1]) : std::nullopt;
        if (!second || first->word != second->word || first->mask != ~second->mask) return value;
        return replaceField(rewriter, replaceField(rewriter, first->word, *first), *second);
    });
}

} // namespace wavelift
