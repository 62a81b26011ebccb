// One kernel of a module: its engines, and dispatching it.
#pragma once

#include "Api/CodeObject.hpp"
#include "Api/EngineSet.hpp"
#include "Runtime/Dispatcher.hpp"

#include <mutex>

namespace wavelift {

/// A wave with every lane active, clang's default MODE and all else zero.
std::unique_ptr<RdnaWaveState> makeWaveState(u32 waveSize);

/// Thread-safe. It lives as long as its module.
class Kernel {
public:
    Kernel(Context& context, const CodeObject& object, const KernelInfo& info)
        : context(context), object(object), info(info) {}
    Kernel(const Kernel&) = delete;
    Kernel& operator=(const Kernel&) = delete;

    /// Compiles for the dispatch if `kind` is the JIT. Returns the engine that it would start on.
    EngineKind prepare(const RdnaLaunch& launch, EngineKind kind);
    std::optional<Fault> dispatch(const RdnaLaunch& launch, EngineKind kind, const DispatchOptions& options = {});

    /// Runs a LoneWave to its end, from the kernel's entry with the registers, SCC and MODE of `state`, which then
    /// holds the final ones.
    std::optional<Fault> runWave(RdnaWaveState& state, EngineKind kind);

    /// Compiles afresh. Fails, naming it, if the kernel can reach an instruction that is not supported.
    Recompiled recompile(const Dim3& groupSize, std::optional<JitOutput> output) const;
    /// Spent compiling for dispatches so far, also while they ran.
    double compileMilliseconds() const { return engines().compileMilliseconds(); }

    RdnaProgram program() const;
    /// Fails unless the launch suits the kernel.
    RdnaDispatch makeDispatch(const RdnaLaunch& launch) const;
    /// The largest workgroup of up to 256 work-items that the kernel accepts.
    Dim3 usualGroupSize() const;

    Context& context;
    const CodeObject& object;
    const KernelInfo& info;
    std::shared_ptr<void> keptByDiffer; // for Context::runInstead, which guards it

private:
    void checkGroupSize(const Dim3& size) const;
    EngineSet& engines() const;

    mutable std::once_flag madeEngines;
    mutable std::unique_ptr<EngineSet> forDispatches;
};

} // namespace wavelift
