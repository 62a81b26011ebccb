// One program's compiled functions: finds them in memory or on disk, or makes them.
#pragma once

#include "Api/JitSource.hpp"
#include "Backend/HostCompiler.hpp"
#include "Ir/IrPipeline.hpp"

#include <map>

namespace wavelift {

struct LoadedFunction : JitFunction {
    Specialisation key;
    bool hasGuards = false;
    HostCode fast;
    HostCode careful; // most kernels never fail a guard, so it is made on first need
    std::atomic<bool> hasCareful = false;

    u64 residentBytes() const { return fast.residentBytes + (hasCareful ? careful.residentBytes : 0); }
};

/// Thread-safe. See JitEngine for the members that it shares.
class JitFunctions {
public:
    /// `source` must outlive this.
    JitFunctions(std::shared_ptr<HostCompiler> compiler, const JitSource& source, const JitOptions& options);
    JitFunctions(const JitFunctions&) = delete;
    JitFunctions& operator=(const JitFunctions&) = delete;
    ~JitFunctions() { abandon(); }

    std::shared_ptr<LoadedFunction> obtain(const Specialisation& key, JitEffort effort);
    std::optional<double> compileWithin(const Specialisation& key, double seconds);
    const HostCode& careful(const std::shared_ptr<LoadedFunction>& function);
    std::vector<std::shared_ptr<LoadedFunction>> lackingCarefulCode();
    std::string emit(const Specialisation& key, JitOutput output);
    double compileMilliseconds() const { return milliseconds; }
    void abandon();

private:
    /// Nothing if it takes more effort, or if `wants` declines its translation.
    std::shared_ptr<LoadedFunction> obtain(const Specialisation& key, JitEffort effort,
                                           const std::function<bool(const IrFunction&)>& wants);
    std::shared_ptr<LoadedFunction> find(const Specialisation& key);
    std::shared_ptr<LoadedFunction> add(std::shared_ptr<LoadedFunction> function);
    /// Nothing if this program's code is not kept on disk.
    std::optional<Digest> diskKey(const Specialisation& key, IrVariant variant);
    /// These two fill in the function's description, and `code`, which they load.
    bool read(LoadedFunction& description, IrVariant variant, HostCode& code);
    void compile(IrFunction translation, LoadedFunction& description, IrVariant variant, HostCode& code);
    IrFunction translated(LoadedFunction& description);
    IrFunction lower(IrFunction function, LoadedFunction& description, IrVariant variant);
    bool isWanted() const;
    void checkWanted() const;

    const std::shared_ptr<HostCompiler> compiler;
    const JitSource& source;
    const JitOptions options;
    const std::string name;
    std::atomic<double> milliseconds = 0;
    std::atomic<bool> isAbandoned = false;

    std::mutex compileMutex; // so that threads that need the same function make it once
    std::mutex codeMutex;    // held while translating
    std::once_flag digested;
    Digest programDigest{};
    std::mutex mutex; // guards the rest
    std::map<Specialisation, std::weak_ptr<LoadedFunction>> functions;
};

} // namespace wavelift
