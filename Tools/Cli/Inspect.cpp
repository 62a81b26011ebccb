// wavelift disasm and info: what a file holds.
#include "Tools/Cli/Arguments.hpp"
#include "Tools/Cli/Client.hpp"

#include <span>

namespace wavelift::cli {
namespace {

constexpr const char* argumentKinds[] = {"value", "buffer", "local", "other"};

json::Object toJson(const wavelift_kernel_info& kernel) {
    if (kernel.guest == WAVELIFT_GUEST_WAVE)
        return json::Object{{"name", jsonText(kernel.name)},
                            {"target", kernel.target},
                            {"wave_size", kernel.wave_size},
                            {"code_bytes", kernel.code_bytes},
                            {"registers", kernel.vgprs},
                            {"lds_bytes", kernel.lds_bytes},
                            {"default_block", json::Array(kernel.default_block)}};
    json::Array arguments;
    for (const wavelift_argument& argument : std::span(kernel.arguments, kernel.argument_count))
        arguments.push_back(json::Object{{"name", jsonText(argument.name)},
                                         {"type", jsonText(argument.type)},
                                         {"kind", argumentKinds[argument.kind]},
                                         {"offset", argument.offset},
                                         {"size", argument.size}});
    return json::Object{
        {"name", jsonText(kernel.name)},
        {"target", kernel.target},
        {"code_object_version", kernel.code_object_version},
        {"wave_size", kernel.wave_size},
        {"code_bytes", kernel.code_bytes},
        {"vgprs", kernel.vgprs},
        {"mode", kernel.mode},
        {"lds_bytes", kernel.lds_bytes},
        {"scratch_bytes", kernel.scratch_bytes},
        {"dynamic_stack", kernel.has_dynamic_stack},
        {"max_block_size", kernel.max_block_size},
        {"required_block", kernel.required_block[0] != 0 ? json::Value(json::Array(kernel.required_block)) : nullptr},
        {"argument_bytes", kernel.argument_bytes},
        {"arguments", kernel.has_argument_list ? json::Value(std::move(arguments)) : nullptr}};
}

void printInfo(const wavelift_kernel_info& kernel) {
    if (const auto [x, y, z] = kernel.default_block; kernel.guest == WAVELIFT_GUEST_WAVE)
        return print(
            "{}\n  {}, {} bytes of code, {} registers, {} bytes of local memory\n  workgroups of {}x{}x{} by default\n",
            kernel.name, kernel.target, kernel.code_bytes, kernel.vgprs, kernel.lds_bytes, x, y, z);
    print("{}\n  {}, wave{}, {} bytes of code, {} VGPRs, MODE {:#x}\n", kernel.name, kernel.target, kernel.wave_size,
          kernel.code_bytes, kernel.vgprs, kernel.mode);
    print("  {} bytes of LDS, {} bytes of scratch per lane{}\n", kernel.lds_bytes, kernel.scratch_bytes,
          kernel.has_dynamic_stack ? " and a dynamic stack" : "");
    if (const auto [x, y, z] = kernel.required_block; x != 0)
        print("  workgroups of {}x{}x{}\n", x, y, z);
    else
        print("  workgroups of up to {} work-items\n", kernel.max_block_size);
    if (!kernel.has_argument_list) print("  its arguments are not declared\n");
    for (size_t index = 0; index < kernel.argument_count; ++index) {
        const wavelift_argument& argument = kernel.arguments[index];
        print("  argument {}: {}, at offset {}\n", index + 1, describe(argument), argument.offset);
    }
}

} // namespace

ExitStatus disasm(const Options& options) {
    const Input input(options.files.front(), options);
    const auto writer = [](void*, const char* bytes, size_t size) { write({bytes, size}); };
    input.check(options.kernel.empty() ? wavelift_module_disassemble(input.module(), writer, nullptr)
                                       : wavelift_kernel_disassemble(input.kernel(options.kernel), writer, nullptr));
    return Success;
}

ExitStatus info(const Options& options) {
    const Input input(options.files.front(), options);
    const auto kernels = input.kernels(options.kernel);
    json::Array list;
    for (const wavelift_kernel* kernel : kernels) {
        if (options.json)
            list.push_back(toJson(*wavelift_kernel_get_info(kernel)));
        else
            printInfo(*wavelift_kernel_get_info(kernel));
    }
    if (options.json)
        printJson(json::Object{{"kernels", std::move(list)}});
    else if (kernels.empty())
        print("no kernels\n");
    return Success;
}

} // namespace wavelift::cli
