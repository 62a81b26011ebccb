// Where a wave and its lanes are in the launch, as IR values. Work-items fill waves in x, then y, then z order.
#pragma once

#include "Ir/IrOperators.hpp"

#include <array>

namespace wavelift {

class IrWavePlace {
public:
    using Size = std::array<u32, 3>;

    /// Without a known size, the function reads that of its workgroup, which has at most `maxItems` work-items.
    IrWavePlace(IrBuilder& builder, std::optional<Size> knownSize, u32 maxItems)
        : builder(builder), knownSize(knownSize), maxItems(maxItems) {}

    IrBuilder& builder;

    unsigned waveSize() const { return builder.function.laneCount; }
    IrU32 groupId(unsigned axis);
    IrU32 groupSize(unsigned axis);
    IrU32 workItemCount();
    IrU32 waveIndex();
    IrU32 waveCount();
    /// Of each lane's work-item. Unspecified in a lane that has none.
    IrU32 workItemId(unsigned axis);
    /// The lanes that have a work-item; nothing if all are known to.
    std::optional<IrBool> occupiedLanes();
    /// One bit per lane, in 64 bits whatever the wave size.
    IrU64 laneBits(IrBool mask) const;

private:
    IrU32 workItemNumber();
    bool isFlat(unsigned axis) const { return knownSize && (*knownSize)[axis] == 1; }

    std::optional<Size> knownSize;
    u32 maxItems;
};

} // namespace wavelift
