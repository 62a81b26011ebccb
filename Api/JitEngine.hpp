// The compiling engine: translation, passes and backend behind the runtime's Engine interface.
#pragma once

#include "RdnaAbi/RdnaWatch.hpp"

#include <optional>
#include <string>

namespace wavelift {

class HostCompiler;

/// False in the interpreter-only library, where the functions that make the JIT's objects fail.
bool hasJit();

/// The compiler that a context's engines share. Thread-safe; costs a few milliseconds to make.
/// `limitToAvx2` ignores the host's wider vectors.
std::shared_ptr<HostCompiler> createHostCompiler(bool limitToAvx2 = false);

struct JitOptions {
    /// Runs only this many of the optional passes, to find the one at fault.
    std::optional<u32> passLimit;
    /// Runs the IR verifier after every pass.
    bool verify = false;
    /// Replaces IrHost::cutInterval, so that a test can have short code cut.
    std::optional<u32> cutInterval;
    /// Never runs the fast variant, with its guards and checkpoints.
    bool carefulOnly = false;
    /// Must outlive the engine.
    const RdnaWatch* watch = nullptr;
    /// The kernel's, for printed IR, profilers and debuggers. The engine copies it.
    std::string_view name;
};

enum class JitOutput { Ir, Llvm, Assembly, Object };

class JitEngine : public Engine {
public:
    struct Report {
        u32 instructions = 0;
        std::vector<u64> unsupportedPcs; // reachable instructions that fault if they are run
    };

    /// Compiles the code that such a dispatch starts in, unless it is compiled already; running does this too.
    /// Code is specialised on the workgroup size, the LDS and scratch sizes, and the size of the constants, whose
    /// bytes are not read here.
    virtual Report prepare(const Dispatch& dispatch) = 0;
    /// That same code, as text or as an object file.
    virtual std::string emit(const Dispatch& dispatch, JitOutput output) = 0;
    /// Spent compiling so far, during runs too: some code is compiled only when a wave first needs it.
    virtual double compileMilliseconds() const = 0;
};

/// Copies `program`, but not the code that it points to.
std::unique_ptr<JitEngine> createJitEngine(std::shared_ptr<HostCompiler> compiler, const RdnaProgram& program,
                                           RdnaWaveHooks hooks = {}, JitOptions options = {});

} // namespace wavelift
