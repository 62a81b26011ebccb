// An optimised function and its host code. Most kernels never fail a guard, so careful code is made on first need.
#pragma once

#include "Backend/HostCompiler.hpp"
#include "Ir/IrPipeline.hpp"

namespace wavelift {

/// For one thread at a time, though any number may run its code. The compiler must outlive it.
class CompiledFunction {
public:
    /// `options.host` is ignored: the compiler knows the host.
    CompiledFunction(HostCompiler& compiler, IrFunction built, const IrPipelineOptions& options, u32 entryPc = 0);

    const HostCode& code(IrVariant variant);
    IrFunction ir(IrVariant variant) const { return makeVariant(function, variant, options); }

private:
    HostCompiler& compiler;
    IrFunction function;
    IrPipelineOptions options;
    u32 entryPc; // for profilers
    std::array<std::optional<HostCode>, 2> variants;
};

} // namespace wavelift
