// One program's engines, each made on first use, and what `auto` has learnt about the program.
#pragma once

#include "Api/Context.hpp"

#include <chrono>
#include <condition_variable>
#include <map>

namespace wavelift {

enum class EngineKind { Auto, Jit, Interpreter };

/// A function that is not in memory, and whose work the interpreter does meanwhile. Thread-safe.
class WantedFunction {
public:
    using Seconds = std::chrono::duration<double>;

    explicit WantedFunction(const Specialisation& key) : key(key) {}

    void awaitCompiler(Seconds limit);

    /// Of the wall clock, roughly.
    Seconds timeSpent() const { return Seconds(interpretedSeconds) / std::max(threads.load(), 1U); }

    const Specialisation key;
    std::atomic<double> interpretedSeconds = 0;
    std::atomic<double> secondsToCompile = 0; // once its translation has shown that it would not pay yet
    std::atomic<u32> threads = 0;             // that interpret it
    std::atomic<bool> isCompiling = false;
    std::atomic<bool> isReady = false; // it was in memory when last seen

private:
    friend class EngineSet;

    std::atomic<JitEffort> tried = JitEffort::Find;
    std::mutex mutex;
    std::condition_variable ended;
};

struct Recompiled : JitFunction {
    std::string output;
};

/// How to make one program's engines.
struct EngineMakers {
    std::function<std::unique_ptr<InterpretingEngine>()> interpreter;
    std::function<std::unique_ptr<JitEngine>()> jit;
};

/// Thread-safe. As an Engine, it is `auto`; see AutoRunner.cpp.
class EngineSet final : Engine {
public:
    using Seconds = WantedFunction::Seconds;

    EngineSet(Context& context, EngineMakers makers) : context(context), makers(std::move(makers)) {}
    EngineSet(const EngineSet&) = delete;
    EngineSet& operator=(const EngineSet&) = delete;
    ~EngineSet() override;

    /// Compiles for the dispatch if `kind` is the JIT. Returns the engine that it would start on.
    EngineKind prepare(EngineKind kind, const Dispatch& dispatch);
    /// With the JIT, this compiles first, so that a timeout does not count it.
    std::optional<Fault> run(EngineKind kind, const Dispatch& dispatch, const DispatchOptions& options);
    /// Compiles afresh the code that the dispatch's whole workgroups start in.
    Recompiled recompile(const Dispatch& dispatch, std::optional<JitOutput> output);
    /// Spent compiling for dispatches so far, also while they ran.
    double compileMilliseconds() const;

    InterpretingEngine& interpreter();
    JitEngine& jit();
    bool hasSpareCore() const { return context.dispatcher.hasSpareCore(); }

    std::shared_ptr<WantedFunction> want(const Specialisation& key);
    /// Looks on disk, or starts compiling in the background, unless that has been tried. `work` is what the function
    /// would save.
    void pursue(const std::shared_ptr<WantedFunction>& function, JitEffort effort, Seconds work);
    /// Null unless it is ready.
    std::shared_ptr<const JitFunction> hold(WantedFunction& function);

private:
    std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) override;
    Engine& ready(EngineKind kind, const Dispatch& dispatch);
    /// Whether all the code that the dispatch starts in is in memory.
    bool isCompiled(const Dispatch& dispatch);

    Context& context;
    const EngineMakers makers;

    std::once_flag madeInterpreter;
    std::unique_ptr<InterpretingEngine> interpreting;
    std::atomic<bool> madeJit = false;
    std::shared_ptr<JitEngine> compiling; // background jobs share it
    std::atomic<u64> compiledDispatches = 0;

    std::mutex mutex; // for `wanted`, and for making the JIT
    std::map<Specialisation, std::shared_ptr<WantedFunction>> wanted;
};

} // namespace wavelift
