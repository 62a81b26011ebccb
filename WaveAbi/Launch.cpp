#include "WaveAbi/Launch.hpp"

#include "Support/Error.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift::wave {
namespace {

u32 localBytesOf(const Program& program, const Launch& launch) {
    const u64 wanted = u64{program.localBytes} + launch.extraLocalBytes;
    if (wanted > Dispatch::maxLdsBytes)
        fail(ErrorCode::OverLimit,
             "{} bytes of local memory ({} in the kernel, {} from the launch) are over the limit of {}", wanted,
             program.localBytes, launch.extraLocalBytes, Dispatch::maxLdsBytes);
    return wanted;
}

void checkGrid(const Dispatch& dispatch) {
    dispatch.validate();
    const auto [x, y, z] = dispatch.globalSize;
    if (x == 0 || y == 0 || z == 0) fail(ErrorCode::BadInput, "a grid of {}x{}x{} work-items is empty", x, y, z);
    for (unsigned axis = 0; axis < 3; ++axis)
        if (dispatch.globalSize[axis] % dispatch.groupSize[axis] != 0)
            fail(ErrorCode::BadInput,
                 "a WAVE grid is made of whole workgroups, but it has {} work-items in {}, where a workgroup has {}",
                 dispatch.globalSize[axis], "xyz"[axis], dispatch.groupSize[axis]);
}

} // namespace

Dim3 groupSizeOf(const Program& program, const Dim3& given) {
    if (given != Dim3{}) return given;
    return program.declared.groupSize != Dim3{} ? program.declared.groupSize : Dim3{program.laneCount, 1, 1};
}

KernelDispatch::KernelDispatch(const Program& program, const Launch& launch)
    : dispatch{.globalSize = launch.globalSize,
               .groupSize = groupSizeOf(program, launch.groupSize),
               .laneCount = program.laneCount,
               .entryPc = program.entryPc(),
               .ldsBytes = localBytesOf(program, launch),
               .constantsAddress = constantsWindow} {
    checkGrid(dispatch);
    if (const u64 dwords = divideRoundingUp(launch.arguments.size(), 4); dwords > program.registerCount)
        fail(ErrorCode::BadInput, "the arguments need {} registers, but the kernel has {}", dwords,
             program.registerCount);

    const std::span constants(room.data(), Constants::bytesFor(program.registerCount));
    std::ranges::fill(constants, 0);
    const Dim3 gridSize = dispatch.groupCount();
    std::memcpy(&constants[Constants::gridSize], gridSize.data(), sizeof gridSize);
    std::ranges::copy(launch.arguments, &constants[Constants::registers]);
    dispatch.constants = constants;
}

} // namespace wavelift::wave
