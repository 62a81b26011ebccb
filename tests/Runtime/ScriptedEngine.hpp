// An engine whose waves do what a test tells them.
#pragma once

#include "Runtime/Dispatcher.hpp"

#include <gmock/gmock.h>

namespace wavelift {

class ScriptedEngine : public Engine {
public:
    /// One turn of a wave, counted from 0. It may be called on several threads.
    using Script = std::function<WaveStatus(Workgroup& group, u32 wave, u32 turn)>;

    explicit ScriptedEngine(Script script) : script(std::move(script)) {}

    std::unique_ptr<WaveRunner> createRunner(const Dispatch& /*dispatch*/, Workgroup& group) override {
        return std::make_unique<Runner>(script, group);
    }

    /// What a turn reports as its place.
    static u64 pcOf(u32 turn) { return 0x100 + 4 * turn; }
    static u32 laneOf(u32 wave) { return wave + 1; }

private:
    class Runner : public WaveRunner {
    public:
        Runner(const Script& script, Workgroup& group) : script(script), group(group) {}

        void start() override { turns.fill(0); }

        void runRound() override {
            for (u32 wave = 0; wave < group.waveCount; ++wave) {
                WaveControl& control = group.waves[wave];
                if (control.status != WaveStatus::Ready) continue;
                control.pc = pcOf(turns[wave]);
                control.lane = laneOf(wave);
                control.status = script(group, wave, turns[wave]++);
                if (control.status == WaveStatus::Faulted) return;
            }
        }

    private:
        const Script& script;
        Workgroup& group;
        std::array<u32, maxWavesPerWorkgroup> turns{};
    };

    Script script;
};

/// A row of workgroups of whole waves.
inline Dispatch rowOf(u32 groups, u32 waves = 1) {
    return {.globalSize = {groups * waves * 32, 1, 1}, .groupSize = {waves * 32, 1, 1}};
}

inline std::optional<Fault> runScript(const Dispatch& dispatch, ScriptedEngine::Script script,
                                      const DispatchOptions& options = {}) {
    const AddressSpace space;
    ScriptedEngine engine(std::move(script));
    return runDispatch(space, engine, dispatch, options);
}

} // namespace wavelift
