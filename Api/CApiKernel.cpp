// The C API: finding and inspecting kernels.
#include "Api/CApi.hpp"
#include "Api/Listing.hpp"
#include "Api/WaveKernel.hpp"

using namespace wavelift;

// The C enums have the order of the C++ ones.
static_assert(WAVELIFT_ARGUMENT_OTHER == static_cast<int>(KernelArgument::Kind::Other));
static_assert(WAVELIFT_EMIT_OBJECT == static_cast<int>(JitOutput::Object) + WAVELIFT_EMIT_IR);

namespace {

wavelift_kernel_info describe(const wave::Program& program) {
    const auto [x, y, z] = wave::groupSizeOf(program, {});
    return {.wave_size = program.laneCount,
            .vgprs = program.registerCount,
            .lds_bytes = program.localBytes,
            .max_block_size = maxWorkgroupSize,
            .code_bytes = program.code.size(),
            .guest = WAVELIFT_GUEST_WAVE,
            .default_block = {x, y, z}};
}

wavelift_kernel_info describe(const Kernel& kernel, std::vector<wavelift_argument>& arguments) {
    const KernelInfo& source = kernel.info;
    if (source.arguments)
        for (const KernelArgument& argument : *source.arguments)
            arguments.push_back({argument.name.c_str(), argument.typeName.c_str(),
                                 static_cast<wavelift_argument_kind>(argument.kind), argument.offset, argument.size,
                                 argument.alignment});
    const Dim3 required = source.requiredGroupSize.value_or(Dim3{});
    const ByteRange range = rangeOf(kernel);
    const u64 symbolSize = kernel.object.functionAt(source.entryPc)->size;
    return {.code_object_version = kernel.object.version,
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

} // namespace

wavelift_kernel::wavelift_kernel(wavelift_module& module, GuestKernel& kernel) : module(module), kernel(kernel) {
    if (const auto* other = dynamic_cast<const WaveKernel*>(&kernel)) {
        target = wave::targetName(other->program().encoding);
        info = describe(other->program());
    } else {
        target = kernelOf(*this).object.target.name;
        info = describe(kernelOf(*this), arguments);
    }
    info.name = kernel.name().c_str();
    info.target = target.c_str();
}

GuestKernel& wavelift::guestOf(const wavelift_kernel& kernel) { return kernel.kernel; }

Kernel& wavelift::kernelOf(const wavelift_kernel& kernel, const char* feature) {
    auto* found = dynamic_cast<Kernel*>(&kernel.kernel);
    if (!found)
        fail(ErrorCode::Unsupported, "kernel '{}' is for WAVE, and {} is only for RDNA", kernel.kernel.name(), feature);
    return *found;
}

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
    return guarded([&] { required(kernel, "kernel").kernel.disassemble(writerOf(write, user)); });
}

wavelift_error* wavelift_kernel_compile(wavelift_kernel* kernel, const uint32_t* block, wavelift_emit emit,
                                        wavelift_writer write, void* user, uint64_t* instructions) {
    return guarded([&] {
        const GuestKernel& source = required(kernel, "kernel").kernel;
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
