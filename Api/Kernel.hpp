// One kernel of a module: its engines, and the two ways to run it.
#pragma once

#include "Api/CodeObject.hpp"
#include "Api/EngineSet.hpp"
#include "Runtime/Dispatcher.hpp"

#include <map>
#include <mutex>

namespace wavelift {

struct WaveOptions {
    u32 ldsBytes = RdnaKernel::maxLdsBytes;
    u32 scratchBytesPerLane = 4096;
    /// If not empty, the start of the LDS is copied from here before the wave runs, and back after it ends.
    std::span<u8> lds;
    std::optional<std::chrono::duration<double>> timeout;
    std::optional<u64> pc;         // where it starts, if not at the kernel's entry
    std::span<const u8> constants; // of a dispatch, if the registers point to its arguments
};

/// A wave with every lane active, clang's default MODE and all else zero.
std::unique_ptr<RdnaWaveState> makeWaveState(u32 waveSize);

/// Thread-safe. It lives as long as its module.
class Kernel {
public:
    struct Recompiled {
        u64 instructions = 0;
        std::string output;
    };

    Kernel(Context& context, const CodeObject& object, const KernelInfo& info)
        : context(context), object(object), info(info) {}
    Kernel(const Kernel&) = delete;
    Kernel& operator=(const Kernel&) = delete;
    ~Kernel() { context.dispatcher.forget(this); }

    /// Compiles for the dispatch if `kind` is the JIT. Returns the engine that it would start on.
    EngineKind prepare(const RdnaLaunch& launch, EngineKind kind);
    std::optional<Fault> dispatch(const RdnaLaunch& launch, EngineKind kind, const DispatchOptions& options = {});

    /// Runs one wave from the kernel's entry, with the registers, SCC and MODE of `state` in place of those that a
    /// launch would give. Without a fault, `state` is then the wave's final state. Code is compiled once for each MODE.
    std::optional<Fault> runWave(RdnaWaveState& state, EngineKind kind, const WaveOptions& options = {});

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

private:
    void checkGroupSize(const Dim3& size) const;
    EngineSet& engines() const;
    /// Needs `waveMutex`.
    EngineSet& enginesForWaves(u32 mode);
    RdnaWaveHooks waveHooks();

    mutable std::once_flag madeEngines;
    mutable std::unique_ptr<EngineSet> forDispatches;

    std::mutex waveMutex;              // guards the rest
    std::map<u32, EngineSet> forWaves; // by MODE
    RdnaWaveState* wave = nullptr;
    std::span<u8> waveLds;
};

} // namespace wavelift
