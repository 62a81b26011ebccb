// From a launch of a WAVE kernel to the runtime's Dispatch.
#pragma once

#include "Runtime/Engine.hpp"
#include "WaveDecoder/Program.hpp"

namespace wavelift::wave {

/// Byte offsets in a dispatch's constants.
namespace Constants {
constexpr u32 gridSize = 0;   // three dwords, in workgroups
constexpr u32 registers = 16; // what each of the program's registers starts as
constexpr u32 bytesFor(u32 registerCount) { return registers + 4 * registerCount; }
} // namespace Constants

struct Launch {
    Dim3 globalSize{1, 1, 1}; // in work-items; whole workgroups only
    Dim3 groupSize{};         // all zeros for the kernel's own
    /// Dword by dword, for r0 upward. A last partial dword is filled with zeros.
    std::span<const u8> arguments;
    u32 extraLocalBytes = 0;
};

/// `given`, unless that is all zeros: then the kernel's own, or one wave if it has none.
Dim3 groupSizeOf(const Program& program, const Dim3& given);

/// Holds the constants too, so making one allocates nothing.
class KernelDispatch {
public:
    /// Fails, naming the limit, unless the launch can run.
    KernelDispatch(const Program& program, const Launch& launch);
    KernelDispatch(const KernelDispatch&) = delete;
    KernelDispatch& operator=(const KernelDispatch&) = delete;

    const Dispatch& get() const { return dispatch; }

private:
    std::array<u8, Constants::bytesFor(maxRegisters)> room;
    Dispatch dispatch;
};

} // namespace wavelift::wave
