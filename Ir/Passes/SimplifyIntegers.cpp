// Algebra on integers and booleans. A commutative op has any constant second.
#include "Ir/Passes/Simplifier.hpp"

namespace wavelift {

using enum IrOpcode;

IrSimplifier::Simpler IrSimplifier::simplifyArithmetic(const IrInst& inst) {
    const IrValue a = inst.args[0];
    const IrValue b = inst.args[1];
    const std::optional<u64> number = bitsOf(b);
    const u64 all = lowBits(bitWidth(inst.type));
    u64 bits = 0;
    switch (inst.op) {
    case Add:
        if (number == 0) return a;
        if (inst.varying) break;
        // A uniform sum keeps its constant outermost, where an address can absorb it.
        for (const auto& [sum, other] : {std::pair(a, b), std::pair(b, a)}) {
            const IrInst* inner = matchWithConstant(sum, Add, bits);
            if (inner && number) return make(Add, inner->args[0], constant(inst.type, bits + *number));
            if (inner && findShapes) return make(Add, make(Add, inner->args[0], other), inner->args[1]);
        }
        break;
    case Sub:
        if (a == b) return constant(inst.type, 0);
        if (number) return make(Add, a, constant(inst.type, -*number));
        if (const IrInst* part = matchWithConstant(b, And, bits); part && part->args[0] == a)
            return make(And, a, constant(inst.type, ~bits));
        break;
    case Mul:
        if (number && std::has_single_bit(*number)) return makeShift(Shl, a, std::countr_zero(*number));
        if (const IrInst* sum = number && findShapes && !inst.varying ? matchWithConstant(a, Add, bits) : nullptr)
            return make(Add, make(Mul, sum->args[0], b), constant(inst.type, bits * *number));
        break;
    case UDiv:
        if (number && std::has_single_bit(*number)) return makeShift(LShr, a, std::countr_zero(*number));
        // Hosts have no vector division. For a work-item's number, one scalar division gives a reciprocal that is
        // exact.
        if (findShapes && !number && !function[b].varying && inst.varying && ranges.of(a).max < 1024) {
            const IrValue reciprocal = make(Add, make(UDiv, constant(inst.type, 1 << 21), b), constant(inst.type, 1));
            return makeShift(LShr, make(Mul, a, reciprocal), 21);
        }
        break;
    default: {
        if (a == b) return a;
        const IrRange first = ranges.of(a);
        const IrRange second = ranges.of(b);
        if ((inst.op == SMin || inst.op == SMax) && std::max(first.max, second.max) > all / 2) break;
        const bool isMin = inst.op == UMin || inst.op == SMin;
        if (first.max <= second.min) return isMin ? a : b;
        if (second.max <= first.min) return isMin ? b : a;
    }
    }
    return std::nullopt;
}

IrSimplifier::Simpler IrSimplifier::simplifyLogic(const IrInst& inst) {
    const IrValue a = inst.args[0];
    const IrValue b = inst.args[1];
    if (a == b) return inst.op == Xor ? constant(inst.type, 0) : a;
    const std::optional<u64> number = bitsOf(b);
    if (!number) return std::nullopt;
    const bool isAll = *number == lowBits(bitWidth(inst.type));
    if (*number == 0) return inst.op == And ? b : a;
    if (isAll && inst.op != Xor) return inst.op == And ? a : b;
    u64 bits = 0;
    if (const IrInst* inner = matchWithConstant(a, inst.op, bits))
        return make(inst.op, inner->args[0], make(inst.op, inner->args[1], b));
    return inst.op == And ? simplifyAndWithConstant(a, *number) : std::nullopt;
}

bool IrSimplifier::isUnion(const IrInst& inst) {
    return inst.op == Or || (inst.op == Add && (ranges.of(inst.args[0]).bits & ranges.of(inst.args[1]).bits) == 0);
}

IrSimplifier::Simpler IrSimplifier::simplifyAndWithConstant(IrValue a, u64 mask) {
    if ((ranges.of(a).bits & ~mask) == 0) return a;
    const IrInst& inner = function[a];
    if (inner.op != Xor && !isUnion(inner)) return std::nullopt;
    for (const unsigned side : {0, 1})
        if ((ranges.of(inner.args[side]).bits & mask) == 0)
            return make(And, inner.args[1 - side], constant(inner.type, mask));
    return std::nullopt;
}

IrSimplifier::Simpler IrSimplifier::simplifyShift(const IrInst& inst) {
    const IrValue a = inst.args[0];
    const unsigned width = bitWidth(inst.type);
    const u64 all = lowBits(width);
    u64 bits = 0;
    if (const IrInst* masked = matchWithConstant(inst.args[1], And, bits); masked && bits % width == width - 1)
        return make(inst.op, a, masked->args[0]);
    if (inst.op == AShr && ranges.of(a).max <= all / 2) return make(LShr, a, inst.args[1]);
    const std::optional<u64> amount = bitsOf(inst.args[1]);
    if (!amount) return std::nullopt;
    if (*amount >= width) return makeShift(inst.op, a, *amount % width);
    if (*amount == 0) return a;

    if (const IrInst* inner = matchWithConstant(a, inst.op, bits); inner && bits < width && bits + *amount < width)
        return makeShift(inst.op, inner->args[0], bits + *amount);
    if (inst.op == Shl) {
        if (const IrInst* inner = matchWithConstant(a, LShr, bits); inner && bits == *amount)
            return make(And, inner->args[0], constant(inst.type, all << bits));
        if (const IrInst* sum = findShapes && !inst.varying ? matchWithConstant(a, Add, bits) : nullptr)
            return make(Add, makeShift(Shl, sum->args[0], *amount), constant(inst.type, bits << *amount));
        return std::nullopt;
    }
    // Compilers widen and scale an index in one step, by shifting it down from the high half.
    if (const IrInst* pack = match(a, Pack); pack && bitsOf(pack->args[0]) == 0 && *amount <= 32)
        return makeShift(Shl, make(inst.op == AShr ? SExt : ZExt, IrType::I64, {pack->args[1]}), 32 - *amount);
    if (inst.op == AShr) return std::nullopt;

    if (const IrInst* inner = matchWithConstant(a, Shl, bits);
        inner && bits < width && ranges.of(inner->args[0]).max <= all >> bits)
        return bits >= *amount ? makeShift(Shl, inner->args[0], bits - *amount)
                               : makeShift(LShr, inner->args[0], *amount - bits);
    if (const IrInst* masked = matchWithConstant(a, And, bits); masked && bits >> *amount == all >> *amount)
        return makeShift(LShr, masked->args[0], *amount);
    if (const IrInst& fields = function[a]; isUnion(fields))
        for (const unsigned side : {0, 1})
            if (ranges.of(fields.args[side]).max >> *amount == 0)
                return makeShift(LShr, fields.args[1 - side], *amount);
    return std::nullopt;
}

IrSimplifier::Simpler IrSimplifier::simplifyComparison(const IrInst& inst) {
    const IrValue a = inst.args[0];
    const IrValue b = inst.args[1];
    const auto answer = [this](bool holds) { return constant(IrType::Bool, holds ? 1 : 0); };
    if (a == b) return answer(inst.op == Eq);

    for (const unsigned side : {0, 1}) {
        const IrInst* choice = match(inst.args[side], Select);
        if (!choice || !bitsOf(inst.args[1 - side]) || !bitsOf(choice->args[1]) || !bitsOf(choice->args[2])) continue;
        const auto compareArm = [&](unsigned arm) {
            std::vector<IrValue> args = inst.args;
            args[side] = choice->args[arm];
            return make(inst.op, IrType::Bool, std::move(args));
        };
        return make(Select, IrType::Bool, {choice->args[0], compareArm(1), compareArm(2)});
    }

    const IrRange first = ranges.of(a);
    const IrRange second = ranges.of(b);
    if (inst.op == SLt && std::max(first.max, second.max) > lowBits(bitWidth(function[a].type) - 1))
        return std::nullopt;
    if (first.max < second.min) return answer(inst.op != Eq);
    if (inst.op == Eq ? first.min > second.max : first.min >= second.max) return answer(false);
    if (const IrInst* ballot = match(a, Ballot); ballot && inst.op == Eq && bitsOf(b) == 0)
        return makeNot(make(AnyLane, IrType::Bool, {ballot->args[0]}));
    return std::nullopt;
}

IrSimplifier::Simpler IrSimplifier::simplifyWidth(const IrInst& inst) {
    const IrValue a = inst.args[0];
    const IrInst& inner = function[a];
    u64 bits = 0;
    switch (inst.op) {
    case BitCast:
        if (inner.op == BitCast) return inner.args[0];
        break;
    case FunnelShr:
        if (const IrInst* low = match(inst.args[1], Low); low && inner.op == High && low->args == inner.args)
            return make(Low, inst.type, {make(LShr, inner.args[0], make(And, inst.args[2], constant(inst.type, 31)))});
        return std::nullopt;
    case SExt:
        if (ranges.of(a).max <= lowBits(31)) return make(ZExt, inst.type, {a});
        break;
    case ZExt:
        if (inner.op == Low && ranges.of(inner.args[0]).max <= lowBits(32)) return inner.args[0];
        break;
    case Low:
        if (inner.op == Pack || inner.op == ZExt || inner.op == SExt) return inner.args[0];
        break;
    case High:
        if (inner.op == Pack) return inner.args[1];
        if (inner.op == SExt) return makeShift(AShr, inner.args[0], 31);
        break;
    default: {
        const IrValue upper = inst.args[1];
        if (const IrInst* high = match(upper, High); high && inner.op == Low && high->args == inner.args)
            return inner.args[0];
        if (const IrInst* high = match(upper, High);
            high && bitsOf(a) == 0 && ranges.of(high->args[0]).trailingZeros() >= 32)
            return high->args[0];
        if (bitsOf(upper) == 0) return make(ZExt, inst.type, {a});
        if (const IrInst* sign = matchWithConstant(upper, AShr, bits); sign && bits == 31 && sign->args[0] == a)
            return make(SExt, inst.type, {a});
    }
    }
    return std::nullopt;
}

IrSimplifier::Simpler IrSimplifier::simplifySelect(const IrInst& inst) {
    const IrValue condition = inst.args[0];
    const IrValue a = inst.args[1];
    const IrValue b = inst.args[2];
    if (const auto known = bitsOf(condition)) return *known != 0 ? a : b;
    if (a == b) return a;
    if (inst.op == SelectRare) return std::nullopt;

    u64 bits = 0;
    if (const IrInst* negation = matchWithConstant(condition, Xor, bits); negation && bits != 0)
        return make(Select, inst.type, {negation->args[0], b, a});
    if (const IrInst* inner = match(a, Select); inner && inner->args[0] == condition)
        return make(Select, inst.type, {condition, inner->args[1], b});
    if (const IrInst* inner = match(b, Select); inner && inner->args[0] == condition)
        return make(Select, inst.type, {condition, a, inner->args[2]});
    if (inst.type != IrType::Bool) return std::nullopt;
    if (const auto known = bitsOf(a)) return *known != 0 ? make(Or, condition, b) : make(And, makeNot(condition), b);
    if (const auto known = bitsOf(b)) return *known != 0 ? make(Or, makeNot(condition), a) : make(And, condition, a);
    return std::nullopt;
}

} // namespace wavelift
