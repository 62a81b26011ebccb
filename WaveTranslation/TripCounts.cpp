#include "WaveTranslation/TripCounts.hpp"

#include "Ir/Passes/Simplifier.hpp"

namespace wavelift::wave {
namespace {

class LoopEvaluator {
public:
    LoopEvaluator(const IrFunction& function, IrBlockId header) : function(function), header(header) {}

    /// The value in one pass through the loop, if it is constant and within a few steps' reach.
    std::optional<u64> evaluate(IrValue value, u32 pass, unsigned depth = 0) {
        constexpr unsigned maxDepth = 24;
        if (function[value].isConstant()) return function.constantBits(value);
        if (depth == maxDepth) return std::nullopt;
        const auto [entry, isNew] = known.try_emplace({value, pass});
        if (isNew) entry->second = compute(function[value], pass, depth + 1);
        return entry->second;
    }

private:
    std::optional<u64> compute(const IrInst& inst, u32 pass, unsigned depth) {
        if (inst.op == IrOpcode::Phi && inst.block == header && inst.args.size() == 2)
            return pass == 1 ? evaluate(inst.args[0], pass, depth) : evaluate(inst.args[1], pass - 1, depth);
        if (!isPure(inst.op) || inst.args.empty()) return std::nullopt;
        std::vector<u64> args;
        for (const IrValue argument : inst.args) {
            const std::optional<u64> bits = evaluate(argument, pass, depth);
            if (!bits) return std::nullopt;
            args.push_back(*bits);
        }
        const std::optional<u64> bits = evaluateOp(inst.op, bitWidth(function[inst.args[0]].type), args);
        return bits ? std::optional(*bits & lowBits(bitWidth(inst.type))) : std::nullopt;
    }

    const IrFunction& function;
    IrBlockId header;
    std::map<std::pair<IrValue, u32>, std::optional<u64>> known;
};

} // namespace

std::optional<u32> countPasses(const IrFunction& function, IrBlockId header, std::span<const IrValue> exitConditions,
                               u32 limit) {
    LoopEvaluator loop(function, header);
    std::vector<IrValue> conditions(exitConditions.begin(), exitConditions.end());
    for (u32 pass = 1; pass <= limit && !conditions.empty(); ++pass) {
        std::erase_if(conditions, [&](IrValue condition) { return !loop.evaluate(condition, pass); });
        for (const IrValue condition : conditions)
            if (loop.evaluate(condition, pass) == 1) return pass;
    }
    return std::nullopt;
}

} // namespace wavelift::wave
