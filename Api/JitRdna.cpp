#include "Api/JitRdna.hpp"

#include "Api/JitGuest.hpp"

namespace wavelift {

std::unique_ptr<JitEngine> createJitEngine(std::shared_ptr<HostCompiler> compiler, const RdnaProgram& program,
                                           RdnaWaveHooks hooks, const JitOptions& options) {
    return std::make_unique<GuestJit<RdnaGuest>>(
        std::move(compiler), RdnaGuest(program, std::move(hooks), options.watch, options.codeDigest), options);
}

} // namespace wavelift
