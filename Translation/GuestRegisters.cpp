#include "Translation/GuestRegisters.hpp"

#include <cassert>

namespace wavelift {
namespace {

constexpr u32 sccOffset = offsetof(RdnaWaveState, scc);
static_assert(offsetof(RdnaWaveState, vectors) == 0);

} // namespace

u32 GuestRegisters::scalarOffset(unsigned index) {
    assert(index < RdnaWaveState::scalarCount);
    return offsetof(RdnaWaveState, scalars) + index * sizeof(u32);
}

u32 GuestRegisters::vectorOffset(unsigned index) {
    assert(index < maxVgprs(RdnaGeneration::Gfx1250));
    return index * sizeof(RdnaVectorFile::Row);
}

GuestRegisters::Register& GuestRegisters::at(u32 offset) {
    const auto [entry, isNew] = used.try_emplace(offset);
    if (isNew) entry->second.variable = builder.variable<u32>();
    return entry->second;
}

void GuestRegisters::write(u32 offset, IrU32 value) {
    Register& target = at(offset);
    target.written = true;
    builder.write(target.variable, value);
}

IrU64 GuestRegisters::scalarPair(unsigned index) {
    const IrU32 lowHalf = scalar(index);
    return pack(lowHalf, scalar(index + 1));
}

void GuestRegisters::setScalarPair(unsigned index, IrU64 value) {
    setScalar(index, low(value));
    setScalar(index + 1, high(value));
}

void GuestRegisters::loadUsed() {
    setScc(builder.loadState(sccOffset) != 0);
    for (const auto& [offset, each] : used)
        builder.write(each.variable,
                      offset >= vectorKeys ? builder.loadStateLanes(offset - vectorKeys) : builder.loadState(offset));
}

void GuestRegisters::storeWritten() {
    builder.storeState(sccOffset, convert<u32>(scc()));
    for (const auto& [offset, each] : used) {
        if (!each.written) continue;
        if (offset >= vectorKeys)
            builder.storeStateLanes(offset - vectorKeys, builder.read(each.variable));
        else
            builder.storeState(offset, builder.read(each.variable));
    }
}

RdnaRegisterSet GuestRegisters::written() const {
    RdnaRegisterSet set{.scc = isSccWritten};
    for (const auto& [offset, each] : used) {
        if (!each.written) continue;
        if (offset >= vectorKeys)
            set.vectors.insert((offset - vectorKeys) / sizeof(RdnaVectorFile::Row));
        else if (offset < sccOffset)
            set.scalars.insert((offset - scalarOffset(0)) / sizeof(u32));
    }
    return set;
}

} // namespace wavelift
