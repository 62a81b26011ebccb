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

    bool hasSpareCore();
    /// If the compiler lacks a core, waits for it for up to this long.
    bool makeRoom(Seconds limit);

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
    std::atomic<u32> cores = 0; // counted on first use
    std::mutex mutex;
    std::condition_variable ended;
};

/// Thread-safe. As an Engine, it is `auto`; see AutoRunner.cpp.
class EngineSet final : Engine {
public:
    using Seconds = WantedFunction::Seconds;

    EngineSet(Context& context, RdnaProgram program, std::string_view name)
        : context(context), program(std::move(program)), name(name) {}
    EngineSet(const EngineSet&) = delete;
    EngineSet& operator=(const EngineSet&) = delete;
    ~EngineSet() override;

    /// The engine to run the dispatch on. For the JIT, this compiles first, so that a timeout does not count it.
    Engine& ready(EngineKind kind, const Dispatch& dispatch);
    /// Whether all the code that the dispatch starts in is in memory.
    bool isCompiled(const Dispatch& dispatch);
    double compileMilliseconds() const;

    Engine& interpreter();
    JitEngine& jit();

    std::shared_ptr<WantedFunction> want(const Specialisation& key);
    /// Looks on disk, or starts compiling in the background, unless that has been tried. `work` is what the function
    /// would save.
    void pursue(const std::shared_ptr<WantedFunction>& function, JitEffort effort, Seconds work);
    /// Null unless it is ready.
    std::shared_ptr<const JitFunction> hold(WantedFunction& function);

private:
    std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) override;

    Context& context;
    const RdnaProgram program;
    const std::string_view name;

    std::once_flag madeInterpreter;
    std::unique_ptr<Engine> interpreting;
    std::atomic<bool> madeJit = false;
    std::shared_ptr<JitEngine> compiling; // background jobs share it
    std::atomic<u64> compiledDispatches = 0;

    std::mutex mutex; // for `wanted`, and for making the JIT
    std::map<Specialisation, std::shared_ptr<WantedFunction>> wanted;
};

} // namespace wavelift
