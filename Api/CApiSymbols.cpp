// The C API: the sizes and targets of files, and a module's variables, constructors, hidden arguments and source lines.
#include "Api/CApi.hpp"
#include "Api/Loader/Loader.hpp"

using namespace wavelift;

namespace {

wavelift_variable describe(const CodeObject& object, const DataSymbol& symbol) {
    return {symbol.name.c_str(), object.image->address() + symbol.offset, symbol.size,
            object.image->bytes().data() + symbol.offset};
}

} // namespace

wavelift_error* wavelift_file_size(const void* file, size_t* size) {
    return guarded([&] { required(size, "size") = measureFile(&required(static_cast<const u8*>(file), "file")); });
}

wavelift_error* wavelift_file_targets(const void* file, size_t size, wavelift_writer write, void* user) {
    return guarded([&] {
        const auto writer = writerOf(write, user);
        for (const RdnaTarget& target : targetsIn(spanOf<u8>(file, size, "file"))) writer(target.name);
    });
}

bool wavelift_module_variable(const wavelift_module* module, size_t index, wavelift_variable* variable) {
    if (!module || !variable) return false;
    for (const auto& object : module->module.codeObjects()) {
        if (index < object->variables.size()) {
            *variable = describe(*object, object->variables[index]);
            return true;
        }
        index -= object->variables.size();
    }
    return false;
}

wavelift_error* wavelift_module_find_variable(const wavelift_module* module, const char* name,
                                              wavelift_variable* variable) {
    return guarded([&] {
        const std::string_view wanted = &required(name, "name");
        for (const auto& object : required(module, "module").module.codeObjects()) {
            const auto found = std::ranges::find(object->variables, wanted, &DataSymbol::name);
            if (found == object->variables.end()) continue;
            required(variable, "variable") = describe(*object, *found);
            return;
        }
        fail(ErrorCode::BadInput, "no variable is named '{}'", wanted);
    });
}

wavelift_kernel_role wavelift_kernel_get_role(const wavelift_kernel* kernel) {
    static_assert(WAVELIFT_KERNEL_DESTRUCTOR == static_cast<int>(KernelInfo::Role::Destructor));
    return kernel ? static_cast<wavelift_kernel_role>(kernel->kernel.role()) : WAVELIFT_KERNEL_ORDINARY;
}

wavelift_error* wavelift_module_construct(wavelift_module* module, double timeout_seconds) {
    return guarded([&]() -> wavelift_error* {
        const wavelift_launch once{.global = {1, 1, 1}, .block = {1, 1, 1}, .timeout_seconds = timeout_seconds};
        for (wavelift_kernel& kernel : required(module, "module").kernels)
            if (wavelift_kernel_get_role(&kernel) == WAVELIFT_KERNEL_CONSTRUCTOR)
                if (wavelift_error* error = wavelift_dispatch(&kernel, &once)) return error;
        return nullptr;
    });
}

bool wavelift_kernel_hidden_offset(const wavelift_kernel* kernel, const char* kind, uint32_t* offset) {
    if (!kernel || !kind || !offset || kernel->info.guest != WAVELIFT_GUEST_RDNA) return false;
    const std::vector<KernelArgument>& hidden = kernelOf(*kernel).info.runtimeArguments;
    const auto found = std::ranges::find(hidden, std::string_view(kind), &KernelArgument::name);
    if (found != hidden.end()) *offset = found->offset;
    return found != hidden.end();
}

wavelift_error* wavelift_kernel_source_lines(const wavelift_kernel* kernel, uint64_t pc, wavelift_writer write,
                                             void* user) {
    return guarded([&] {
        const auto writer = writerOf(write, user);
        if (required(kernel, "kernel").info.guest != WAVELIFT_GUEST_RDNA) return;
        for (const SourceLine& line : kernelOf(*kernel).object.linesAt(pc)) writer(line.text());
    });
}
