// Guests hold a 64-bit value in two registers, and add it with two instructions. Starting from each place where two
// halves are read as one, this follows them back and rebuilds the whole.
#include "Ir/Analysis/Marking.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum IrOpcode;

class HalfJoiner {
public:
    explicit HalfJoiner(IrFunction& function)
        : function(function), inserter(function), places(function.values.size(), 0),
          isHighHalf(function.values.size(), false) {}

    void run(bool uniformOnly) {
        std::vector<IrValue> packs;
        u32 place = 0;
        function.forEachValue([&](IrValue value) {
            places[value] = ++place;
            if (function[value].op == Pack && !(uniformOnly && function[value].varying)) packs.push_back(value);
        });
        findHighHalves();
        for (const IrValue pack : packs)
            if (const auto whole = join(function[pack].args[0], function[pack].args[1], 0))
                replacements.set(pack, *whole);
        while (!openPhis.empty()) {
            const auto [phi, low, high] = openPhis.back();
            openPhis.pop_back();
            const auto& predecessors = function.blocks[function[phi].block].predecessors;
            for (size_t index = 0; index < predecessors.size(); ++index) {
                const IrValue end = function.blocks[predecessors[index]].insts.back();
                const IrValue whole = joinOrPack(function[low].args[index], function[high].args[index], end, 0);
                function[phi].args.push_back(whole);
            }
        }
        inserter.commit();
        replacements.apply(function);
        removeDeadCode(function);
    }

private:
    // Two unrelated registers are often read as a pair whose high half is ignored; merging their phis would be a loss.
    void findHighHalves() {
        spreadMarks(function, isHighHalf, [&](const IrInst& inst) {
            if (inst.op == Phi || inst.op == Select)
                return std::ranges::any_of(inst.args, [&](IrValue a) { return isHighHalf[a]; });
            if (inst.op == AddWithCarry || inst.op == SubWithBorrow) return !function[inst.args[2]].isConstant();
            return inst.op == High;
        });
    }

    /// Higher the more two values look like halves of one.
    int kinship(IrValue low, IrValue high) const {
        const IrInst& lower = function[low];
        const IrInst& upper = function[high];
        const bool extends = upper.op == AShr && upper.args[0] == low;
        const bool splits = lower.op == Low && upper.op == High && lower.args == upper.args;
        return (extends || splits ? 4 : 0) + (lower.op == upper.op ? 2 : 0) + (lower.varying == upper.varying ? 1 : 0);
    }

    IrValue joinOrPack(IrValue low, IrValue high, IrValue anchor, unsigned depth) {
        if (const auto whole = join(low, high, depth + 1)) return *whole;
        return inserter.after(anchor, Pack, IrType::I64, {low, high});
    }

    std::optional<IrValue> join(IrValue low, IrValue high, unsigned depth) {
        constexpr unsigned maxDepth = 64;
        if (!isHighHalf[high] || depth > maxDepth) return std::nullopt;
        if (const auto known = joined.find({low, high}); known != joined.end()) return known->second;
        const std::optional<IrValue> whole = build(low, high, depth);
        joined[{low, high}] = whole;
        return whole;
    }

    std::optional<IrValue> build(IrValue low, IrValue high, unsigned depth) {
        const IrInst& lower = function[low];
        const IrInst& upper = function[high];
        const IrValue anchor = places[low] > places[high] ? low : high;
        const auto combine = [&](IrOpcode op, unsigned first, std::vector<IrValue> args) {
            std::array uppers{upper.args[first], upper.args[first + 1]};
            const std::array lowers{lower.args[first], lower.args[first + 1]};
            // The two halves of a sum need not name their terms in the same order.
            if (op == Add && kinship(lowers[0], uppers[1]) + kinship(lowers[1], uppers[0]) >
                                 kinship(lowers[0], uppers[0]) + kinship(lowers[1], uppers[1]))
                std::swap(uppers[0], uppers[1]);
            for (const unsigned term : {0, 1}) args.push_back(joinOrPack(lowers[term], uppers[term], anchor, depth));
            return inserter.after(anchor, op, IrType::I64, std::move(args));
        };

        if (lower.op == Low && upper.op == High && lower.args == upper.args) return lower.args[0];
        if (lower.op != upper.op || low == high) return std::nullopt;
        if (lower.op == Select && lower.args[0] == upper.args[0]) return combine(Select, 1, {lower.args[0]});
        if (lower.op == AddWithCarry || lower.op == SubWithBorrow) {
            const IrInst& carry = function[upper.args[2]];
            const bool adds = lower.op == AddWithCarry;
            if (carry.op != (adds ? CarryOut : BorrowOut) || carry.args != lower.args ||
                function.constantBits(lower.args[2]) != 0)
                return std::nullopt;
            return combine(adds ? Add : Sub, 0, {});
        }
        if (lower.op != Phi || lower.block != upper.block) return std::nullopt;
        const IrValue phi = inserter.phi(lower.block, IrType::I64);
        openPhis.push_back({phi, low, high});
        // A uniform half must stay uniform.
        if (lower.varying == upper.varying)
            for (const auto& [half, op] : {std::pair(low, Low), std::pair(high, High)})
                if (replacements.resolve(half) == half)
                    replacements.set(half, inserter.first(lower.block, op, IrType::I32, {phi}));
        return phi;
    }

    IrFunction& function;
    IrInserter inserter;
    IrReplacements replacements;
    std::vector<u32> places;
    std::vector<bool> isHighHalf;
    std::map<std::pair<IrValue, IrValue>, std::optional<IrValue>> joined;
    std::vector<std::array<IrValue, 3>> openPhis;
};

} // namespace

void joinUniformHalves(IrFunction& function) { HalfJoiner(function).run(true); }

void joinHalves(IrFunction& function) { HalfJoiner(function).run(false); }

void expandCarries(IrFunction& function) {
    IrRewriter rewriter(function);
    rewriter.run([&](IrValue value) {
        const IrInst& inst = function[value];
        if (inst.op < AddWithCarry || inst.op > BorrowOut) return value;
        const IrValue a = inst.args[0];
        const IrValue b = inst.args[1];
        const bool adds = inst.op == AddWithCarry || inst.op == CarryOut;
        const IrOpcode op = adds ? Add : Sub;
        const IrValue one = function.constant(IrType::I32, 1);
        const IrValue carry =
            rewriter.emit(Select, IrType::I32, {inst.args[2], one, function.constant(IrType::I32, 0)});
        const IrValue partial = rewriter.emit(op, IrType::I32, {a, b});
        const IrValue total = rewriter.emit(op, IrType::I32, {partial, carry});
        if (inst.type == IrType::I32) return total;
        const auto below = [&](IrValue x, IrValue y) { return rewriter.emit(ULt, IrType::Bool, {x, y}); };
        const IrValue first = adds ? below(partial, a) : below(a, b);
        return rewriter.emit(Or, IrType::Bool, {first, adds ? below(total, carry) : below(partial, carry)});
    });
}

} // namespace wavelift
