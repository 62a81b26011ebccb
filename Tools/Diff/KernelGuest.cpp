#include "Diff/KernelGuest.hpp"

#include "Api/Kernel.hpp"
#include "Api/WaveKernel.hpp"

namespace wavelift {

std::unique_ptr<DiffGuest> diffGuestOf(const GuestKernel& kernel, const JitFactories& jits) {
    const std::shared_ptr<HostCompiler> compiler = kernel.context.hostCompiler();
    if (const auto* waveKernel = dynamic_cast<const WaveKernel*>(&kernel))
        return std::make_unique<WaveDiffGuest>(waveKernel->program(),
                                               jits.forWave ? jits.forWave : waveJitOn(compiler));
    return std::make_unique<RdnaDiffGuest>(dynamic_cast<const Kernel&>(kernel).program(),
                                           jits.forRdna ? jits.forRdna : jitOn(compiler));
}

} // namespace wavelift
