// The passes in order, as a named list that can be cut short.
#pragma once

#include "Ir/IrFunction.hpp"
#include "Ir/IrHost.hpp"

#include <functional>

namespace wavelift {

struct IrPipelineOptions {
    IrHost host;
    /// Runs only this many of the optional passes.
    std::optional<u32> passLimit;
    /// Runs the verifier after every pass.
    bool verify = false;
    /// May throw, to give up.
    std::function<void()> afterPass;
};

struct IrPass {
    std::string_view name;
    void (*run)(IrFunction&, const IrHost&);
    bool isOptional = true;
};

std::span<const IrPass> irPipeline();

/// From a function as it was built to one from which either variant can be made.
void optimise(IrFunction& function, const IrPipelineOptions& options);
/// From there to what a backend takes.
IrFunction makeVariant(IrFunction function, IrVariant variant, const IrPipelineOptions& options);

} // namespace wavelift
