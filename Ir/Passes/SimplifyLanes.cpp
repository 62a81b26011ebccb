// Rules for ops that cross lanes, and for loads of the dispatch's constants.
#include "Ir/Passes/Simplifier.hpp"

#include <algorithm>

namespace wavelift {

using enum IrOpcode;

IrSimplifier::Simpler IrSimplifier::simplifyAcrossLanes(const IrInst& inst) {
    const IrValue first = inst.args[0];
    const IrInst& inner = function[first];
    switch (inst.op) {
    case Ballot:
        if (!inner.varying)
            return make(Select, inst.type,
                        {first, constant(inst.type, lowBits(function.laneCount)), constant(inst.type, 0)});
        if (inner.op == Unballot && function[inner.args[0]].type == inst.type)
            return make(And, inner.args[0], constant(inst.type, lowBits(function.laneCount)));
        break;
    case Unballot:
        if (inner.op == Ballot) return inner.args[0];
        if (inner.op == Select && bitsOf(inner.args[1]) && bitsOf(inner.args[2])) {
            const IrValue ifTrue = make(Unballot, IrType::Bool, {inner.args[1]});
            return make(Select, IrType::Bool, {inner.args[0], ifTrue, make(Unballot, IrType::Bool, {inner.args[2]})});
        }
        break;
    case AnyLane:
        for (size_t index = 0; index < inst.args.size(); ++index) {
            if (function[inst.args[index]].varying) continue;
            std::vector<IrValue> others = inst.args;
            others.erase(others.begin() + index);
            return others.empty() ? first : make(Or, inst.args[index], make(AnyLane, IrType::Bool, std::move(others)));
        }
        break;
    default:
        if (!inner.varying) return make(ReadLane, inst.type, inst.args);
        if (inst.args.size() == 2 && !function[inst.args[1]].varying) return inst.args[1];
    }
    return std::nullopt;
}

IrSimplifier::Simpler IrSimplifier::simplifyReadLane(const IrInst& inst) {
    const size_t sourceCount = inst.args.size() - 1;
    if (sourceCount == 1 && !function[inst.args[1]].varying) return inst.args[1];
    const std::optional<u64> index = bitsOf(inst.args[0]);
    if (!index) return std::nullopt;
    const unsigned lane = *index % function.laneCount;
    IrValue source = inst.args[1 + *index / function.laneCount % sourceCount];
    // Scalars are spilled to single lanes, which leaves a chain of selects on constant masks.
    for (unsigned steps = 0; steps < 256; ++steps) {
        const IrInst* write = match(source, Select);
        if (!write || !function[write->args[0]].isConstant()) break;
        source = write->args[function.laneBits(write->args[0], lane) != 0 ? 1 : 2];
    }
    if (sourceCount == 1 && source == inst.args[1]) return std::nullopt;
    return make(ReadLane, inst.type, {constant(IrType::I32, lane), source});
}

std::optional<u32> IrSimplifier::offsetInConstants(const IrInst& load) const {
    if (load.op != Load) return std::nullopt;
    u64 offset = 0;
    const IrInst* sum = matchWithConstant(load.args[0], Add, offset);
    const IrInst* base = match(sum ? sum->args[0] : load.args[0], Param);
    if (!base || static_cast<IrParam>(base->immediate) != IrParam::ConstantsAddress) return std::nullopt;
    const u32 bytes = load.access().bytes;
    if (offset >= function.constantBytes || alignUp(offset + bytes, 4) > function.constantBytes ||
        offset % std::min(bytes, 4U) != 0)
        return std::nullopt;
    return offset;
}

IrSimplifier::Simpler IrSimplifier::simplifyExtract(const IrInst& inst) {
    const IrInst& load = function[inst.args[0]];
    const std::optional<u32> start = offsetInConstants(load);
    if (!start) return std::nullopt;
    const u32 offset = *start / 4 * 4 + 4 * inst.immediate;
    u32 knownMask = 0;
    u32 knownBits = 0;
    for (u32 byte = 0; byte < 4; ++byte) {
        const auto known = function.knownConstants.find(offset + byte);
        if (known == function.knownConstants.end()) continue;
        knownMask |= 0xffU << 8 * byte;
        knownBits |= u32{known->second} << 8 * byte;
    }
    const IrValue unknown = make(And, make(ConstantWord, inst.type, {}, offset), constant(inst.type, ~knownMask));
    const IrValue word = make(Or, unknown, constant(inst.type, knownBits));
    return make(And, makeShift(LShr, word, *start % 4 * 8), constant(inst.type, lowBits(8 * load.access().bytes)));
}

} // namespace wavelift
