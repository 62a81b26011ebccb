#include "Api/JitEngine.hpp"

#include "Backend/CodeRunner.hpp"
#include "Backend/CompiledFunction.hpp"
#include "Ir/IrText.hpp"
#include "RdnaAbi/Builtins/WaveRoutines.hpp"
#include "Translation/Translation.hpp"

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>

namespace wavelift {
namespace {

/// All that a compiled function depends on, besides the program.
struct Specialisation {
    std::optional<Dim3> groupSize;
    u32 ldsBytes = 0;
    u32 scratchBytesPerLane = 0;
    u32 constantBytes = 0;
    std::optional<std::pair<u64, u32>> pcAndMode; // of a start from the state block

    bool operator<(const Specialisation& other) const {
        const auto fields = [](const Specialisation& of) {
            return std::tie(of.groupSize, of.ldsBytes, of.scratchBytesPerLane, of.constantBytes, of.pcAndMode);
        };
        return fields(*this) < fields(other);
    }
};

struct Translated {
    std::unique_ptr<CompiledFunction> function;
    JitEngine::Report report;
    bool usesState = false;
};

class RdnaJit final : public JitEngine {
public:
    RdnaJit(std::shared_ptr<HostCompiler> compiler, RdnaProgram program, RdnaWaveHooks hooks, JitOptions options)
        : compiler(std::move(compiler)), program(std::move(program)), hooks(std::move(hooks)), options(options) {}

    const std::shared_ptr<HostCompiler> compiler;
    const RdnaProgram program;
    const RdnaWaveHooks hooks;
    const JitOptions options;

    std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) override;

    Report prepare(const Dispatch& dispatch) override {
        const Translated& entry = translated(entryOf(dispatch, hasWholeGroup(dispatch)));
        code(entry, IrVariant::Fast);
        const auto isRagged = [&](unsigned axis) { return dispatch.globalSize[axis] % dispatch.groupSize[axis] != 0; };
        if (isRagged(0) || isRagged(1) || isRagged(2)) code(translated(entryOf(dispatch, false)), IrVariant::Fast);
        return entry.report;
    }

    std::string emit(const Dispatch& dispatch, JitOutput output) override {
        const IrFunction variant = translated(entryOf(dispatch, hasWholeGroup(dispatch))).function->ir(IrVariant::Fast);
        if (output == JitOutput::Ir) return printFunction(variant);
        return compiler->emit(variant, output == JitOutput::Llvm       ? HostOutput::Llvm
                                       : output == JitOutput::Assembly ? HostOutput::Assembly
                                                                       : HostOutput::Object);
    }

    double compileMilliseconds() const override { return milliseconds; }

    /// Workgroups at the grid's edge are smaller, and share one function that reads their size.
    Specialisation entryOf(const Dispatch& dispatch, bool isWholeGroup) const {
        Specialisation key{
            {}, dispatch.ldsBytes, dispatch.scratchBytesPerLane, static_cast<u32>(dispatch.constants.size())};
        if (isWholeGroup) key.groupSize = dispatch.groupSize;
        if (hooks.onStart || program.hasStageInputs) key.pcAndMode = {program.entryPc, program.mode};
        return key;
    }

    const Translated& translated(const Specialisation& key) {
        const std::lock_guard lock(mutex);
        if (const auto known = functions.find(key); known != functions.end()) return known->second;
        const Stopwatch stopwatch(milliseconds);
        TranslationOptions wanted{key.groupSize,     key.ldsBytes, key.scratchBytesPerLane,
                                  key.constantBytes, {},           bool(hooks.onEnd)};
        wanted.watch = options.watch;
        if (key.pcAndMode) wanted.fromState = {key.pcAndMode->first, key.pcAndMode->second};
        TranslationResult result = translate(program, wanted);
        result.function.name = name;
        const IrPipelineOptions pipeline{
            .passLimit = options.passLimit, .verify = options.verify, .cutInterval = options.cutInterval};
        return functions[key] = {
                   std::make_unique<CompiledFunction>(*compiler, std::move(result.function), pipeline, program.entryPc),
                   {result.instructionCount, std::move(result.unsupportedPcs)},
                   result.usesState};
    }

    const HostCode& code(const Translated& translated, IrVariant variant) {
        const std::lock_guard lock(mutex);
        const Stopwatch stopwatch(milliseconds);
        return translated.function->code(options.carefulOnly ? IrVariant::Careful : variant);
    }

private:
    class Stopwatch {
    public:
        explicit Stopwatch(std::atomic<double>& total) : total(total) {}
        Stopwatch(const Stopwatch&) = delete;
        Stopwatch& operator=(const Stopwatch&) = delete;
        ~Stopwatch() {
            total += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        }

    private:
        std::atomic<double>& total;
        std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    };

    static bool hasWholeGroup(const Dispatch& dispatch) {
        return std::ranges::equal(dispatch.globalSize, dispatch.groupSize, std::greater_equal{});
    }

    const std::string name{options.name};
    std::mutex mutex;
    std::map<Specialisation, Translated> functions;
    std::atomic<double> milliseconds = 0;
};

class RdnaJitRunner final : public WaveRunner {
public:
    RdnaJitRunner(RdnaJit& engine, const Dispatch& dispatch, Workgroup& group)
        : engine(engine), dispatch(dispatch), group(group), runner(*engine.compiler, dispatch, group) {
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
        const Translated& translated = engine.translated(key);
        const auto fetch = [this, &translated](IrVariant variant) -> const HostCode& {
            return engine.code(translated, variant);
        };
        return bound[key] = {{fetch}, translated.usesState};
    }

    // Out of line, since a streaming kernel's workgroup takes only about 50 ns.
    [[gnu::noinline]] void startSlowly() {
        if (!entry && !engine.hooks.onStart) {
            entry = entries[group.isWhole ? 1 : 0] = &bind(engine.entryOf(dispatch, group.isWhole));
            hasStates = entry->usesState;
        }
        for (u32 wave = 0; hasStates && wave < group.waveCount; ++wave) startState(wave);
    }

    void startState(u32 wave) {
        if (waves.empty()) waves.resize(dispatch.wavesPerGroup());
        RdnaWaveState& state = waves[wave].state;
        if (!waves[wave].isClean)
            for (auto& lanes : state.vectors) std::fill_n(lanes.begin(), engine.program.waveSize, 0);
        waves[wave].isClean = !engine.hooks.onEnd && !engine.options.watch;
        initialiseWave(state, engine.program, dispatch, group, wave);
        runner.setState(wave, &state);
        waves[wave].function = entry;
        if (!engine.hooks.onStart) return;
        engine.hooks.onStart(group, wave, state);
        continueFromState(wave);
    }

    void continueFromState(u32 wave) {
        waves[wave].isClean = false;
        Specialisation key = engine.entryOf(dispatch, group.isWhole);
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

std::unique_ptr<WaveRunner> RdnaJit::createRunner(const Dispatch& dispatch, Workgroup& group) {
    return std::make_unique<RdnaJitRunner>(*this, dispatch, group);
}

} // namespace

bool hasJit() { return true; }

std::shared_ptr<HostCompiler> createHostCompiler(bool limitToAvx2) {
    return std::make_shared<HostCompiler>(limitToAvx2);
}

std::unique_ptr<JitEngine> createJitEngine(std::shared_ptr<HostCompiler> compiler, const RdnaProgram& program,
                                           RdnaWaveHooks hooks, JitOptions options) {
    return std::make_unique<RdnaJit>(std::move(compiler), program, std::move(hooks), options);
}

} // namespace wavelift
