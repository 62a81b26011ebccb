// A loaded kernel of either guest, as the differ sees it.
#pragma once

#include "Api/GuestKernel.hpp"
#include "Diff/Rdna/RdnaDiffGuest.hpp"
#include "Diff/Wave/WaveDiffGuest.hpp"

namespace wavelift {

/// The JITs under test. An empty one means the kernel's context's.
struct JitFactories {
    JitFactory forRdna;
    WaveJitFactory forWave;
};

/// The kernel must outlive it and its engines.
std::unique_ptr<DiffGuest> diffGuestOf(const GuestKernel& kernel, const JitFactories& jits);

} // namespace wavelift
