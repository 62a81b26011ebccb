// Runs compiled functions for one workgroup on one thread, and falls back on careful code when a guard fails.
#pragma once

#include "Backend/HostCompiler.hpp"
#include "Runtime/Engine.hpp"

#include <functional>

namespace wavelift {

class CodeRunner {
public:
    /// One function, with what this runner has learnt about it.
    struct Binding {
        /// Called once for each variant that is needed.
        std::function<const HostCode&(IrVariant)> fetch;

        struct Variant {
            const HostCode* code = nullptr;
            std::vector<SiteCache> caches;
            u64 mapVersion = 0; // of the caches
        };
        std::array<Variant, 2> variants{};
        u32 carefulRounds = 0; // still to run before fast code is tried again
        u32 penalty = 0;       // how many that will be after the next failure
    };

    CodeRunner(const Dispatch& dispatch, Workgroup& group);

    /// The wave's next turn starts at the entry of whichever function it is run in.
    void rewind(u32 wave) { context.waves[wave].resumePoint = 0; }
    void setState(u32 wave, void* state) { context.waves[wave].state = static_cast<u8*>(state); }
    /// For IrOpcode::Notify. It must outlive the runner, and must not throw.
    void setListener(const std::function<void(u32 wave, u32 pc)>& listener) { context.onNotify = &listener; }
    /// For IrOpcode::Call. They must outlive the runner.
    void setBuiltins(std::span<const Builtin> builtins) { context.builtins = builtins.data(); }
    /// Gives a turn to each Ready wave from `first` up to `end`. Never returns Retry. A wave that faults is marked so.
    RoundOutcome run(Binding& binding, u32 first, u32 end);

private:
    RoundOutcome runVariant(Binding& binding, IrVariant variant, u32 first, u32 end);
    void growFrames(u32 bytes);

    WaveContext context;
    u32 waveCount;
    HostBuffer frames;
    u32 frameBytes = 0;
};

} // namespace wavelift
