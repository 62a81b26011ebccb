#include "Tools/Cli/Launch.hpp"

#include "Tools/Cli/Files.hpp"

#include <bit>
#include <cstring>
#include <deque>

namespace wavelift::cli {
namespace {

template <class T>
std::string bytesOf(T value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

} // namespace

void refuseLaunchOptions(const Options& options) {
    const std::pair<const char*, bool> absent[] = {
        {"--grid", options.grid.empty()},       {"--global", options.global.empty()},
        {"--block", options.block.empty()},     {"--lds", options.lds.empty()},
        {"--stack", options.stack.empty()},     {"--arg", options.arguments.empty()},
        {"--cluster", options.cluster.empty()}, {"--lds-barrier-width", options.ldsBarrierWidth.empty()}};
    for (const auto& [name, isAbsent] : absent)
        if (!isAbsent)
            refuse("{}: a recording holds its own launch, so {} cannot be given", options.files.front(), name);
}

Launch::Launch(const Options& options) : input(options.files.front(), options), kernel(input.kernel(options.kernel)) {
    launch = input.recordedLaunch().value_or(wavelift_launch{});
    launch.timeout_seconds = options.timeout;
    if (isRecorded()) {
        refuseLaunchOptions(options);
        findRecordedBuffers(options.saves);
        return;
    }
    if (!options.saves.empty()) refuse("--save is for recordings; name an output with --arg out= or inout=");
    setGrid(options);
    if (!options.cluster.empty()) std::ranges::copy(padSizes(parseSizes(options.cluster, "--cluster")), launch.cluster);
    if (!options.ldsBarrierWidth.empty())
        launch.lds_barrier_width = parseCount(options.ldsBarrierWidth, "--lds-barrier-width");
    if (!options.lds.empty()) launch.lds_bytes = parseCount(options.lds, "--lds");
    if (!options.stack.empty()) launch.stack_bytes = parseCount(options.stack, "--stack");
    for (const std::string& spec : options.arguments) given.push_back(parseArgument(spec, info().guest));
    checkArguments(given, info());
    for (Argument& argument : given) readInput(argument);
    packArguments();
}

/// Gives each of the kernel's arguments an entry, and after those each address that is to be saved.
void Launch::findRecordedBuffers(const std::vector<std::string>& saves) {
    given.reserve(info().argument_count + saves.size());
    for (const wavelift_argument& argument : std::span(info().arguments, info().argument_count)) {
        given.push_back({.kind = argument.kind, .spec = describe(argument)});
        u64 address = 0;
        if (argument.kind != WAVELIFT_ARGUMENT_BUFFER || argument.size != sizeof address) continue;
        std::memcpy(&address, &shape().arguments[argument.offset], sizeof address);
        addRecordedBuffer(given.size() - 1, address, llvm::StringRef(argument.type).rtrim('*'));
    }
    for (const std::string& save : saves) {
        const auto [which, path] = llvm::StringRef(save).split('=');
        if (path.empty()) refuse("--save {}: expected ARGUMENT=FILE or ADDRESS=FILE", save);
        const u64 number = parseNumber(which, {'u', 8}, "--save");
        const bool isAddress = which.starts_with_insensitive("0x");
        if (isAddress) {
            given.push_back({.kind = WAVELIFT_ARGUMENT_BUFFER, .spec = which.str()});
            addRecordedBuffer(given.size() - 1, number, "");
        }
        const size_t index = isAddress ? given.size() - 1 : number - 1;
        if ((!isAddress && index >= info().argument_count) || std::ranges::count(allocated, index, &Buffer::index) == 0)
            refuse("--save {}: the recording has no buffer {} {}", save, isAddress ? "at" : "as argument", which.str());
        if (!given[index].outputPath.empty()) refuse("--save: argument {} is named twice", number);
        given[index].outputPath = path;
    }
}

/// It reaches to the end of the region that holds the address.
void Launch::addRecordedBuffer(size_t index, u64 address, std::string_view typeName) {
    const Region* region = guest().context.space.find(address);
    if (!region) return;
    const u64 bytes = region->base + region->size - address;
    const NumberType* named = findOpenClType(typeName);
    const NumberType type = named && bytes % named->bytes == 0 ? *named : NumberType{};
    given[index].layout = {type, {bytes / type.bytes}};
    allocated.push_back({index, given[index], {reinterpret_cast<char*>(region->at(address)), bytes}, address});
}

void Launch::setGrid(const Options& options) {
    if (options.grid.empty() == options.global.empty())
        refuse("give either --grid, in workgroups, or --global, in work-items");
    if (options.block.empty() && !isForWave()) refuse("--block is required");
    const bool isGrid = !options.grid.empty();
    const auto outer = isGrid ? parseSizes(options.grid, "--grid") : parseSizes(options.global, "--global");
    const auto inner = options.block.empty() ? std::vector(info().default_block, info().default_block + 3)
                                             : parseSizes(options.block, "--block");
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
    if (isForWave()) {
        const auto [memory, address] = deviceMemory.place(input, argument);
        allocated.push_back({index, argument, memory, address});
        return bytesOf(address);
    }
    void* host = nullptr;
    u64 address = 0;
    input.check(wavelift_allocate(input.context(), argument.layout.bytes(), &host, &address));
    allocated.push_back({index, argument, {static_cast<char*>(host), argument.layout.bytes()}, address});
    return bytesOf(address);
}

void Launch::packArguments() {
    for (size_t index = 0; index < given.size(); ++index) {
        const std::string bytes = bind(index);
        if (isForWave()) {
            packed += bytes;
            const bool isNegative = given[index].type && given[index].type->kind == 'i' && (bytes.back() & 0x80) != 0;
            packed.resize(alignUp(packed.size(), sizeof(u32)), isNegative ? '\xff' : '\0');
            continue;
        }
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
    if (isRecorded()) return;
    if (wavelift_kernel_get_role(kernel) != WAVELIFT_KERNEL_CONSTRUCTOR)
        input.check(wavelift_module_construct(input.module(), launch.timeout_seconds));
    for (const auto& [index, argument, memory, address] : allocated) {
        if (argument.inputPath.empty())
            std::ranges::fill(memory, 0);
        else
            argument.inputFile->copyEndTo(memory);
    }
}

void Launch::reportTo(Progress& progress, std::string_view activity, u32 dispatches) {
    u64 total = dispatches;
    for (size_t axis = 0; axis < 3; ++axis)
        total *= divideRoundingUp(launch.global[axis], std::max(launch.block[axis], 1U));
    progress.update(fmt::format("{} {}", activity, info().name), 0, total > 1 ? total : 0);
    launch.workgroups_done = progress.counter();
}

void Launch::dispatch() const { input.check(wavelift_dispatch(kernel, &launch)); }

void Launch::checkOutputs(std::vector<std::string> paths) const {
    for (const Argument& argument : given) paths.push_back(argument.outputPath);
    std::erase(paths, "");
    wavelift::checkOutputs(paths);
}

void Launch::saveOutputs(std::vector<OutputFile> files) const {
    std::deque<std::string> headers;
    for (const auto& [index, argument, memory, address] : allocated) {
        if (argument.outputPath.empty()) continue;
        headers.push_back(hasExtension(argument.outputPath, ".npy") ? makeNpyHeader(argument.layout) : "");
        files.push_back({argument.outputPath, {headers.back(), {memory.data(), memory.size()}}});
    }
    writeFiles(files);
}

void Launch::record(const std::string& path) const { input.check(wavelift_record(kernel, &launch, path.c_str())); }

std::optional<std::chrono::duration<double>> Launch::timeout() const {
    if (launch.timeout_seconds == 0) return std::nullopt;
    return std::chrono::duration<double>(launch.timeout_seconds);
}

Failure Launch::failureOf(const Fault& fault) const {
    const RdnaLaunch faulted = shape();
    return input.failureOf(faultError(guest(), fault, &faulted));
}

} // namespace wavelift::cli
