#include "Ir/IrWavePlace.hpp"

namespace wavelift {
namespace {

u32 volumeOf(const IrWavePlace::Size& size) { return size[0] * size[1] * size[2]; }

} // namespace

IrU32 IrWavePlace::groupId(unsigned axis) {
    constexpr std::array params{IrParam::GroupIdX, IrParam::GroupIdY, IrParam::GroupIdZ};
    return builder.param(params[axis]);
}

IrU32 IrWavePlace::groupSize(unsigned axis) {
    if (knownSize) return builder.constant((*knownSize)[axis]);
    constexpr std::array params{IrParam::GroupSizeX, IrParam::GroupSizeY, IrParam::GroupSizeZ};
    return builder.param(params[axis], maxItems);
}

IrU32 IrWavePlace::workItemCount() {
    IrU32 items = groupSize(0);
    for (unsigned axis = 1; axis < 3; ++axis) items = items * groupSize(axis);
    return items;
}

IrU32 IrWavePlace::waveIndex() {
    const u32 last = ((knownSize ? volumeOf(*knownSize) : maxItems) - 1) / waveSize();
    return last == 0 ? builder.constant(0U) : builder.param(IrParam::WaveIndex, last);
}

IrU32 IrWavePlace::waveCount() { return (workItemCount() + (waveSize() - 1)) >> std::countr_zero(waveSize()); }

IrU32 IrWavePlace::workItemNumber() {
    const IrU32 first = waveIndex() * waveSize();
    return first + builder.laneId();
}

IrU32 IrWavePlace::workItemId(unsigned axis) {
    if (isFlat(axis)) return builder.constant(0U);
    IrU32 id = workItemNumber();
    for (unsigned lower = 0; lower < axis; ++lower) id = id / groupSize(lower);
    const bool isOutermost = axis == 2 || (isFlat(2) && (axis == 1 || isFlat(1)));
    if (isOutermost) return id;
    const IrU32 size = groupSize(axis);
    return id - id / size * size;
}

std::optional<IrBool> IrWavePlace::occupiedLanes() {
    if (knownSize && volumeOf(*knownSize) % waveSize() == 0) return std::nullopt;
    const IrU32 number = workItemNumber();
    return number < workItemCount();
}

IrU64 IrWavePlace::laneBits(IrBool mask) const {
    return waveSize() == 64 ? ballot<u64>(mask) : convert<u64>(ballot<u32>(mask));
}

} // namespace wavelift
