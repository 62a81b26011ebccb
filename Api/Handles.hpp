// From the C API's handles to the C++ classes, for tools that look inside a launch.
#pragma once

#include "Api/Kernel.hpp"
#include "Api/wavelift.h"

namespace wavelift {

GuestKernel& guestOf(const wavelift_kernel& kernel);
/// Fails for a WAVE kernel, saying that `feature` is only for RDNA.
Kernel& kernelOf(const wavelift_kernel& kernel, const char* feature = "this");
/// It points to what the given one does.
RdnaLaunch launchOf(const wavelift_launch& launch);
/// Null without a fault. `launch` is null for a lone wave.
wavelift_error* faultError(const GuestKernel& kernel, const std::optional<Fault>& fault, const RdnaLaunch* launch);

} // namespace wavelift
