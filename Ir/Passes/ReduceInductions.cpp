// An index or pointer that a loop moves by the same amount in every lane keeps its lanes' pattern.
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

using enum IrOpcode;

class InductionReducer {
public:
    explicit InductionReducer(IrFunction& function) : function(function), inserter(function) {}

    void run() {
        function.forEachValue([&](IrValue value) {
            if (function[value].varying && isInteger(function[value].type)) candidates.push_back(value);
        });
        for (const IrValue value : candidates)
            for (const IrValue argument : function[value].args)
                if (function[argument].op == LaneConst) splitConstant(argument);
        isOwnOrigin.assign(function.values.size(), false);
        constexpr unsigned maxRounds = 16;
        for (unsigned round = 0; !findOrigins(); ++round)
            if (round == maxRounds) return;
        rewrite();
    }

private:
    // Constants that differ by the same amount in every lane share an origin.
    void splitConstant(IrValue value) {
        const IrType type = function[value].type;
        const u64 first = function.laneBits(value, 0);
        IrLanes lanes(function.laneCount);
        for (unsigned lane = 0; lane < lanes.size(); ++lane) lanes[lane] = function.laneBits(value, lane) - first;
        constantOrigins[value] = function.laneConstant(type, std::move(lanes));
        offsets[value] = function.constant(type, first);
    }

    /// The index of the varying argument, if the other only adds a uniform amount to it.
    std::optional<unsigned> movedArgument(const IrInst& inst) const {
        if (inst.op != Add && inst.op != Sub) return std::nullopt;
        if (!function[inst.args[1]].varying) return 0;
        if (inst.op == Add && !function[inst.args[0]].varying) return 1;
        return std::nullopt;
    }

    IrValue originOf(IrValue value) {
        if (function[value].op == LaneConst) return constantOrigins[value];
        return function[value].varying ? origins[value] : value;
    }

    /// Assumes that each phi has the origin of its first known argument. False if that was wrong for any.
    bool findOrigins() {
        origins.assign(function.values.size(), irNone);
        for (const IrValue value : candidates) {
            const IrInst& inst = function[value];
            IrValue origin = irNone;
            if (const auto moved = movedArgument(inst)) origin = originOf(inst.args[*moved]);
            if (inst.op == Phi && !isOwnOrigin[value])
                for (const IrValue argument : inst.args)
                    if (origin == irNone) origin = originOf(argument);
            origins[value] = origin != irNone && function[origin].varying ? origin : value;
        }
        bool holds = true;
        for (const IrValue value : candidates) {
            if (function[value].op != Phi || origins[value] == value) continue;
            for (const IrValue argument : function[value].args) {
                if (originOf(argument) == origins[value]) continue;
                isOwnOrigin[value] = true;
                holds = false;
            }
        }
        return holds;
    }

    IrValue offsetOf(IrValue value) {
        const auto known = offsets.find(value);
        return known != offsets.end() ? known->second : function.constant(function[value].type, 0);
    }

    void rewrite() {
        IrReplacements replacements;
        std::vector<IrValue> phis;
        for (const IrValue value : candidates) {
            const IrInst& inst = function[value];
            if (origins[value] == value) continue;
            if (inst.op == Phi) {
                const IrValue offset = offsets[value] = inserter.phi(inst.block, inst.type);
                replacements.set(value, inserter.after(value, Add, inst.type, {offset, origins[value]}));
                phis.push_back(value);
            } else {
                const unsigned moved = *movedArgument(inst);
                const IrValue before = offsetOf(inst.args[moved]);
                offsets[value] = inserter.after(value, inst.op, inst.type, {before, inst.args[1 - moved]});
            }
        }
        for (const IrValue phi : phis)
            for (const IrValue argument : function[phi].args) function[offsets[phi]].args.push_back(offsetOf(argument));
        inserter.commit();
        replacements.apply(function);
    }

    IrFunction& function;
    IrInserter inserter;
    std::vector<IrValue> candidates;
    /// Each value is its origin plus a uniform offset.
    std::vector<IrValue> origins;
    std::unordered_map<IrValue, IrValue> constantOrigins;
    std::unordered_map<IrValue, IrValue> offsets;
    std::vector<bool> isOwnOrigin;
};

} // namespace

void reduceInductions(IrFunction& function) { InductionReducer(function).run(); }

// Value numbering cannot see this, since each phi's next value is made from that phi.
void mergeInductions(IrFunction& function) {
    IrReplacements replacements;
    for (const IrBlock& block : function.blocks) {
        // An argument is either a value, or the phi itself plus a value.
        std::map<std::vector<std::pair<IrValue, bool>>, IrValue> seen;
        for (const IrValue phi : block.phis) {
            std::vector<std::pair<IrValue, bool>> recipe;
            for (const IrValue argument : function[phi].args) {
                const IrInst& next = function[argument];
                const bool steps = next.op == Add && (next.args[0] == phi || next.args[1] == phi);
                recipe.emplace_back(steps ? next.args[next.args[0] == phi ? 1 : 0] : argument, steps);
            }
            if (const auto [same, isNew] = seen.try_emplace(std::move(recipe), phi); !isNew)
                replacements.set(phi, same->second);
        }
    }
    replacements.apply(function);
}

} // namespace wavelift
