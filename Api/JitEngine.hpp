// The compiling engine: translation, passes and backend behind the runtime's Engine interface.
#pragma once

#include "RdnaAbi/RdnaWatch.hpp"
#include "Runtime/InterpretingEngine.hpp"
#include "Support/CacheOptions.hpp"
#include "WaveAbi/Watch.hpp"

#include <mutex>
#include <optional>
#include <string>

namespace wavelift {

class HostCompiler;

/// False in the interpreter-only library, where the functions that make the JIT's objects fail.
bool hasJit();

/// The compiler that a context's engines share, with their caches. Thread-safe.
/// `limitToAvx2` ignores the host's wider vectors.
std::shared_ptr<HostCompiler> createHostCompiler(bool limitToAvx2 = false, const CacheOptions& cache = {});
/// Makes LLVM construct the static objects that it makes on first use. Takes a few milliseconds.
void warmUp(HostCompiler& compiler);

/// The digest of code that several kernels share, which the first of them to need it computes.
struct CodeDigest {
    std::once_flag computed;
    std::array<u64, 2> value{};
};

/// With any of these but the last two, the disk cache is not used.
struct JitOptions {
    /// Runs only this many of the optional passes, to find the one at fault.
    std::optional<u32> passLimit;
    /// Runs the IR verifier after every pass.
    bool verify = false;
    /// Replaces IrHost::cutInterval, so that a test can have short code cut.
    std::optional<u32> cutInterval;
    /// Never runs the fast variant, with its guards and checkpoints.
    bool carefulOnly = false;
    /// The one for its guest must outlive the engine.
    const RdnaWatch* watch = nullptr;
    const wave::Watch* waveWatch = nullptr;
    /// The kernel's, for printed IR, profilers and debuggers. The engine copies it.
    std::string_view name;
    std::shared_ptr<CodeDigest> codeDigest; // may be null
};

enum class JitOutput { Ir, Llvm, Assembly, Object };

/// All that a compiled function depends on, besides the program.
struct Specialisation {
    std::optional<Dim3> groupSize; // workgroups at the grid's edge are smaller, and share a function that reads it
    u32 ldsBytes = 0;
    u32 scratchBytesPerLane = 0;
    u32 constantBytes = 0;
    Dim3 clusterSize{1, 1, 1};
    std::optional<Place> from; // to start there, from the state block, and not at the entry

    static Specialisation of(const Dispatch& dispatch, bool isWholeGroup) {
        return {isWholeGroup ? std::optional(dispatch.groupSize) : std::nullopt, dispatch.ldsBytes,
                dispatch.scratchBytesPerLane, static_cast<u32>(dispatch.constants.size()), dispatch.clusterSize};
    }
    /// Visits those that the dispatch's workgroups start in.
    template <class Visit>
    static void forEachOf(const Dispatch& dispatch, Visit visit) {
        bool hasWhole = true;
        bool hasPartial = false;
        for (unsigned axis = 0; axis < 3; ++axis) {
            hasWhole &= dispatch.globalSize[axis] >= dispatch.groupSize[axis];
            hasPartial |= dispatch.globalSize[axis] % dispatch.groupSize[axis] != 0;
        }
        if (hasWhole) visit(of(dispatch, true));
        if (hasPartial) visit(of(dispatch, false));
    }

    auto operator<=>(const Specialisation&) const = default;
};

/// How far to go for a function.
enum class JitEffort {
    Find,    // in memory
    Load,    // or on disk; like Find, it never waits for a compilation
    Compile, // if it is in neither
    Recompile
};

/// It stays in memory while it is held.
struct JitFunction {
    u32 instructions = 0;
    std::vector<u64> unsupportedPcs; // reachable instructions that fault if they are run
    bool usesState = false;
};

class JitRunner : public WaveRunner {
public:
    /// Instead of `start`, for each unfinished wave of a workgroup that another engine began.
    virtual void adopt(u32 wave, const RestingWave& rest) = 0;
};

class JitEngine : public Engine {
public:
    /// Null if it takes more effort. Runners obtain what they need by themselves.
    virtual std::shared_ptr<const JitFunction> obtain(const Specialisation& key, JitEffort effort) = 0;
    /// Like Compile, but gives up if its translation suggests that it would take longer. It then returns that guess,
    /// which is good to about three times.
    virtual std::optional<double> compileWithin(const Specialisation& key, double seconds) = 0;
    virtual std::unique_ptr<JitRunner> createJitRunner(const Dispatch& dispatch, Workgroup& group) = 0;
    std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) final {
        return createJitRunner(dispatch, group);
    }

    /// Compiles the code that such a dispatch starts in, unless it is cached.
    void prepare(const Dispatch& dispatch) {
        Specialisation::forEachOf(dispatch, [this](const Specialisation& key) { obtain(key, JitEffort::Compile); });
    }
    /// Compiles the careful variants that the functions in memory lack, so that no wave has to wait for one.
    virtual void prepareCarefulCode() = 0;
    virtual bool lacksCarefulCode() = 0;
    /// The fast variant, as text or as an object file.
    virtual std::string emit(const Specialisation& key, JitOutput output) = 0;
    /// Spent compiling and loading so far, during runs too: some code is compiled only when a wave first needs it.
    virtual double compileMilliseconds() const = 0;
    /// Lets go of the program's code and of every function. A compilation on another thread then fails.
    virtual void abandon() = 0;
};

/// Copies `program`, but not the code that it points to.
std::unique_ptr<JitEngine> createJitEngine(std::shared_ptr<HostCompiler> compiler, const RdnaProgram& program,
                                           RdnaWaveHooks hooks = {}, const JitOptions& options = {});
std::unique_ptr<JitEngine> createJitEngine(std::shared_ptr<HostCompiler> compiler, const wave::Program& program,
                                           wave::Hooks hooks = {}, const JitOptions& options = {});

} // namespace wavelift
