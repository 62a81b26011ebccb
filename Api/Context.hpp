// What the modules of one guest share: its memory, and the means to make engines.
#pragma once

#include "Api/JitEngine.hpp"

#include <mutex>

namespace wavelift {

/// Thread-safe, once its options are set.
class Context {
public:
    /// Fails unless this processor can run the engines.
    Context();

    /// The compiler is made on first use, so that interpreting never pays for it.
    std::unique_ptr<JitEngine> createJit(const RdnaProgram& program, const RdnaWaveHooks& hooks = {});

    AddressSpace space;
    JitOptions jitOptions;
    bool limitToAvx2 = false;

private:
    std::mutex mutex;
    std::shared_ptr<HostCompiler> compiler;
};

} // namespace wavelift
