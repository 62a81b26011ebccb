#include "Backend/CompiledFunction.hpp"

namespace wavelift {

CompiledFunction::CompiledFunction(HostCompiler& compiler, IrFunction built, const IrPipelineOptions& options)
    : compiler(compiler), function(std::move(built)), options(options) {
    this->options.host = compiler.host();
    optimise(function, this->options);
}

const HostCode& CompiledFunction::code(IrVariant variant) {
    const std::lock_guard lock(mutex);
    std::optional<HostCode>& code = variants[static_cast<size_t>(variant)];
    if (!code) code = compiler.compile(ir(variant));
    return *code;
}

} // namespace wavelift
