#include "Api/JitWave.hpp"

#include "Api/JitGuest.hpp"

namespace wavelift {

std::unique_ptr<JitEngine> createJitEngine(std::shared_ptr<HostCompiler> compiler, const wave::Program& program,
                                           wave::Hooks hooks, const JitOptions& options) {
    return std::make_unique<GuestJit<WaveGuest>>(std::move(compiler),
                                                 WaveGuest(program, std::move(hooks), options.waveWatch), options);
}

} // namespace wavelift
