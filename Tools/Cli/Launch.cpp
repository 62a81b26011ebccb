#include "Tools/Cli/Launch.hpp"

#include "Tools/Cli/Files.hpp"

#include <bit>
#include <cstring>

namespace wavelift::cli {
namespace {

template <class T>
std::string bytesOf(T value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

} // namespace

Launch::Launch(const Options& options, const Launch* twin)
    : input(options.files.front(), options), kernel(input.kernel(options.kernel)), given(twin ? twin->given : parsed) {
    setGrid(options);
    launch.timeout_seconds = options.timeout;
    if (!options.lds.empty()) launch.lds_bytes = parseCount(options.lds, "--lds");
    if (!options.stack.empty()) launch.stack_bytes = parseCount(options.stack, "--stack");
    if (!twin)
        for (const std::string& spec : options.arguments) parsed.push_back(parseArgument(spec));
    checkArguments(given, info());
    for (Argument& argument : parsed) readInput(argument);
    packArguments();
}

void Launch::setGrid(const Options& options) {
    if (options.grid.empty() == options.global.empty())
        refuse("give either --grid, in workgroups, or --global, in work-items");
    const bool isGrid = !options.grid.empty();
    const auto outer = isGrid ? parseSizes(options.grid, "--grid") : parseSizes(options.global, "--global");
    const auto inner = parseSizes(options.block, "--block");
    launch.dimensions = std::max(outer.size(), inner.size());
    for (size_t axis = 0; axis < 3; ++axis) {
        launch.block[axis] = padSizes(inner)[axis];
        const u64 items = u64{padSizes(outer)[axis]} * (isGrid ? launch.block[axis] : 1);
        if (items > UINT32_MAX)
            refuse("a grid of {} work-items along one axis is over the limit of {}", items, UINT32_MAX);
        launch.global[axis] = items;
    }
}

/// Gives the argument its memory. Returns the bytes that the kernel gets.
std::string Launch::bind(size_t index) {
    const Argument& argument = given[index];
    if (argument.kind == WAVELIFT_ARGUMENT_VALUE) return argument.value;
    if (argument.kind == WAVELIFT_ARGUMENT_LOCAL) {
        constexpr u64 usualAlignment = 16;
        const u64 alignment = info().has_argument_list ? info().arguments[index].alignment : usualAlignment;
        const u64 offset = alignUp(u64{info().lds_bytes} + launch.lds_bytes, alignment);
        launch.lds_bytes = std::min<u64>(offset + argument.localBytes - info().lds_bytes, UINT32_MAX);
        return bytesOf<u32>(offset);
    }
    void* host = nullptr;
    u64 address = 0;
    input.check(wavelift_allocate(input.context(), argument.layout.bytes(), &host, &address));
    allocated.push_back({index, argument, {static_cast<char*>(host), argument.layout.bytes()}});
    return bytesOf(address);
}

void Launch::packArguments() {
    for (size_t index = 0; index < given.size(); ++index) {
        const std::string bytes = bind(index);
        // Without metadata, each lies where a C compiler would put it: its alignment divides its size.
        const u64 alignment = u64{1} << std::countr_zero(bytes.size() | sizeof(u64));
        const u64 offset =
            info().has_argument_list ? info().arguments[index].offset : alignUp(packed.size(), alignment);
        packed.resize(std::max(packed.size(), offset + bytes.size()));
        packed.replace(offset, bytes.size(), bytes);
    }
    launch.arguments = packed.data();
    launch.arguments_size = packed.size();
}

wavelift_engine Launch::prepare(wavelift_engine engine, u32 threads) {
    launch.engine = engine;
    launch.threads = threads;
    input.check(wavelift_prepare(kernel, &launch, &engine));
    return engine;
}

void Launch::fillBuffers() const {
    wavelift_module_reset(input.module());
    for (const auto& [index, argument, memory] : allocated) {
        if (argument.inputPath.empty())
            std::ranges::fill(memory, 0);
        else
            std::copy(argument.inputFile.end() - memory.size(), argument.inputFile.end(), memory.begin());
    }
}

void Launch::dispatch() const { input.check(wavelift_dispatch(kernel, &launch)); }

} // namespace wavelift::cli
