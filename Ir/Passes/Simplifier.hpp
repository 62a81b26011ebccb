// The engine behind `simplify`. Its rules are in the Simplify*.cpp files, one per subject.
#pragma once

#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/Analysis/Ranges.hpp"
#include "Ir/IrRewriter.hpp"

namespace wavelift {

/// One lane of an integer or boolean op on known bits; nothing if the op is not of that kind.
/// `width` is that of the first argument.
std::optional<u64> evaluateOp(IrOpcode op, unsigned width, std::span<const u64> args);

class IrSimplifier {
public:
    IrSimplifier(IrFunction& function, bool findShapes);
    void run();

private:
    /// A simpler value that is equal to an instruction, if a rule knows one.
    using Simpler = std::optional<IrValue>;

    /// A uniform value plus a constant, which may differ by lane.
    struct Shape {
        IrValue base;
        IrValue offsets;
    };

    IrValue visit(IrValue value);
    void enterBlock();
    /// A strict access that cannot fault needs no test.
    void relaxIfInLocal(IrInst& inst);
    IrValue make(IrOpcode op, IrType type, std::vector<IrValue> args, u64 immediate = 0);
    /// With the type of its first argument.
    IrValue make(IrOpcode op, IrValue a, IrValue b) { return make(op, function[a].type, {a, b}); }
    IrValue makeNot(IrValue a) { return make(IrOpcode::Xor, a, constant(function[a].type, ~u64{0})); }
    IrValue makeShift(IrOpcode op, IrValue a, u64 amount) { return make(op, a, constant(IrType::I32, amount)); }
    IrValue constant(IrType type, u64 bits) { return function.constant(type, bits); }
    std::optional<u64> bitsOf(IrValue value) const { return function.constantBits(value); }
    /// The instruction behind a value, if it has this opcode.
    const IrInst* match(IrValue value, IrOpcode op) const;
    /// The same, if its second argument is a uniform constant, which is stored in `bits`.
    const IrInst* matchWithConstant(IrValue value, IrOpcode op, u64& bits) const;

    Simpler reduce(IrInst& inst);
    Simpler findEarlier(const IrInst& inst) const;
    void remember(IrValue value);

    Simpler foldConstants(const IrInst& inst);
    Simpler applyRules(const IrInst& inst);

    Simpler simplifyArithmetic(const IrInst& inst);
    Simpler simplifyLogic(const IrInst& inst);
    /// An `or`, or a sum that cannot carry.
    bool isUnion(const IrInst& inst);
    Simpler simplifyAndWithConstant(IrValue a, u64 mask);
    Simpler simplifyShift(const IrInst& inst);
    Simpler simplifyComparison(const IrInst& inst);
    Simpler simplifyWidth(const IrInst& inst);
    Simpler simplifySelect(const IrInst& inst);

    Simpler simplifyFlush(const IrInst& inst);
    Simpler simplifyMinMax(const IrInst& inst);

    Simpler simplifyAcrossLanes(const IrInst& inst);
    Simpler simplifyReadLane(const IrInst& inst);
    std::optional<u32> offsetInConstants(const IrInst& load) const;
    Simpler simplifyExtract(const IrInst& inst);

    Simpler simplifyShape(const IrInst& inst);
    std::optional<Shape> shapeOf(IrValue value);
    std::optional<Shape> splitAtBit(const Shape& shape, unsigned bit);

    IrFunction& function;
    bool findShapes;
    IrRewriter rewriter;
    IrDominators dominators;
    IrRanges ranges;
    std::unordered_multimap<u64, IrValue> earlier; // by hash
    std::vector<IrValue> recentLoads;              // since the last write in this block
    unsigned depth = 0;
};

} // namespace wavelift
