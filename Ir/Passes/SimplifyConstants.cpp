// Constant folding, lane by lane. Floats are left to the host, which knows their rules.
#include "Ir/Passes/Simplifier.hpp"

#include <algorithm>

namespace wavelift {

using enum IrOpcode;

std::optional<u64> evaluateOp(IrOpcode op, unsigned width, std::span<const u64> args) {
    const u64 a = args[0];
    const u64 b = args.size() > 1 ? args[1] : 0;
    const u64 c = args.size() > 2 ? args[2] : 0;
    const bool isSignedLess = signExtend(a, width) < signExtend(b, width);
    const u64 signBit = u64{1} << (width - 1);
    switch (op) {
    case Add: return a + b;
    case Sub: return a - b;
    case Mul: return a * b;
    case UMulHigh: return a * b >> 32;
    case SMulHigh: return signExtend(a, 32) * signExtend(b, 32) >> 32;
    case UDiv: return a / std::max<u64>(b, 1);
    case And: return a & b;
    case Or: return a | b;
    case Xor: return a ^ b;
    case Shl: return a << (b % width);
    case LShr: return a >> (b % width);
    case AShr: return signExtend(a, width) >> (b % width);
    case FunnelShr: return (a << 32 | b) >> (c % 32);
    case UMin: return std::min(a, b);
    case UMax: return std::max(a, b);
    case SMin: return isSignedLess ? a : b;
    case SMax: return isSignedLess ? b : a;
    case PopCount: return std::popcount(a);
    case LeadingZeros: return width - std::bit_width(a);
    case TrailingZeros: return std::min<unsigned>(std::countr_zero(a), width);
    case AddWithCarry: return a + b + c;
    case CarryOut: return (a + b + c) >> 32;
    case SubWithBorrow: return a - b - c;
    case BorrowOut: return a < b + c;
    case Eq: return a == b;
    case ULt: return a < b;
    case SLt: return isSignedLess;
    case Select:
    case SelectRare: return a != 0 ? b : c;
    case ZExt:
    case Low:
    case BitCast: return a;
    case SExt: return signExtend(a, 32);
    case High: return a >> 32;
    case Pack: return a | b << 32;
    case FNeg: return a ^ signBit;
    case FAbs: return a & ~signBit;
    default: return std::nullopt;
    }
}

IrSimplifier::Simpler IrSimplifier::foldConstants(const IrInst& inst) {
    if (inst.args.empty() || !std::ranges::all_of(inst.args, [this](IrValue a) { return function[a].isConstant(); }))
        return std::nullopt;
    const unsigned laneCount = function.laneCount;
    const auto acrossSources = [&](u64 index) {
        index %= (inst.args.size() - 1) * laneCount;
        return function.laneBits(inst.args[1 + index / laneCount], index % laneCount);
    };
    const auto ballotOf = [&](IrValue mask) {
        u64 bits = 0;
        for (unsigned lane = 0; lane < laneCount; ++lane) bits |= function.laneBits(mask, lane) << lane;
        return bits;
    };
    const auto inLane = [&](unsigned lane) -> std::optional<u64> {
        const u64 first = function.laneBits(inst.args[0], lane);
        switch (inst.op) {
        case Ballot: return ballotOf(inst.args[0]);
        case Unballot: return first >> lane;
        case AnyLane: return std::ranges::any_of(inst.args, ballotOf);
        case ReadLane:
        case Shuffle: return acrossSources(first);
        default: break;
        }
        std::array<u64, 3> args{};
        for (size_t index = 0; index < inst.args.size(); ++index)
            args[index] = function.laneBits(inst.args[index], lane);
        return evaluateOp(inst.op, bitWidth(function[inst.args[0]].type), args);
    };

    const std::optional<u64> first = inLane(0);
    if (!first) return std::nullopt;
    if (!inst.varying) return constant(inst.type, *first);
    IrLanes lanes(laneCount);
    for (unsigned lane = 0; lane < laneCount; ++lane) lanes[lane] = *inLane(lane);
    return function.laneConstant(inst.type, std::move(lanes));
}

} // namespace wavelift
