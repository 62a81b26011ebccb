#include "Api/JitEngine.hpp"

#include "Api/JitFunctions.hpp"
#include "Backend/CodeRunner.hpp"
#include "RdnaAbi/Builtins/WaveRoutines.hpp"

namespace wavelift {

/// Of all the sources that compiled code depends on; the build generates this function.
const char* sourceDigest();

namespace {

class RdnaJit final : public JitEngine {
public:
    RdnaJit(std::shared_ptr<HostCompiler> compiler, RdnaProgram program, RdnaWaveHooks hooks, JitOptions options)
        : hooks(std::move(hooks)), options(options),
          functions(std::move(compiler), std::move(program), options, bool(this->hooks.onEnd)) {}

    const RdnaWaveHooks hooks;
    const JitOptions options;
    JitFunctions functions;
    const RdnaProgram& program = functions.program;

    std::unique_ptr<JitRunner> createJitRunner(const Dispatch& dispatch, Workgroup& group) override;

    std::shared_ptr<const JitFunction> obtain(const Specialisation& key, JitEffort effort) override {
        return functions.obtain(complete(key), effort);
    }
    double secondsToCompile(const Specialisation& key) override { return functions.secondsToCompile(complete(key)); }
    void prepareCarefulCode() override {
        for (const auto& function : functions.lackingCarefulCode()) functions.careful(function);
    }
    bool lacksCarefulCode() override { return !functions.lackingCarefulCode().empty(); }
    std::string emit(const Specialisation& key, JitOutput output) override {
        return functions.emit(complete(key), output);
    }
    double compileMilliseconds() const override { return functions.compileMilliseconds(); }
    void abandon() override { functions.abandon(); }

    /// Where entry terms do not give every register, even the entry is reached through the state block.
    Specialisation complete(Specialisation key) const {
        if (!key.pcAndMode && (hooks.onStart || program.hasStageInputs))
            key.pcAndMode = {program.entryPc, program.mode};
        return key;
    }
};

class RdnaJitRunner final : public JitRunner {
public:
    RdnaJitRunner(RdnaJit& engine, const Dispatch& dispatch, Workgroup& group)
        : engine(engine), dispatch(dispatch), group(group), runner(dispatch, group) {
        runner.setListener(onNotify);
        runner.setBuiltins(waveRoutines());
    }
    RdnaJitRunner(const RdnaJitRunner&) = delete;
    RdnaJitRunner& operator=(const RdnaJitRunner&) = delete;

    void start() override {
        for (u32 wave = 0, count = group.waveCount; wave < count; ++wave) runner.rewind(wave);
        entry = entries[group.isWhole ? 1 : 0];
        hasStates = !entry || entry->usesState;
        if (hasStates) startSlowly();
    }

    bool restart() override { return true; }

    void adopt(u32 wave, const RdnaWaveState& state, u64 pc) override {
        hasStates = true;
        RdnaWaveState& own = stateOf(wave);
        own = state;
        own.pc = pc;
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
            if (group.waves[wave].status == WaveStatus::Done && engine.hooks.onEnd)
                engine.hooks.onEnd(group, wave, waves[wave].state);
        }
    }

private:
    struct Bound {
        CodeRunner::Binding binding;
        bool usesState = false;
    };

    /// Only for functions that use the state block; their waves may be in different functions.
    struct Wave {
        RdnaWaveState state;
        Bound* function = nullptr;
        bool isClean = true; // no VGPR holds anything but an entry value or zero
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
        if (!entry && !engine.hooks.onStart) {
            entry = entries[group.isWhole ? 1 : 0] =
                &bind(engine.complete(Specialisation::of(dispatch, group.isWhole)));
            hasStates = entry->usesState;
        }
        for (u32 wave = 0; hasStates && wave < group.waveCount; ++wave) startState(wave);
    }

    RdnaWaveState& stateOf(u32 wave) {
        if (waves.empty()) waves.resize(dispatch.wavesPerGroup());
        runner.setState(wave, &waves[wave].state);
        return waves[wave].state;
    }

    void startState(u32 wave) {
        RdnaWaveState& state = stateOf(wave);
        if (!waves[wave].isClean)
            for (auto& lanes : state.vectors) std::fill_n(lanes.begin(), engine.program.waveSize, 0);
        waves[wave].isClean = !engine.hooks.onEnd && !engine.options.watch;
        initialiseWave(state, engine.program, dispatch, group, wave);
        waves[wave].function = entry;
        if (!engine.hooks.onStart) return;
        engine.hooks.onStart(group, wave, state);
        continueFromState(wave);
    }

    void continueFromState(u32 wave) {
        waves[wave].isClean = false;
        Specialisation key = Specialisation::of(dispatch, group.isWhole);
        key.pcAndMode = {waves[wave].state.pc, waves[wave].state.mode};
        waves[wave].function = &bind(key);
        runner.rewind(wave);
    }

    RdnaJit& engine;
    const Dispatch& dispatch;
    Workgroup& group;
    CodeRunner runner;
    std::map<Specialisation, Bound> bound;
    std::array<Bound*, 2> entries{}; // for partial and for whole workgroups
    Bound* entry = nullptr;          // null if a hook may choose another for each wave
    bool hasStates = false;
    std::vector<Wave> waves;
    const std::function<void(u32, u32)> onNotify = [this](u32 wave, u32 pc) {
        engine.options.watch->onPoint(group, wave, pc, waves[wave].state);
    };
};

std::unique_ptr<JitRunner> RdnaJit::createJitRunner(const Dispatch& dispatch, Workgroup& group) {
    return std::make_unique<RdnaJitRunner>(*this, dispatch, group);
}

} // namespace

bool hasJit() { return true; }

std::shared_ptr<HostCompiler> createHostCompiler(bool limitToAvx2, const CacheOptions& cache) {
    return std::make_shared<HostCompiler>(limitToAvx2, cache, sourceDigest());
}

void warmUp(HostCompiler& compiler) { compiler.warmUp(); }

std::unique_ptr<JitEngine> createJitEngine(std::shared_ptr<HostCompiler> compiler, const RdnaProgram& program,
                                           RdnaWaveHooks hooks, JitOptions options) {
    return std::make_unique<RdnaJit>(std::move(compiler), program, std::move(hooks), options);
}

} // namespace wavelift
