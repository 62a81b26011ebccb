#include "Api/EngineSet.hpp"

#include <bit>

namespace wavelift {

void WantedFunction::awaitCompiler(Seconds limit) {
    std::unique_lock lock(mutex);
    ended.wait_for(lock, limit, [this] { return !isCompiling; });
}

EngineSet::~EngineSet() {
    context.dispatcher.forget(this);
    if (compiling) compiling->abandon();
}

EngineKind EngineSet::prepare(EngineKind kind, const Dispatch& dispatch) {
    if (kind == EngineKind::Auto) return isCompiled(dispatch) ? EngineKind::Jit : EngineKind::Interpreter;
    ready(kind, dispatch);
    return kind;
}

std::optional<Fault> EngineSet::run(EngineKind kind, const Dispatch& dispatch, const DispatchOptions& options) {
    return context.dispatcher.run(ready(kind, dispatch), dispatch, options, this);
}

Recompiled EngineSet::recompile(const Dispatch& dispatch, std::optional<JitOutput> output) {
    const Specialisation key = Specialisation::of(dispatch, true);
    const std::shared_ptr<const JitFunction> function = jit().obtain(key, JitEffort::Recompile);
    return {*function, output ? jit().emit(key, *output) : ""};
}

InterpretingEngine& EngineSet::interpreter() {
    std::call_once(madeInterpreter, [this] { interpreting = makers.interpreter(); });
    return *interpreting;
}

JitEngine& EngineSet::jit() {
    if (madeJit) return *compiling;
    const std::lock_guard lock(mutex);
    if (!compiling) compiling = makers.jit();
    madeJit = true;
    return *compiling;
}

Engine& EngineSet::ready(EngineKind kind, const Dispatch& dispatch) {
    if (kind == EngineKind::Jit) {
        jit().prepare(dispatch);
        return jit();
    }
    if (kind == EngineKind::Interpreter || !hasJit()) return interpreter();
    if (!isCompiled(dispatch)) return *this;

    // A kernel that is launched again and again may meet its first NaN at any time, and should not stall then.
    constexpr u64 often = 32;
    if (const u64 count = ++compiledDispatches;
        count >= often && std::has_single_bit(count) && jit().lacksCarefulCode())
        context.background.post(*context.hostCompiler(), [engine = compiling] { engine->prepareCarefulCode(); });
    return jit();
}

bool EngineSet::isCompiled(const Dispatch& dispatch) {
    bool hasAll = madeJit;
    Specialisation::forEachOf(
        dispatch, [&](const Specialisation& key) { hasAll = hasAll && compiling->obtain(key, JitEffort::Find); });
    return hasAll;
}

double EngineSet::compileMilliseconds() const { return madeJit ? compiling->compileMilliseconds() : 0; }

std::shared_ptr<WantedFunction> EngineSet::want(const Specialisation& key) {
    constexpr size_t maxRemembered = 256;
    const std::lock_guard lock(mutex);
    if (const auto known = wanted.find(key); known != wanted.end()) return known->second;
    if (wanted.size() >= maxRemembered)
        std::erase_if(wanted, [](const auto& entry) { return entry.second.use_count() == 1; });
    return wanted[key] = std::make_shared<WantedFunction>(key);
}

void EngineSet::pursue(const std::shared_ptr<WantedFunction>& function, JitEffort effort, Seconds work) {
    const auto isFirstToTry = [&](JitEffort before, JitEffort next) {
        return effort >= next && function->tried == before && !function->isReady &&
               function->tried.compare_exchange_strong(before, next);
    };
    if (isFirstToTry(JitEffort::Find, JitEffort::Load) && jit().obtain(function->key, JitEffort::Load))
        function->isReady = true;
    if (function->isCompiling || !isFirstToTry(JitEffort::Load, JitEffort::Compile)) return;

    jit();
    function->isCompiling = true;
    context.background.post(*context.hostCompiler(), [engine = compiling, function, work] {
        const auto announce = [](WantedFunction* ended) {
            const std::lock_guard lock(ended->mutex);
            ended->isCompiling = false;
            ended->ended.notify_all();
        };
        const std::unique_ptr<WantedFunction, decltype(announce)> atEnd(function.get());
        // Code that has not run, such as a device library's, may be most of the function. The process cannot end
        // while it is being compiled.
        if (const std::optional<double> seconds = engine->compileWithin(function->key, 2.5 * work.count())) {
            function->secondsToCompile = *seconds;
            function->tried = JitEffort::Load;
            return;
        }
        function->isReady = true;
    });
}

std::shared_ptr<const JitFunction> EngineSet::hold(WantedFunction& function) {
    if (!function.isReady) return nullptr;
    std::shared_ptr<const JitFunction> held = jit().obtain(function.key, JitEffort::Find);
    // If it has been dropped from memory, it must earn its place again.
    if (!held && function.isReady.exchange(false)) {
        function.interpretedSeconds = 0;
        function.tried = JitEffort::Find;
    }
    return held;
}

} // namespace wavelift
