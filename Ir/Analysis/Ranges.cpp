#include "Ir/Analysis/Ranges.hpp"

#include <algorithm>

namespace wavelift {
namespace {

IrRange merge(const IrRange& a, const IrRange& b) {
    return {std::min(a.min, b.min), std::max(a.max, b.max), a.bits | b.bits};
}

IrRange withBits(u64 bits) { return {0, bits, bits}; }

IrRange sum(const IrRange& a, const IrRange& b, u64 all) {
    const u64 bits = (a.bits & b.bits) == 0 ? a.bits | b.bits : all & ~lowBits(std::countr_zero(a.bits | b.bits));
    const bool minWraps = a.min > all - b.min;
    const bool maxWraps = a.max > all - b.max;
    if (minWraps != maxWraps) return withBits(bits);
    return {(a.min + b.min) & all, (a.max + b.max) & all, bits};
}

IrRange product(const IrRange& a, const IrRange& b, u64 all) {
    const u64 bits = all & ~lowBits(a.trailingZeros() + b.trailingZeros());
    if (b.max != 0 && a.max > all / b.max) return withBits(bits);
    return {a.min * b.min, a.max * b.max, bits};
}

} // namespace

void IrRanges::add(IrValue value) {
    const IrInst& inst = function[value];
    if (!isInteger(inst.type)) return;
    const IrRange range = inst.isConstant() ? ofConstant(value) : compute(inst);
    if (ranges.size() <= value) ranges.resize(function.values.size());
    ranges[value] = range;
}

IrRange IrRanges::of(IrValue value) {
    const auto isKnown = [&] { return value < ranges.size() && ranges[value]; };
    if (!isKnown() && function[value].isConstant()) add(value);
    return isKnown() ? *ranges[value] : withBits(lowBits(bitWidth(function[value].type)));
}

IrRange IrRanges::ofConstant(IrValue value) const {
    IrRange range{~u64{0}, 0, 0};
    for (unsigned lane = 0; lane < (function[value].varying ? function.laneCount : 1); ++lane) {
        const u64 bits = function.laneBits(value, lane);
        range = merge(range, {bits, bits, bits});
    }
    return range;
}

IrRange IrRanges::compute(const IrInst& inst) {
    using enum IrOpcode;
    const unsigned width = bitWidth(inst.type);
    const u64 all = lowBits(width);
    const IrRange a = inst.args.empty() ? IrRange{} : of(inst.args[0]);
    const IrRange b = inst.args.size() < 2 ? IrRange{} : of(inst.args[1]);
    const bool fixedShift = b.min == b.max;
    const unsigned shift = b.min % width;
    const auto isNonNegative = [](const IrRange& range, u64 mask) { return range.max <= mask / 2; };

    IrRange range = withBits(all);
    switch (inst.op) {
    case Param:
        range =
            inst.type == IrType::I64 ? withBits(~(irConstantsAlignment - 1)) : IrRange{0, inst.immediate >> 32, all};
        break;
    case Phi:
        range = a;
        for (const IrValue argument : inst.args) range = merge(range, of(argument));
        break;
    case Select:
    case SelectRare: range = merge(b, of(inst.args[2])); break;
    case Add: range = sum(a, b, all); break;
    case Sub:
        range.bits &= ~lowBits(std::countr_zero(a.bits | b.bits));
        if (a.min >= b.max) range = {a.min - b.max, a.max - b.min, range.bits};
        break;
    case Mul: range = product(a, b, all); break;
    case UMulHigh: range.max = a.max * b.max >> 32; break;
    case UDiv: range = {0, a.max / std::max<u64>(b.min, 1), all}; break;
    case And: range = {0, std::min(a.max, b.max), a.bits & b.bits}; break;
    case Or:
    case Xor: range = (a.bits & b.bits) == 0 ? sum(a, b, all) : withBits(a.bits | b.bits); break;
    case Shl:
        range.bits &= ~lowBits(a.trailingZeros());
        if (fixedShift) range = withBits((a.bits << shift) & all);
        if (fixedShift && a.max <= all >> shift) range = {a.min << shift, a.max << shift, range.bits};
        break;
    case AShr:
        if (!isNonNegative(a, all)) break;
        [[fallthrough]];
    case LShr:
        range = fixedShift ? IrRange{a.min >> shift, a.max >> shift, a.bits >> shift} : IrRange{0, a.max, all};
        break;
    case SMin:
        if (!isNonNegative(merge(a, b), all)) break;
        [[fallthrough]];
    case UMin: range = {std::min(a.min, b.min), std::min(a.max, b.max), a.bits | b.bits}; break;
    case SMax:
        if (isNonNegative(a, all) || isNonNegative(b, all)) range = withBits((a.bits | b.bits) & all / 2);
        break;
    case UMax: range = merge(a, b); break;
    case PopCount:
    case LeadingZeros:
    case TrailingZeros: range.max = width; break;
    case ZExt: range = a; break;
    case SExt: range = isNonNegative(a, lowBits(32)) ? a : withBits(a.bits | ~lowBits(32)); break;
    case Low: range = a.max <= all ? a : withBits(a.bits & all); break;
    case High: range = {a.min >> 32, a.max >> 32, a.bits >> 32}; break;
    case Pack: range = withBits(a.bits | b.bits << 32); break;
    case ToHalf: range = withBits(0xffff); break;
    case Ballot: range = withBits(lowBits(function.laneCount)); break;
    case Extract: range = withBits(lowBits(8 * function[inst.args[0]].access().bytes) & all); break;
    default: break;
    }
    range.bits &= lowBits(std::bit_width(range.max));
    range.max = std::min(range.max, range.bits);
    return range;
}

} // namespace wavelift
