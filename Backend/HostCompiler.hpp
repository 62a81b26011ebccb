// Turns IR into host code with LLVM, which no user of this header sees.
#pragma once

#include "Backend/WaveContext.hpp"
#include "Ir/Passes/Passes.hpp"

#include <memory>

namespace wavelift {

struct HostCode {
    RoundFunction run = nullptr;
    std::vector<AccessSite> sites;
    u32 frameBytes = 0;
    std::shared_ptr<void> memory; // keeps the code loaded
};

enum class HostOutput { Llvm, Assembly, Object };

/// Thread-safe. Its functions take a variant, as makeVariant gives it for `host()`.
class HostCompiler {
public:
    /// Reads WAVELIFT_JIT_SYMBOLS; see JitSymbols.hpp.
    explicit HostCompiler(bool limitToAvx2);
    HostCompiler(const HostCompiler&) = delete;
    HostCompiler& operator=(const HostCompiler&) = delete;
    ~HostCompiler();

    IrHost host() const;
    /// Profilers show each pc as the function's name and an offset from `entryPc`.
    HostCode compile(const IrFunction& variant, u32 entryPc = 0);
    std::string emit(const IrFunction& variant, HostOutput output);
    /// For WaveContext::slowAccessThunk; valid while the compiler is.
    void* slowAccessThunk() const;

private:
    struct State;
    std::unique_ptr<State> state;
};

} // namespace wavelift
