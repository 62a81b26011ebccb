// The C API: finding and inspecting kernels.
#include "Api/CApi.hpp"
#include "Api/Listing.hpp"

using namespace wavelift;

// The C enums have the order of the C++ ones.
static_assert(WAVELIFT_ARGUMENT_OTHER == static_cast<int>(KernelArgument::Kind::Other));
static_assert(WAVELIFT_EMIT_OBJECT == static_cast<int>(JitOutput::Object) + WAVELIFT_EMIT_IR);

wavelift_kernel::wavelift_kernel(wavelift_module& module, Kernel& kernel)
    : module(module), kernel(kernel), target(kernel.object.target.name) {
    const KernelInfo& source = kernel.info;
    if (source.arguments)
        for (const KernelArgument& argument : *source.arguments)
            arguments.push_back({argument.name.c_str(), argument.typeName.c_str(),
                                 static_cast<wavelift_argument_kind>(argument.kind), argument.offset, argument.size,
                                 argument.alignment});
    const Dim3 required = source.requiredGroupSize.value_or(Dim3{});
    const ByteRange range = rangeOf(kernel);
    const u64 symbolSize = kernel.object.functionAt(source.entryPc)->size;
    info = {.name = source.name.c_str(),
            .target = target.c_str(),
            .code_object_version = kernel.object.version,
            .wave_size = source.abi.waveSize,
            .vgprs = source.abi.vgprCount(),
            .mode = source.abi.mode(),
            .lds_bytes = source.abi.ldsBytes,
            .scratch_bytes = source.abi.scratchBytesPerLane,
            .max_block_size = source.maxGroupSize,
            .required_block = {required[0], required[1], required[2]},
            .argument_bytes = source.abi.argumentBytes,
            .code_bytes = symbolSize != 0 ? symbolSize : range.end - range.start,
            .has_dynamic_stack = source.abi.hasDynamicStack,
            .has_argument_list = source.arguments.has_value(),
            .arguments = arguments.data(),
            .argument_count = arguments.size()};
}

Kernel& wavelift::kernelOf(const wavelift_kernel& kernel) { return kernel.kernel; }

size_t wavelift_module_kernel_count(const wavelift_module* module) { return module ? module->kernels.size() : 0; }

wavelift_kernel* wavelift_module_kernel(wavelift_module* module, size_t index) {
    return index < wavelift_module_kernel_count(module) ? &module->kernels[index] : nullptr;
}

wavelift_error* wavelift_module_find_kernel(wavelift_module* module, const char* name, wavelift_kernel** kernel) {
    return guarded([&] {
        required(kernel, "kernel") = nullptr;
        *kernel = wavelift_module_kernel(module, required(module, "module").module.findKernel(name ? name : ""));
    });
}

const wavelift_kernel_info* wavelift_kernel_get_info(const wavelift_kernel* kernel) {
    return kernel ? &kernel->info : nullptr;
}

wavelift_error* wavelift_kernel_disassemble(const wavelift_kernel* kernel, wavelift_writer write, void* user) {
    return guarded([&] { disassemble(required(kernel, "kernel").kernel, writerOf(write, user)); });
}

wavelift_error* wavelift_kernel_compile(wavelift_kernel* kernel, const uint32_t* block, wavelift_emit emit,
                                        wavelift_writer write, void* user, uint64_t* instructions) {
    return guarded([&] {
        const Kernel& source = required(kernel, "kernel").kernel;
        const auto form = checkedEnum<int>(emit, WAVELIFT_EMIT_OBJECT, "form to emit");
        std::optional<JitOutput> output;
        if (form != WAVELIFT_EMIT_NOTHING) output = static_cast<JitOutput>(form - WAVELIFT_EMIT_IR);
        const auto result =
            source.recompile(block ? Dim3{block[0], block[1], block[2]} : source.usualGroupSize(), output);
        if (output) writerOf(write, user)(result.output);
        if (instructions) *instructions = result.instructions;
    });
}

double wavelift_kernel_compile_ms(const wavelift_kernel* kernel) {
    return kernel ? kernel->kernel.compileMilliseconds() : 0;
}
