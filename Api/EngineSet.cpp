#include "Api/EngineSet.hpp"

#include "Interpreter/Interpreter.hpp"

#include <bit>

namespace wavelift {

bool WantedFunction::hasSpareCore() {
    if (cores == 0) cores = std::max(std::thread::hardware_concurrency(), 1U);
    return std::max(threads.load(), 1U) < cores;
}

bool WantedFunction::makeRoom(Seconds limit) {
    if (hasSpareCore()) return false;
    std::unique_lock lock(mutex);
    ended.wait_for(lock, limit, [this] { return !isCompiling; });
    return true;
}

EngineSet::~EngineSet() {
    if (compiling) compiling->abandon();
}

Engine& EngineSet::interpreter() {
    std::call_once(madeInterpreter, [this] { interpreting = createInterpreter(program); });
    return *interpreting;
}

JitEngine& EngineSet::jit() {
    if (madeJit) return *compiling;
    const std::lock_guard lock(mutex);
    if (!compiling) compiling = context.createJit(program, {}, name);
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
        if (const double seconds = engine->secondsToCompile(function->key); seconds > 2.5 * work.count()) {
            function->secondsToCompile = seconds;
            function->tried = JitEffort::Load;
            return;
        }
        function->isReady = engine->obtain(function->key, JitEffort::Compile) != nullptr;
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
