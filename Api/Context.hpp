// What the modules of one guest share: its memory, and the means to make engines.
#pragma once

#include "Api/JitEngine.hpp"
#include "RdnaAbi/Images/ImageHooks.hpp"

#include <mutex>
#include <stdexcept>

namespace wavelift {

/// Fails unless this processor can run the engines. Making a Context does this.
void checkHost();

/// Thrown by a dispatch that was diffed.
struct EngineMismatch : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Thread-safe, once its options are set.
class Context {
public:
    Context() { checkHost(); }

    /// The compiler is made on first use, so that interpreting never pays for it.
    std::shared_ptr<HostCompiler> hostCompiler();
    std::unique_ptr<JitEngine> createJit(const RdnaProgram& program, const RdnaWaveHooks& hooks = {},
                                         std::string_view name = {});

    AddressSpace space;
    ImageHooks imageHooks;
    JitOptions jitOptions;
    bool limitToAvx2 = false;

private:
    std::mutex mutex;
    std::shared_ptr<HostCompiler> compiler;
};

} // namespace wavelift
