#include "Runtime/Engine.hpp"

#include "Support/Error.hpp"

namespace wavelift {

Dim3 Dispatch::groupCount() const {
    Dim3 count{};
    for (unsigned axis = 0; axis < 3; ++axis) count[axis] = divideRoundingUp(globalSize[axis], groupSize[axis]);
    return count;
}

void Dispatch::validate() const {
    const auto [x, y, z] = groupSize;
    if (x == 0 || y == 0 || z == 0) fail(ErrorCode::BadInput, "a workgroup of {}x{}x{} work-items is empty", x, y, z);
    if (u64{x} * y > maxWorkgroupSize || u64{x} * y * z > maxWorkgroupSize)
        fail(ErrorCode::OverLimit, "a workgroup of {}x{}x{} is over the limit of {} work-items", x, y, z,
             maxWorkgroupSize);
    constexpr u64 maxGroups = u64{1} << 48;
    const Dim3 count = groupCount();
    if (count[2] != 0 && u64{count[0]} * count[1] > maxGroups / count[2])
        fail(ErrorCode::OverLimit, "a grid of {}x{}x{} is over the limit of {} workgroups", count[0], count[1],
             count[2], maxGroups);
    if (ldsBytes > maxLdsBytes)
        fail(ErrorCode::OverLimit, "{} bytes of LDS are over the limit of {}", ldsBytes, maxLdsBytes);
    if (scratchBytesPerLane > maxScratchBytesPerLane)
        fail(ErrorCode::OverLimit, "{} bytes of scratch per lane are over the limit of {}", scratchBytesPerLane,
             maxScratchBytesPerLane);
}

} // namespace wavelift
