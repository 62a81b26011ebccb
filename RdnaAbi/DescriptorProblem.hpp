// Why a descriptor cannot be used.
#pragma once

#include "Runtime/Fault.hpp"

#include <string>

namespace wavelift {

/// The `address` of a BadDescriptor fault. Its `size` is the value of the field at fault.
enum class DescriptorProblem : u32 {
    Type,
    Format,
    Selector,
    Levels,
    Slices,
    Samples,
    Tiled,
    Compressed,
    TooLarge,
    CornerSampled,
    LodWarning,
    NotSampled,
    NotStored,
    NotAtomic,
    SamplerField,
    BorderTable,
    TensorCount,
    TensorSize,
};

inline Fault descriptorFault(DescriptorProblem problem, u32 value, u32 lane = 0) {
    return {.kind = FaultKind::BadDescriptor, .lane = lane, .address = static_cast<u32>(problem), .size = value};
}

/// What the kernel did, such as "used a descriptor with format 255, which is invalid or not supported".
std::string describeDescriptorFault(const Fault& fault);

} // namespace wavelift
