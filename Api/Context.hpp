// What the modules of one guest share: its memory, and the means to make engines.
#pragma once

#include "Api/Background.hpp"
#include "Api/JitEngine.hpp"
#include "RdnaAbi/Images/ImageHooks.hpp"
#include "Runtime/Dispatcher.hpp"

#include <mutex>
#include <stdexcept>

namespace wavelift {

class GuestKernel;
struct RdnaLaunch;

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
    template <class Program, class Hooks>
    std::unique_ptr<JitEngine> createJit(const Program& program, const Hooks& hooks, std::string_view name = {},
                                         const std::shared_ptr<CodeDigest>& codeDigest = {}) {
        JitOptions options = jitOptions;
        options.name = name;
        options.codeDigest = codeDigest;
        return createJitEngine(hostCompiler(), program, hooks, options);
    }

    static constexpr u32 maxRunningJobs = 64;

    AddressSpace space;
    ImageHooks imageHooks;
    Dispatcher dispatcher{space};
    WorkerPool jobThreads{maxRunningJobs};
    /// If set, it runs the dispatches of every kernel. The differ, which is a layer above this one, comes in here.
    std::function<std::optional<Fault>(GuestKernel&, const RdnaLaunch&, const DispatchOptions&)> runInstead;
    JitOptions jitOptions;
    bool limitToAvx2 = false;
    CacheOptions cache;
    Background background;

private:
    std::mutex mutex;
    std::shared_ptr<HostCompiler> compiler;
};

} // namespace wavelift
