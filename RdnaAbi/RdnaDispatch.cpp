// What an HSA runtime writes before a launch: the dispatch packet, the queue and the hidden arguments.
#include "RdnaAbi/Images/ImageHooks.hpp"
#include "RdnaAbi/RdnaConstants.hpp"
#include "RdnaAbi/RdnaKernel.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift {
namespace {

using Kind = RdnaHiddenArgument::Kind;

struct HiddenName {
    std::string_view name;
    Kind kind;
    u32 axis = 0;
};

constexpr HiddenName hiddenNames[] = {
    {"hidden_block_count_x", Kind::BlockCount, 0}, {"hidden_block_count_y", Kind::BlockCount, 1},
    {"hidden_block_count_z", Kind::BlockCount, 2}, {"hidden_group_size_x", Kind::GroupSize, 0},
    {"hidden_group_size_y", Kind::GroupSize, 1},   {"hidden_group_size_z", Kind::GroupSize, 2},
    {"hidden_remainder_x", Kind::Remainder, 0},    {"hidden_remainder_y", Kind::Remainder, 1},
    {"hidden_remainder_z", Kind::Remainder, 2},    {"hidden_grid_dims", Kind::GridDimensions},
    {"hidden_private_base", Kind::PrivateBase},    {"hidden_dynamic_lds_size", Kind::DynamicLdsSize},
    {"hidden_shared_base", Kind::SharedBase},      {"hidden_queue_ptr", Kind::QueuePointer},
};

u32 dimensionsOf(const RdnaLaunch& launch) {
    if (launch.dimensions != 0) return launch.dimensions;
    return launch.globalSize[2] > 1 ? 3 : launch.globalSize[1] > 1 ? 2 : 1;
}

u64 hiddenValue(const RdnaHiddenArgument& hidden, const RdnaLaunch& launch) {
    const u32 items = launch.globalSize[hidden.axis], group = launch.groupSize[hidden.axis];
    switch (hidden.kind) {
    case Kind::BlockCount: return items / group; // full workgroups only
    case Kind::GroupSize: return group;
    case Kind::Remainder: return items % group;
    case Kind::GridDimensions: return dimensionsOf(launch);
    case Kind::DynamicLdsSize: return launch.dynamicLdsBytes;
    case Kind::PrivateBase: return privateAperture >> 32;
    case Kind::SharedBase: return sharedAperture >> 32;
    case Kind::QueuePointer: break;
    }
    return constantsWindow + RdnaConstants::queue;
}

u32 allocatedLds(const RdnaKernel& kernel, const RdnaLaunch& launch) {
    const u64 wanted = u64{kernel.ldsBytes} + launch.dynamicLdsBytes;
    if (wanted > kernel.ldsLimit())
        fail(ErrorCode::OverLimit, "{} bytes of LDS ({} in the kernel, {} from the launch) are over the limit of {}",
             wanted, kernel.ldsBytes, launch.dynamicLdsBytes, kernel.ldsLimit());
    return alignUp(wanted, kernel.target.features().ldsGranule);
}

u32 allocatedScratch(const RdnaKernel& kernel, const RdnaLaunch& launch) {
    const u32 usualStack = kernel.hasDynamicStack ? RdnaKernel::defaultStackBytes : 0;
    const u64 wanted = u64{kernel.scratchBytesPerLane} + (launch.stackBytes != 0 ? launch.stackBytes : usualStack);
    if (wanted > Dispatch::maxScratchBytesPerLane)
        fail(ErrorCode::OverLimit, "{} bytes of scratch per lane are over the limit of {}", wanted,
             Dispatch::maxScratchBytesPerLane);
    return alignUp(wanted, 16);
}

Dim3 clusterSizeOf(const RdnaKernel& kernel, const RdnaLaunch& launch) {
    const Dim3 required = kernel.requiredClusterSize, given = launch.clusterSize;
    if (given == Dim3{}) return required == Dim3{} ? Dim3{1, 1, 1} : required;
    if (required != Dim3{} && given != required)
        fail(ErrorCode::BadInput, "the kernel was compiled for clusters of {}x{}x{} workgroups, not {}x{}x{}",
             required[0], required[1], required[2], given[0], given[1], given[2]);
    return given;
}

u32 ldsBarrierWidthOf(const RdnaLaunch& launch) {
    constexpr u32 usual = 29, widths[] = {16, 21, 28, 29, 31, 32};
    if (launch.ldsBarrierWidth == 0) return usual;
    if (std::ranges::count(widths, launch.ldsBarrierWidth) == 0)
        fail(ErrorCode::BadInput, "an LDS barrier's count is 16, 21, 28, 29, 31 or 32 bits wide, not {}",
             launch.ldsBarrierWidth);
    return launch.ldsBarrierWidth;
}

u32 clusterShapeOf(const Dispatch& dispatch) {
    const auto [x, y, z] = dispatch.clusterSize;
    return (x - 1) << 12 | (y - 1) << 16 | (z - 1) << 20 | (x * y * z - 1) << 24;
}

void checkLaunch(const RdnaKernel& kernel, const RdnaLaunch& launch, const Dispatch& dispatch) {
    dispatch.validate();
    const auto [x, y, z] = launch.globalSize;
    if (x == 0 || y == 0 || z == 0) fail(ErrorCode::BadInput, "a grid of {}x{}x{} work-items is empty", x, y, z);
    if (launch.dimensions > 3) fail(ErrorCode::BadInput, "a grid cannot have {} dimensions", launch.dimensions);
    constexpr u32 maxPackedGroups = 1 << 16; // TTMP7 holds both ids; on gfx1250 they wrap
    if (dispatch.groupsPerCluster() > 1 && !kernel.target.features().hasClusters)
        fail(ErrorCode::Unsupported, "{} has no workgroup clusters", kernel.target.name);
    const Dim3 groups = dispatch.groupCount();
    if (kernel.target.generation == RdnaGeneration::Rdna4 && std::max(groups[1], groups[2]) > maxPackedGroups)
        fail(ErrorCode::OverLimit, "a grid of {}x{}x{} workgroups is over {}'s limit of {} in y and z", groups[0],
             groups[1], groups[2], kernel.target.name, maxPackedGroups);
    if (const u64 bytes = std::max<u64>(launch.arguments.size(), kernel.argumentBytes);
        bytes > RdnaKernel::maxArgumentBytes)
        fail(ErrorCode::OverLimit, "{} bytes of arguments are over the limit of {}", bytes,
             RdnaKernel::maxArgumentBytes);
    if (const u32 taken = kernel.userValues ? 0 : kernel.userSgprCount(); launch.userSgprs.size() > taken)
        fail(ErrorCode::BadInput, "the launch gives {} user SGPRs, but the kernel takes {}", launch.userSgprs.size(),
             taken);
}

} // namespace

std::optional<RdnaHiddenArgument> RdnaHiddenArgument::named(std::string_view valueKind, u32 offset, u32 size) {
    const auto* row = std::ranges::find(hiddenNames, valueKind, &HiddenName::name);
    if (row == std::end(hiddenNames)) return std::nullopt;
    return RdnaHiddenArgument{row->kind, row->axis, offset, std::min<u32>(size, sizeof(u64))};
}

RdnaDispatch::RdnaDispatch(const RdnaKernel& kernel, u64 codeAddress, u64 entryPc, const RdnaLaunch& launch,
                           const ImageHooks* images)
    : dispatch{.globalSize = launch.globalSize,
               .groupSize = launch.groupSize,
               .laneCount = kernel.waveSize,
               .entryPc = entryPc,
               .ldsBytes = allocatedLds(kernel, launch),
               .scratchBytesPerLane = allocatedScratch(kernel, launch),
               .constantsAddress = constantsWindow,
               .messages = launch.messages,
               .stage = launch.stage} {
    dispatch.builtinHooks = images;
    dispatch.clusterSize = clusterSizeOf(kernel, launch);
    constexpr u32 firstSyncResource = 0xff00;
    if (launch.isCooperative) dispatch.cooperativeCounter = firstSyncResource;
    dispatch.namedBarriers = kernel.namedBarriers;
    checkLaunch(kernel, launch, dispatch);
    writeConstants(kernel, codeAddress, launch);
    dispatch.constants = constants;
}

void RdnaDispatch::writeConstants(const RdnaKernel& kernel, u64 codeAddress, const RdnaLaunch& launch) {
    using namespace RdnaConstants;
    const u32 preloadEnd = 4 * (kernel.preload.first + kernel.preload.count);
    const u64 argumentBytes = std::max<u64>(launch.arguments.size(), std::max(kernel.argumentBytes, preloadEnd));
    const u64 bytes = arguments + alignUp(argumentBytes, argumentPadding) + argumentPadding;
    if (bytes > usualRoom.size()) largerRoom.resize(bytes);
    constants = {largerRoom.empty() ? usualRoom.data() : largerRoom.data(), bytes};
    std::ranges::fill(constants, 0);
    const auto write = [this](u32 offset, u64 value, u32 size) { std::memcpy(&constants[offset], &value, size); };

    write(codeAddressOffset, codeAddress, 8);
    constexpr u32 firstCluster = 1 << 6;
    write(clusterShape, clusterShapeOf(dispatch), 4);
    write(clusterStatus, dispatch.groupsPerCluster() > 1 ? firstCluster : 0, 4);
    write(ldsBarrierWidth, ldsBarrierWidthOf(launch), 4);
    constexpr u16 kernelDispatchHeader = 2;
    write(packet, kernelDispatchHeader, 2);
    write(packetSetup, dimensionsOf(launch), 2);
    for (u32 axis = 0; axis < 3; ++axis) {
        write(packetGroupSize + 2 * axis, launch.groupSize[axis], 2);
        write(packetGridSize + 4 * axis, launch.globalSize[axis], 4);
    }
    write(packetScratchBytes, dispatch.scratchBytesPerLane, 4);
    write(packetLdsBytes, kernel.ldsBytes + launch.dynamicLdsBytes, 4);
    write(packetArguments, constantsWindow + arguments, 8);
    write(queueSharedAperture, sharedAperture >> 32, 4);
    write(queuePrivateAperture, privateAperture >> 32, 4);
    for (u32 index = 0; index < launch.userSgprs.size(); ++index)
        write(userSgprs + 4 * index, launch.userSgprs[index], 4);

    std::ranges::copy(launch.arguments, &constants[arguments]);
    for (const RdnaHiddenArgument& hidden : kernel.hiddenArguments)
        write(arguments + hidden.offset, hiddenValue(hidden, launch), hidden.size);
}

} // namespace wavelift
