#include "Backend/CompiledFunction.hpp"

namespace wavelift {

CompiledFunction::CompiledFunction(HostCompiler& compiler, IrFunction built, const IrPipelineOptions& options,
                                   u32 entryPc)
    : compiler(compiler), function(std::move(built)), options(options), entryPc(entryPc) {
    this->options.host = compiler.host();
    if (options.cutInterval) this->options.host.cutInterval = *options.cutInterval;
    optimise(function, this->options);
}

const HostCode& CompiledFunction::code(IrVariant variant) {
    std::optional<HostCode>& code = variants[static_cast<size_t>(variant)];
    if (code) return *code;
    IrFunction lowered = ir(variant);
    if (variant == IrVariant::Careful) lowered.name += ".careful";
    return *(code = compiler.compile(lowered, entryPc));
}

} // namespace wavelift
