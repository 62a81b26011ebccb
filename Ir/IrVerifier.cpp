#include "Ir/IrVerifier.hpp"

#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/IrText.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace wavelift {
namespace {

using enum IrOpcode;

bool isInClass(IrType type, IrTypeClass typeClass) {
    switch (typeClass) {
    case IrTypeClass::Int: return isInteger(type);
    case IrTypeClass::Bits: return isInteger(type) || type == IrType::Bool;
    case IrTypeClass::Float: return isFloat(type);
    default: return type != IrType::Void && type != IrType::Tuple;
    }
}

class Verifier {
public:
    explicit Verifier(const IrFunction& function) : function(function), places(function.values.size(), irNone) {}

    std::vector<std::string> run() {
        if (function.blocks.empty()) return {"the function has no blocks"};
        for (IrBlockId block = 0; block < function.blocks.size(); ++block) checkBlock(block);
        if (!problems.empty()) return problems;
        u32 place = 0;
        function.forEachValue([&](IrValue value) { places[value] = place++; });
        const IrDominators dominators(function);
        function.forEachValue([&](IrValue value) {
            checkDefinitions(value, dominators);
            if (!typesFit(function[value]))
                report(value, "has the wrong types");
            else if (!uniformityFits(function[value]))
                report(value, "needs a uniform value");
        });
        return problems;
    }

private:
    void report(IrValue value, std::string_view problem) {
        problems.push_back(fmt::format("b{}: `{}` {}", function[value].block, printInst(function, value), problem));
    }

    void checkBlock(IrBlockId id) {
        const IrBlock& block = function.blocks[id];
        const auto complain = [&](std::string_view problem) { problems.push_back(fmt::format("b{} {}", id, problem)); };
        const auto isLinked = [&](const std::vector<IrBlockId>& edges, std::vector<IrBlockId> IrBlock::* back) {
            return std::ranges::all_of(edges, [&](IrBlockId other) {
                return other < function.blocks.size() && std::ranges::count(function.blocks[other].*back, id) == 1;
            });
        };
        if (!isLinked(block.successors, &IrBlock::predecessors) || !isLinked(block.predecessors, &IrBlock::successors))
            complain("disagrees with a neighbour about an edge");
        if (id == 0 ? !block.predecessors.empty()
                    : std::ranges::none_of(block.predecessors, [&](IrBlockId p) { return p < id; }))
            complain("is not in reverse post-order");
        if (block.insts.empty()) return complain("is empty");

        for (const IrValue phi : block.phis)
            if (function[phi].op != Phi || function[phi].args.size() != block.predecessors.size())
                report(phi, "does not have one argument per predecessor");
        for (const IrValue value : block.insts) {
            const IrInst& inst = function[value];
            if (inst.block != id || inst.op == Phi || inst.isConstant() ||
                (info(inst.op).effect == IrEffect::Terminator) != (value == block.insts.back()))
                report(value, "is out of place");
        }
        const IrOpcode last = function.terminator(id).op;
        if (last != Resume && block.successors.size() != (last == Branch ? 2 : last == Jump ? 1 : 0))
            complain("has the wrong number of successors");
    }

    void checkDefinitions(IrValue value, const IrDominators& dominators) {
        const IrInst& inst = function[value];
        for (size_t index = 0; index < inst.args.size(); ++index) {
            const IrValue argument = inst.args[index];
            if (function[argument].isConstant()) continue;
            const IrBlockId block = inst.op == Phi ? function.blocks[inst.block].predecessors[index] : inst.block;
            if (places[argument] == irNone || !dominators.dominates(function[argument].block, block) ||
                (inst.op != Phi && places[argument] >= places[value]))
                report(value, fmt::format("uses %{} where it is not defined", argument));
        }
    }

    bool typesFit(const IrInst& inst) const {
        const IrOpInfo& row = info(inst.op);
        std::optional<IrType> generic;
        const auto fits = [&](char code, IrType type) {
            if (code == 'T') return type == *(generic = generic.value_or(type)) && isInClass(type, row.generic);
            if (code != '?') return "vbwqfdu"[static_cast<unsigned>(type)] == code;
            if (inst.op == BitCast)
                return (isFloat(type) ? isInteger(inst.type) : isInteger(type) && isFloat(inst.type)) &&
                       bitWidth(type) == bitWidth(inst.type);
            return type == inst.access().addressType();
        };
        const bool repeats = row.arguments.ends_with('*');
        const size_t fixed = row.arguments.size() - (repeats ? 2 : 0);
        if (!fits(row.result, inst.type) || inst.args.size() < fixed || (!repeats && inst.args.size() > fixed))
            return false;
        for (size_t index = 0; index < inst.args.size(); ++index)
            if (!fits(row.arguments[std::min(index, fixed)], function[inst.args[index]].type)) return false;
        if (inst.op == Store || inst.op == StoreShaped) return inst.args.size() == fixed + inst.access().dwords();
        return inst.op != Extract || inst.immediate < function[inst.args[0]].access().dwords();
    }

    bool uniformityFits(const IrInst& inst) const {
        const auto isUniform = [&](size_t index) { return !function[inst.args[index]].varying; };
        if (!inst.varying && function.computeVarying(inst)) return false;
        switch (inst.op) {
        case LoadShaped:
        case StoreShaped: return isUniform(0) && isUniform(3) && isUniform(5) && function[inst.args[2]].isConstant();
        case Fault: return isUniform(0) && isUniform(1);
        case Unballot:
        case ReadLane:
        case StoreState:
        case StoreSlot:
        case Suspend:
        case Leave:
        case Branch: return isUniform(0);
        default: return true;
        }
    }

    const IrFunction& function;
    std::vector<u32> places;
    std::vector<std::string> problems;
};

} // namespace

std::vector<std::string> verify(const IrFunction& function) { return Verifier(function).run(); }

} // namespace wavelift
