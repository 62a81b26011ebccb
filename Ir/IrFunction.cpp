#include "Ir/IrFunction.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace wavelift {

IrValue IrFunction::constant(IrType type, u64 bits) {
    bits &= lowBits(bitWidth(type));
    const auto [entry, isNew] = constantValues.try_emplace({type, bits}, values.size());
    if (isNew) values.push_back({.op = IrOpcode::Const, .type = type, .immediate = bits});
    return entry->second;
}

IrValue IrFunction::laneConstant(IrType type, IrLanes lanes) {
    assert(lanes.size() == laneCount);
    for (u64& bits : lanes) bits &= lowBits(bitWidth(type));
    if (std::ranges::count(lanes, lanes[0]) == laneCount) return constant(type, lanes[0]);
    const auto [entry, isNew] = laneConstantValues.try_emplace({type, lanes}, values.size());
    if (isNew) {
        values.push_back({.op = IrOpcode::LaneConst, .type = type, .varying = true, .immediate = laneConstants.size()});
        laneConstants.push_back(std::move(lanes));
    }
    return entry->second;
}

std::optional<u64> IrFunction::constantBits(IrValue value) const {
    if (values[value].op != IrOpcode::Const) return std::nullopt;
    return values[value].immediate;
}

u64 IrFunction::laneBits(IrValue value, unsigned lane) const {
    const IrInst& inst = values[value];
    return inst.op == IrOpcode::Const ? inst.immediate : laneConstants[inst.immediate][lane];
}

IrBlockId IrFunction::addBlock() {
    blocks.emplace_back();
    return blocks.size() - 1;
}

void IrFunction::addEdge(IrBlockId from, IrBlockId to) {
    blocks[from].successors.push_back(to);
    blocks[to].predecessors.push_back(from);
}

IrValue IrFunction::append(IrBlockId block, IrInst inst) {
    inst.block = block;
    inst.varying = computeVarying(inst);
    (inst.op == IrOpcode::Phi ? blocks[block].phis : blocks[block].insts).push_back(values.size());
    values.push_back(std::move(inst));
    return values.size() - 1;
}

bool IrFunction::computeVarying(const IrInst& inst) const {
    using enum IrOpcode;
    const auto varies = [this](IrValue value) { return values[value].varying; };
    switch (inst.op) {
    case LaneConst:
    case Unballot:
    case Atomic:
    case LoadStateLanes:
    case GetResultLanes:
    case LoadSlotLanes: return true;
    case Ballot:
    case AnyLane:
    case ReadLane: return false;
    case Load: return !inst.args.empty() && varies(inst.args[0]);
    case LoadShaped: return inst.args.size() > 2 && varies(inst.args[2]);
    default: return inst.type != IrType::Void && std::ranges::any_of(inst.args, varies);
    }
}

void IrFunction::inferVarying() {
    forEachValue([this](IrValue value) { values[value].varying = false; });
    for (bool changed = true; changed;) {
        changed = false;
        forEachValue([&](IrValue value) {
            IrInst& inst = values[value];
            if (!inst.varying && computeVarying(inst)) inst.varying = changed = true;
        });
    }
}

IrBlockId IrFunction::splitEdge(IrBlockId from, unsigned index) {
    const IrBlockId middle = addBlock();
    const IrBlockId to = std::exchange(blocks[from].successors[index], middle);
    blocks[to].predecessors[predecessorIndex(from, to)] = middle;
    blocks[middle].predecessors = {from};
    blocks[middle].successors = {to};
    append(middle, {.op = IrOpcode::Jump, .pc = terminator(from).pc});
    return middle;
}

unsigned IrFunction::predecessorIndex(IrBlockId from, IrBlockId to) const {
    return std::ranges::find(blocks[to].predecessors, from) - blocks[to].predecessors.begin();
}

IrValue IrFunction::copyConstant(const IrFunction& other, IrValue value) {
    const IrInst& inst = other[value];
    if (inst.op == IrOpcode::Const) return constant(inst.type, inst.immediate);
    return laneConstant(inst.type, other.laneConstants[inst.immediate]);
}

IrFunction IrFunction::emptyCopy() const {
    IrFunction copy;
    copy.name = name;
    copy.laneCount = laneCount;
    copy.localBytes = localBytes;
    copy.constantBytes = constantBytes;
    copy.knownConstants = knownConstants;
    copy.frameBytes = frameBytes;
    return copy;
}

} // namespace wavelift
