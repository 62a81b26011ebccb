// Keeps work-item ids, and what is computed from them, in the form "uniform base + constant per lane". The arithmetic
// then happens once in scalar registers, and accesses can see their pattern.
#include "Ir/Passes/Simplifier.hpp"

#include <algorithm>

namespace wavelift {

using enum IrOpcode;

std::optional<IrSimplifier::Shape> IrSimplifier::shapeOf(IrValue value) {
    const IrInst& inst = function[value];
    const IrValue zero = constant(inst.type, 0);
    if (inst.isConstant()) return Shape{zero, value};
    if (inst.op == Add && !function[inst.args[0]].varying && function[inst.args[1]].isConstant())
        return Shape{inst.args[0], inst.args[1]};
    if (!inst.varying) return Shape{value, zero};
    return std::nullopt;
}

// The same value with the base above `bit` and the offsets below it, so that no carry passes between them.
std::optional<IrSimplifier::Shape> IrSimplifier::splitAtBit(const Shape& shape, unsigned bit) {
    if (ranges.of(shape.base).trailingZeros() < bit) return std::nullopt;
    const IrType type = function[shape.base].type;
    const IrValue upper = make(And, shape.offsets, constant(type, ~lowBits(bit)));
    if (function[upper].varying) return std::nullopt;
    return Shape{make(Add, shape.base, upper), make(And, shape.offsets, constant(type, lowBits(bit)))};
}

IrSimplifier::Simpler IrSimplifier::simplifyShape(const IrInst& inst) {
    const std::optional<Shape> a = shapeOf(inst.args[0]);
    const std::optional<Shape> b = inst.args.size() > 1 ? shapeOf(inst.args[1]) : std::nullopt;
    if (!a || (inst.args.size() > 1 && !b)) return std::nullopt;
    const std::optional<u64> number = b ? bitsOf(inst.args[1]) : std::nullopt;
    const unsigned width = bitWidth(function[inst.args[0]].type);

    // Applies the op to the bases and to the offsets apart.
    const auto distribute = [&](const Shape& first, const std::optional<Shape>& second) {
        const auto apply = [&](IrValue Shape::* part) {
            return second ? make(inst.op, first.*part, (*second).*part) : make(inst.op, inst.type, {first.*part});
        };
        const IrValue base = apply(&Shape::base);
        return make(Add, base, apply(&Shape::offsets));
    };
    const std::optional<Shape> byNumber = b ? std::optional(Shape{inst.args[1], inst.args[1]}) : std::nullopt;
    const unsigned alignment = std::min(ranges.of(a->base).trailingZeros(), width - 1);

    switch (inst.op) {
    case Add:
        if (a->base == inst.args[0] && b->offsets == inst.args[1]) return std::nullopt;
        return distribute(*a, b);
    case Sub:
    case Low: return distribute(*a, b);
    case Mul:
    case Shl: return number ? Simpler(distribute(*a, byNumber)) : std::nullopt;
    case And:
    case Or:
    case Xor: {
        if (inst.op != And && (ranges.of(inst.args[0]).bits & ranges.of(inst.args[1]).bits) == 0)
            return make(Add, inst.args[0], inst.args[1]);
        const unsigned bit = std::min(alignment, ranges.of(b->base).trailingZeros());
        const auto first = splitAtBit(*a, bit);
        const auto second = first ? splitAtBit(*b, bit) : std::nullopt;
        return second ? Simpler(distribute(*first, second)) : std::nullopt;
    }
    case UDiv: {
        const auto split =
            number > 0 ? splitAtBit(*a, std::min<unsigned>(alignment, std::countr_zero(*number))) : std::nullopt;
        return split ? Simpler(make(UDiv, split->base, inst.args[1])) : std::nullopt;
    }
    case LShr:
    case AShr:
        if (!number) return std::nullopt;
        [[fallthrough]];
    case ZExt:
    case SExt:
    case High: {
        if (inst.op == ZExt && ranges.of(a->base).max + ranges.of(a->offsets).max <= lowBits(32))
            return distribute(*a, std::nullopt);
        const auto split = splitAtBit(*a, alignment);
        return split ? Simpler(distribute(*split, byNumber)) : std::nullopt;
    }
    default: return std::nullopt;
    }
}

} // namespace wavelift
