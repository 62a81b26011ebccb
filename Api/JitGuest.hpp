// The JIT for any guest: its functions behind the runtime's Engine interface.
#pragma once

#include "Api/JitFunctions.hpp"
#include "Backend/CodeRunner.hpp"

namespace wavelift {

/// Besides being a JitSource, a Guest has:
/// - `State`, the state block, with a `pc`, and `placeOf(state)`;
/// - `hooks`, and `notify(group, wave, pc, state)` for IrOpcode::Notify;
/// - `initialise(state, isClean, dispatch, group, wave)`; a clean state has been written by nothing else;
/// - `entryThroughState()`, the place to start at if only `initialise` knows the entry registers;
/// - `builtins()`, for IrOpcode::Call.
template <class Guest>
class GuestJit final : public JitEngine {
public:
    GuestJit(std::shared_ptr<HostCompiler> compiler, Guest source, const JitOptions& options)
        : guest(std::move(source)), functions(std::move(compiler), guest, options) {}

    std::unique_ptr<JitRunner> createJitRunner(const Dispatch& dispatch, Workgroup& group) override {
        return std::make_unique<Runner>(*this, dispatch, group);
    }
    std::shared_ptr<const JitFunction> obtain(const Specialisation& key, JitEffort effort) override {
        return functions.obtain(complete(key), effort);
    }
    std::optional<double> compileWithin(const Specialisation& key, double seconds) override {
        return functions.compileWithin(complete(key), seconds);
    }
    void prepareCarefulCode() override {
        for (const auto& function : functions.lackingCarefulCode()) functions.careful(function);
    }
    bool lacksCarefulCode() override { return !functions.lackingCarefulCode().empty(); }
    std::string emit(const Specialisation& key, JitOutput output) override {
        return functions.emit(complete(key), output);
    }
    double compileMilliseconds() const override { return functions.compileMilliseconds(); }
    void abandon() override { functions.abandon(); }

private:
    class Runner;

    Specialisation complete(Specialisation key) const {
        if (!key.from) key.from = guest.entryThroughState();
        return key;
    }

    const Guest guest;
    JitFunctions functions;
};

template <class Guest>
class GuestJit<Guest>::Runner final : public JitRunner {
public:
    using State = typename Guest::State;

    Runner(GuestJit& engine, const Dispatch& dispatch, Workgroup& group)
        : engine(engine), guest(engine.guest), dispatch(dispatch), group(group), runner(dispatch, group) {
        runner.setListener(onNotify);
        runner.setBuiltins(Guest::builtins());
    }
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    void start() override {
        for (u32 wave = 0, count = group.waveCount; wave < count; ++wave) runner.rewind(wave);
        entry = entries[group.isWhole ? 1 : 0];
        hasStates = !entry || entry->usesState;
        if (hasStates) startSlowly();
    }

    bool restart() override { return true; }

    void adopt(u32 wave, const RestingWave& rest) override {
        hasStates = true;
        State& own = stateOf(wave);
        own = *static_cast<const State*>(rest.state);
        own.pc = rest.place.pc;
        continueFromState(wave);
    }

    void runRound() override {
        if (!hasStates) {
            runner.run(entry->binding, 0, group.waveCount);
            return;
        }
        for (u32 wave = 0; wave < group.waveCount; ++wave) {
            if (group.waves[wave].status != WaveStatus::Ready) continue;
            RoundOutcome outcome{};
            while ((outcome = runner.run(waves[wave].function->binding, wave, wave + 1)) == RoundOutcome::Transfer)
                continueFromState(wave);
            if (outcome == RoundOutcome::Faulted) return;
            if (group.waves[wave].status == WaveStatus::Done && guest.hooks.onEnd)
                guest.hooks.onEnd(group, wave, waves[wave].state);
        }
    }

private:
    struct Bound {
        CodeRunner::Binding binding;
        bool usesState = false;
    };

    /// Only for functions that use the state block; their waves may be in different functions.
    struct Wave {
        State state;
        Bound* function = nullptr;
        bool isClean = true;
    };

    Bound& bind(const Specialisation& key) {
        if (const auto known = bound.find(key); known != bound.end()) return known->second;
        const std::shared_ptr<LoadedFunction> function = engine.functions.obtain(key, JitEffort::Compile);
        const auto fetch = [this, function](IrVariant variant) -> const HostCode& {
            return variant == IrVariant::Fast ? function->fast : engine.functions.careful(function);
        };
        return bound[key] = {{fetch}, function->usesState};
    }

    // Out of line, since a streaming kernel's workgroup takes only about 50 ns.
    [[gnu::noinline]] void startSlowly() {
        if (!entry && !guest.hooks.onStart) {
            entry = entries[group.isWhole ? 1 : 0] =
                &bind(engine.complete(Specialisation::of(dispatch, group.isWhole)));
            hasStates = entry->usesState;
        }
        for (u32 wave = 0; hasStates && wave < group.waveCount; ++wave) startState(wave);
    }

    State& stateOf(u32 wave) {
        if (waves.empty()) waves.resize(dispatch.wavesPerGroup());
        runner.setState(wave, &waves[wave].state);
        return waves[wave].state;
    }

    void startState(u32 wave) {
        State& state = stateOf(wave);
        guest.initialise(state, waves[wave].isClean, dispatch, group, wave);
        waves[wave].isClean = !guest.hooks.onEnd && !guest.isWatched();
        waves[wave].function = entry;
        if (!guest.hooks.onStart) return;
        guest.hooks.onStart(group, wave, state);
        continueFromState(wave);
    }

    void continueFromState(u32 wave) {
        waves[wave].isClean = false;
        Specialisation key = Specialisation::of(dispatch, group.isWhole);
        key.from = Guest::placeOf(waves[wave].state);
        waves[wave].function = &bind(key);
        runner.rewind(wave);
    }

    GuestJit& engine;
    const Guest& guest;
    const Dispatch& dispatch;
    Workgroup& group;
    CodeRunner runner;
    std::map<Specialisation, Bound> bound;
    std::array<Bound*, 2> entries{}; // for partial and for whole workgroups
    Bound* entry = nullptr;          // null if a hook may choose another for each wave
    bool hasStates = false;
    std::vector<Wave> waves;
    const std::function<void(u32, u32)> onNotify = [this](u32 wave, u32 pc) {
        guest.notify(group, wave, pc, waves[wave].state);
    };
};

} // namespace wavelift
