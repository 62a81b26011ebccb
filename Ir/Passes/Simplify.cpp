// Applies the rules to each instruction as it is made, and numbers values.
#include "Ir/Passes/Passes.hpp"
#include "Ir/Passes/Simplifier.hpp"

#include <algorithm>

namespace wavelift {

using enum IrOpcode;

namespace {

u64 hashOf(const IrInst& inst) {
    u64 hash = inst.immediate * 31 + static_cast<u64>(inst.op);
    for (const IrValue argument : inst.args) hash = (hash ^ argument) * 0x9e3779b97f4a7c15;
    return hash;
}

bool computeTheSame(const IrInst& a, const IrInst& b) {
    return a.op == b.op && a.type == b.type && a.rule == b.rule && a.immediate == b.immediate && a.args == b.args;
}

bool isCommutative(IrOpcode op) {
    constexpr IrOpcode ops[] = {Add, Mul, And, Or, Xor, UMin, UMax, SMin, SMax, Eq};
    return std::ranges::find(ops, op) != std::end(ops);
}

} // namespace

IrSimplifier::IrSimplifier(IrFunction& function, bool findShapes)
    : function(function), findShapes(findShapes), rewriter(function), dominators(function), ranges(function) {
    earlier.reserve(function.values.size());
}

void IrSimplifier::run() {
    rewriter.run([this](IrValue value) { return visit(value); }, [this] { enterBlock(); });
}

void IrSimplifier::enterBlock() {
    recentLoads.clear();
    std::erase_if(function.blocks[rewriter.block].phis, [this](IrValue phi) {
        IrInst& inst = function[phi];
        for (IrValue& argument : inst.args) argument = rewriter.replacements.resolve(argument);
        Simpler same = findEarlier(inst);
        if (same && function[*same].block != inst.block) same.reset();
        if (std::ranges::count(inst.args, inst.args[0]) == std::ssize(inst.args)) same = inst.args[0];
        if (same)
            rewriter.replacements.set(phi, *same);
        else
            remember(phi);
        return same.has_value();
    });
}

IrValue IrSimplifier::visit(IrValue value) {
    IrInst& inst = function[value];
    if (isPure(inst.op)) {
        if (const Simpler simpler = reduce(inst)) return *simpler;
        remember(value);
        return value;
    }
    inst.varying = function.computeVarying(inst);
    if (inst.writes() || inst.op == Acquire) recentLoads.clear();
    if ((inst.op == LoadShaped || inst.op == StoreShaped) && bitsOf(inst.args[3]) == 1) inst.args[4] = inst.args[0];
    if ((inst.op == Store || inst.op == StoreShaped) && bitsOf(inst.args[1]) == 0) return irNone;
    if (inst.op == Load || inst.op == Store || inst.op == Atomic) relaxIfInLocal(inst);
    // Such a load cannot fault, and what reads it is folded.
    if (inst.op == Load && offsetInConstants(inst)) inst.args[1] = constant(IrType::Bool, 0);

    if (inst.type == IrType::Tuple) {
        // Reusing an old load would hold registers for longer than loading again takes.
        constexpr size_t reach = 4;
        for (const IrValue load : recentLoads)
            if (function[load].op == inst.op && function[load].args == inst.args &&
                function[load].access().space == inst.access().space &&
                function[load].access().bytes == inst.access().bytes &&
                function[load].access().padded == inst.access().padded)
                return load;
        if (recentLoads.size() == reach) recentLoads.erase(recentLoads.begin());
        recentLoads.push_back(value);
    }
    // Branches test masks for lanes, never for none, so that analyses need to know only one form.
    u64 bits = 0;
    if (const IrInst* negation =
            inst.op == Branch && inst.immediate == 0 ? matchWithConstant(inst.args[0], Xor, bits) : nullptr) {
        inst.args[0] = negation->args[0];
        std::ranges::reverse(function.blocks[rewriter.block].successors);
    }
    return value;
}

void IrSimplifier::relaxIfInLocal(IrInst& inst) {
    IrAccess access = inst.access();
    if (access.space != IrSpace::StrictLocal) return;
    const IrRange address = ranges.of(inst.args[0]);
    if (address.max + access.bytes > function.localBytes) return;
    if (inst.op == Atomic && address.bits % access.bytes != 0) return;
    access.space = IrSpace::Local;
    inst.immediate = access.encode();
}

IrValue IrSimplifier::make(IrOpcode op, IrType type, std::vector<IrValue> args, u64 immediate) {
    IrInst inst{.op = op, .type = type, .pc = rewriter.pc, .immediate = immediate, .args = std::move(args)};
    if (const Simpler simpler = reduce(inst)) return *simpler;
    const IrValue value = function.append(rewriter.block, std::move(inst));
    remember(value);
    return value;
}

IrSimplifier::Simpler IrSimplifier::reduce(IrInst& inst) {
    inst.varying = function.computeVarying(inst);
    if (isCommutative(inst.op)) {
        const auto rank = [this](IrValue value) {
            return std::tuple(function[value].isConstant(), function[value].op == Const, value);
        };
        if (rank(inst.args[0]) > rank(inst.args[1])) std::swap(inst.args[0], inst.args[1]);
    }
    if (const Simpler folded = foldConstants(inst)) return folded;
    if (const Simpler same = findEarlier(inst)) return same;

    // Rules make instructions, which meet rules in turn; a hostile input must not take that too far.
    constexpr unsigned maxDepth = 12;
    if (depth == maxDepth) return std::nullopt;
    ++depth;
    const Simpler simpler = applyRules(inst);
    --depth;
    return simpler;
}

IrSimplifier::Simpler IrSimplifier::applyRules(const IrInst& inst) {
    if (isInteger(inst.type))
        if (const IrRange range = ranges.compute(inst); range.min == range.max) return constant(inst.type, range.min);

    Simpler simpler;
    switch (inst.op) {
    case Add:
    case Sub:
    case Mul:
    case UDiv:
    case UMin:
    case UMax:
    case SMin:
    case SMax: simpler = simplifyArithmetic(inst); break;
    case And:
    case Or:
    case Xor: simpler = simplifyLogic(inst); break;
    case Shl:
    case LShr:
    case AShr: simpler = simplifyShift(inst); break;
    case Eq:
    case ULt:
    case SLt: return simplifyComparison(inst);
    case ZExt:
    case SExt:
    case Low:
    case High:
    case Pack:
    case BitCast: simpler = simplifyWidth(inst); break;
    case FunnelShr: return simplifyWidth(inst);
    case Select:
    case SelectRare: return simplifySelect(inst);
    case Ballot:
    case Unballot:
    case AnyLane:
    case Shuffle: return simplifyAcrossLanes(inst);
    case ReadLane: return simplifyReadLane(inst);
    case Extract: return simplifyExtract(inst);
    case Flush: return simplifyFlush(inst);
    case FMin:
    case FMax: return simplifyMinMax(inst);
    default: return std::nullopt;
    }
    return simpler || !findShapes || !inst.varying || !isInteger(inst.type) ? simpler : simplifyShape(inst);
}

IrSimplifier::Simpler IrSimplifier::findEarlier(const IrInst& inst) const {
    const auto [first, last] = earlier.equal_range(hashOf(inst));
    // Many equal values in blocks that do not dominate each other must not make this quadratic.
    unsigned tries = 8;
    for (auto entry = first; entry != last && tries-- > 0; ++entry) {
        const IrInst& other = function[entry->second];
        if (computeTheSame(other, inst) && dominators.dominates(other.block, rewriter.block)) return entry->second;
    }
    return std::nullopt;
}

void IrSimplifier::remember(IrValue value) {
    earlier.emplace(hashOf(function[value]), value);
    ranges.add(value);
}

const IrInst* IrSimplifier::match(IrValue value, IrOpcode op) const {
    return function[value].op == op ? &function[value] : nullptr;
}

const IrInst* IrSimplifier::matchWithConstant(IrValue value, IrOpcode op, u64& bits) const {
    const IrInst* inst = match(value, op);
    if (!inst || !bitsOf(inst->args[1])) return nullptr;
    bits = *bitsOf(inst->args[1]);
    return inst;
}

namespace {

void runSimplifier(IrFunction& function, bool findShapes) {
    IrSimplifier(function, findShapes).run();
    cleanBlocks(function);
    removeDeadCode(function);
}

} // namespace

void simplify(IrFunction& function) { runSimplifier(function, false); }

void simplifyShapes(IrFunction& function) { runSimplifier(function, true); }

} // namespace wavelift
