#include "Ir/IrFields.hpp"
#include "Ir/IrText.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace wavelift {
namespace {

std::string printBits(IrType type, u64 bits) {
    const i64 number = type == IrType::Bool ? static_cast<i64>(bits) : signExtend(bits, bitWidth(type));
    return !isFloat(type) && number > -4096 && number <= 4096 ? fmt::format("{}", number) : fmt::format("{:#x}", bits);
}

std::string printConstant(const IrFunction& function, IrValue value) {
    const IrType type = function[value].type;
    const u64 all = lowBits(bitWidth(type));
    const u64 first = function.laneBits(value, 0);
    const u64 step = (function.laneBits(value, 1) - first) & all;
    std::string list = printBits(type, first);
    bool isRamp = true;
    for (unsigned lane = 1; function[value].varying && lane < function.laneCount; ++lane) {
        isRamp &= function.laneBits(value, lane) == ((first + lane * step) & all);
        list += " " + printBits(type, function.laneBits(value, lane));
    }
    if (isRamp && step != 0) list = printBits(type, first) + ":" + printBits(type, step);
    return fmt::format("{}({})", irTypeNames[static_cast<unsigned>(type)], list);
}

std::string printBlocks(std::string_view arrow, const std::vector<IrBlockId>& blocks) {
    std::string text;
    for (const IrBlockId block : blocks) text += fmt::format("{} b{}", text.empty() ? arrow : ",", block);
    return text;
}

/// `numbers` renames values, unless it is empty.
std::string print(const IrFunction& function, IrValue value, const std::vector<u32>& numbers) {
    const IrInst& inst = function[value];
    const auto name = [&](IrValue named) {
        return function[named].isConstant() ? printConstant(function, named)
                                            : fmt::format("%{}", numbers.empty() ? named : numbers[named]);
    };
    std::string text(info(inst.op).spelling);
    if (inst.type != IrType::Void)
        text = fmt::format("{} = {} {}{}", name(value), text, inst.varying ? "varying " : "",
                           irTypeNames[static_cast<unsigned>(inst.type)]);
    for (size_t index = 0; index < inst.args.size(); ++index)
        text += (index == 0 ? " " : ", ") + name(inst.args[index]);
    for (const IrField& field : fieldsOf(inst.op)) {
        const u64 bits = field.read(inst);
        if (bits == 0) continue;
        text += bits < field.names.size() ? fmt::format(" {}={}", field.key, field.names[bits])
                                          : fmt::format(" {}={}", field.key, bits);
    }
    if (inst.pc != 0) text += fmt::format(" pc={:#x}", inst.pc);
    return text;
}

} // namespace

std::string printInst(const IrFunction& function, IrValue value) { return print(function, value, {}); }

std::string printFunction(const IrFunction& function) {
    std::vector<u32> numbers(function.values.size(), irNone);
    u32 next = 0;
    function.forEachValue([&](IrValue value) {
        if (function[value].type != IrType::Void) numbers[value] = next++;
    });

    std::string name = function.name;
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    std::string text = fmt::format("func @{} lanes={}", name, function.laneCount);
    for (const auto& [key, bytes] : {std::pair("local", function.localBytes),
                                     {"constants", function.constantBytes},
                                     {"frame", function.frameBytes}})
        if (bytes != 0) text += fmt::format(" {}={}", key, bytes);
    for (const auto& [offset, byte] : function.knownConstants) text += fmt::format(" known={}:{}", offset, byte);
    text += " {\n";
    for (IrBlockId id = 0; id < function.blocks.size(); ++id) {
        const IrBlock& block = function.blocks[id];
        text += fmt::format("b{}{}:", id, printBlocks(" <-", block.predecessors));
        for (const auto* values : {&block.phis, &block.insts})
            for (const IrValue value : *values) text += "\n  " + print(function, value, numbers);
        text += printBlocks(" ->", block.successors) + "\n";
    }
    return text + "}\n";
}

} // namespace wavelift
