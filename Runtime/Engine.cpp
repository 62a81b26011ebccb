#include "Runtime/Engine.hpp"

#include "Runtime/BarrierRequest.hpp"
#include "Support/Error.hpp"

namespace wavelift {
namespace {

void validateClusters(const Dispatch& dispatch) {
    const auto [x, y, z] = dispatch.clusterSize;
    if (x == 0 || y == 0 || z == 0) fail(ErrorCode::BadInput, "a cluster of {}x{}x{} workgroups is empty", x, y, z);
    if (u64{x} * y > maxGroupsPerCluster || u64{x} * y * z > maxGroupsPerCluster)
        fail(ErrorCode::OverLimit, "a cluster of {}x{}x{} is over the limit of {} workgroups", x, y, z,
             maxGroupsPerCluster);
    for (unsigned axis = 0; axis < 3 && dispatch.groupsPerCluster() > 1; ++axis) {
        const u32 groups = dispatch.clusterSize[axis], items = dispatch.groupSize[axis];
        if (dispatch.globalSize[axis] % (groups * items) != 0)
            fail(ErrorCode::BadInput,
                 "the grid is not made of whole clusters: it has {} work-items in {}, where a cluster has {} "
                 "workgroups of {}",
                 dispatch.globalSize[axis], "xyz"[axis], groups, items);
    }
}

} // namespace

Dim3 Dispatch::groupCount() const {
    Dim3 count{};
    for (unsigned axis = 0; axis < 3; ++axis) count[axis] = divideRoundingUp(globalSize[axis], groupSize[axis]);
    return count;
}

Dim3 Dispatch::clusterCount() const {
    if (cooperativeCounter) return {1, 1, 1};
    Dim3 count = groupCount();
    for (unsigned axis = 0; axis < 3; ++axis) count[axis] /= clusterSize[axis];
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
    validateClusters(*this);
    if (cooperativeCounter && u64{count[0]} * count[1] * count[2] > maxCooperativeGroups)
        fail(ErrorCode::OverLimit, "a cooperative grid of {}x{}x{} is over the limit of {} workgroups", count[0],
             count[1], count[2], maxCooperativeGroups);
    if (cooperativeCounter && groupsPerCluster() > 1)
        fail(ErrorCode::Unsupported, "a cooperative grid cannot have clusters");
    if (namedBarriers > maxNamedBarriers)
        fail(ErrorCode::OverLimit, "{} named barriers are over the limit of {}", namedBarriers, maxNamedBarriers);
    if (ldsBytes > maxLdsBytes)
        fail(ErrorCode::OverLimit, "{} bytes of LDS are over the limit of {}", ldsBytes, maxLdsBytes);
    if (scratchBytesPerLane > maxScratchBytesPerLane)
        fail(ErrorCode::OverLimit, "{} bytes of scratch per lane are over the limit of {}", scratchBytesPerLane,
             maxScratchBytesPerLane);
}

} // namespace wavelift
