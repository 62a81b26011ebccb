// The C API: handles around the C++ classes, and exceptions turned into values.
#include "Api/Handles.hpp"
#include "Api/Listing.hpp"
#include "Api/Recording.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>
#include <utility>

using namespace wavelift;

struct wavelift_context {
    std::shared_ptr<Context> shared = std::make_shared<Context>();
};

struct wavelift_cancel {
    std::atomic<bool> triggered = false;
};

struct wavelift_kernel {
    explicit wavelift_kernel(Kernel& kernel);

    Kernel& kernel;
    std::string target;
    std::vector<wavelift_argument> arguments;
    wavelift_kernel_info info{};
};

struct wavelift_module {
    wavelift_module(std::shared_ptr<Context> context, Module loaded)
        : context(std::move(context)), module(std::move(loaded)) {
        for (size_t index = 0; index < module.kernelCount(); ++index) kernels.emplace_back(module.kernel(index));
    }

    std::shared_ptr<Context> context;
    std::unique_ptr<Recording> recording; // that it came from, if any
    Module module;
    std::deque<wavelift_kernel> kernels;
};

wavelift_kernel::wavelift_kernel(Kernel& kernel) : kernel(kernel), target(kernel.object.target.name) {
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

namespace {

// The C enums have the order of the C++ ones.
static_assert(WAVELIFT_FAULT_TIMED_OUT == static_cast<int>(FaultKind::TimedOut));
static_assert(WAVELIFT_ERROR_INTERNAL == static_cast<int>(ErrorCode::Internal) + WAVELIFT_ERROR_BAD_INPUT);
static_assert(WAVELIFT_ARGUMENT_OTHER == static_cast<int>(KernelArgument::Kind::Other));
static_assert(WAVELIFT_ENGINE_INTERPRETER == static_cast<int>(EngineKind::Interpreter));
static_assert(WAVELIFT_EMIT_OBJECT == static_cast<int>(JitOutput::Object) + WAVELIFT_EMIT_IR);
static_assert(WAVELIFT_VCC_LO == ScalarIndex::vccLo && WAVELIFT_TTMP0 == ScalarIndex::ttmp0 &&
              WAVELIFT_M0 == ScalarIndex::m0 && WAVELIFT_EXEC_LO == ScalarIndex::execLo);

constexpr wavelift_error outOfMemory{WAVELIFT_ERROR_OVER_LIMIT, "the host is out of memory", {}};

/// One allocation holds the error and its message.
wavelift_error* makeError(wavelift_error_code code, const char* message, const wavelift_fault& fault = {}) noexcept {
    const size_t size = std::strlen(message) + 1;
    auto* error = static_cast<wavelift_error*>(std::malloc(sizeof(wavelift_error) + size));
    if (!error) return const_cast<wavelift_error*>(&outOfMemory);
    *error = {code, static_cast<char*>(std::memcpy(error + 1, message, size)), fault};
    return error;
}

/// `body` returns nothing, or an error.
template <class Body>
wavelift_error* guarded(Body body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return nullptr;
        } else {
            return body();
        }
    } catch (const Error& error) {
        const int code = static_cast<int>(error.code()) + WAVELIFT_ERROR_BAD_INPUT;
        return makeError(static_cast<wavelift_error_code>(code), error.what());
    } catch (const std::bad_alloc&) {
        return const_cast<wavelift_error*>(&outOfMemory);
    } catch (const std::exception& error) {
        return makeError(WAVELIFT_ERROR_INTERNAL, error.what());
    }
}

template <class T>
T& required(T* pointer, const char* name) {
    if (!pointer) fail(ErrorCode::BadInput, "'{}' must not be NULL", name);
    return *pointer;
}

template <class T>
std::span<const T> spanOf(const void* data, size_t count, const char* name) {
    if (count != 0) required(static_cast<const T*>(data), name);
    return {static_cast<const T*>(data), count};
}

std::optional<RdnaTarget> optionalTarget(const char* name) {
    return name && *name != '\0' ? std::optional(targetNamed(name)) : std::nullopt;
}

template <class Load>
wavelift_error* createModule(wavelift_context* context, wavelift_module** module, Load load) {
    return guarded([&] {
        required(module, "module") = nullptr;
        const auto& shared = required(context, "context").shared;
        *module = new wavelift_module(shared, load(*shared));
    });
}

auto writerOf(wavelift_writer write, void* user) {
    required(write, "write");
    return [=](std::string_view text) { write(user, text.data(), text.size()); };
}

/// C lets an enum hold any int.
template <class Result, class Enum>
Result checkedEnum(const Enum& value, Enum last, const char* name) {
    const auto number = std::bit_cast<unsigned>(value);
    if (number > last) fail(ErrorCode::BadInput, "{} is not a valid {}", number, name);
    return static_cast<Result>(number);
}

EngineKind engineOf(const wavelift_engine& engine) {
    return checkedEnum<EngineKind>(engine, WAVELIFT_ENGINE_INTERPRETER, "engine");
}

std::optional<std::chrono::duration<double>> timeoutOf(double seconds) {
    if (!(seconds >= 0)) fail(ErrorCode::BadInput, "a timeout cannot be {} seconds", seconds);
    return seconds > 0 ? std::optional(std::chrono::duration<double>(seconds)) : std::nullopt;
}

void markDestinations(const Kernel& kernel, wavelift_wave& wave) {
    const auto mark = [&](const RdnaOperand& operand) {
        if (operand.isScalar()) std::fill_n(&wave.scalar_written[operand.index], operand.dwords, true);
        if (operand.isVector()) std::fill_n(&wave.vector_written[operand.index], operand.dwords, true);
    };
    forEachInstruction(kernel.object, kernel.info.abi.waveSize, rangeOf(kernel), [&](u64, const auto& decoded, auto) {
        if (!decoded.ok()) return;
        for (const RdnaOperand& operand : decoded.instruction.dst) mark(operand);
        mark(decoded.instruction.dual.dst);
    });
}

void storeWave(const RdnaWaveState& state, u32 laneCount, wavelift_wave& wave) {
    for (u32 index = 0; index < RdnaWaveState::scalarCount; ++index)
        wave.scalar_written[index] = std::exchange(wave.scalars[index], state.scalars[index]) != state.scalars[index];
    for (u32 index = 0; index < RdnaWaveState::vectorCount; ++index) {
        const auto lanes = std::span(state.vectors[index]).first(laneCount);
        wave.vector_written[index] = !std::equal(lanes.begin(), lanes.end(), wave.vectors[index]);
        std::ranges::copy(lanes, wave.vectors[index]);
    }
    wave.scc = state.scc;
    wave.mode = state.mode;
}

} // namespace

Kernel& wavelift::kernelOf(const wavelift_kernel& kernel) { return kernel.kernel; }

wavelift_error* wavelift::faultError(const Kernel& kernel, const std::optional<Fault>& fault,
                                     const RdnaLaunch* launch) {
    if (!fault) return nullptr;
    const auto [x, y, z] = fault->workgroup;
    const auto kind = static_cast<wavelift_fault_kind>(fault->kind);
    return makeError(WAVELIFT_ERROR_FAULT, explain(kernel, *fault, launch).c_str(),
                     {kind, {x, y, z}, fault->wave, fault->lane, fault->pc, fault->address, fault->size});
}

RdnaLaunch wavelift::launchOf(const wavelift_launch& launch) {
    return {.globalSize = std::to_array(launch.global),
            .groupSize = std::to_array(launch.block),
            .dimensions = launch.dimensions,
            .arguments = spanOf<u8>(launch.arguments, launch.arguments_size, "arguments"),
            .userSgprs = spanOf<u32>(launch.user_sgprs, launch.user_sgpr_count, "user_sgprs"),
            .dynamicLdsBytes = launch.lds_bytes,
            .stackBytes = launch.stack_bytes};
}

const char* wavelift_version(void) { return WAVELIFT_VERSION; }

void wavelift_error_free(wavelift_error* error) {
    if (error != &outOfMemory) std::free(error);
}

wavelift_error* wavelift_context_create(wavelift_context** context) {
    return guarded([&] {
        required(context, "context") = nullptr;
        *context = new wavelift_context;
    });
}

wavelift_error* wavelift_context_create_avx2(wavelift_context** context) {
    wavelift_error* error = wavelift_context_create(context);
    if (!error) (*context)->shared->limitToAvx2 = true;
    return error;
}

void wavelift_context_destroy(wavelift_context* context) { delete context; }

wavelift_error* wavelift_allocate(wavelift_context* context, uint64_t size, void** host, uint64_t* address) {
    return guarded([&] {
        required(host, "host") = nullptr;
        required(address, "address") = 0;
        const Region region = required(context, "context").shared->space.allocate(size);
        *host = region.host;
        *address = region.base;
    });
}

wavelift_error* wavelift_map(wavelift_context* context, uint64_t address, void* host, uint64_t size, bool writable) {
    return guarded(
        [&] { required(context, "context").shared->space.map({address, size, static_cast<u8*>(host), writable}); });
}

wavelift_error* wavelift_unmap(wavelift_context* context, uint64_t address) {
    return guarded([&] { required(context, "context").shared->space.unmap(address); });
}

wavelift_error* wavelift_module_load(wavelift_context* context, const void* file, size_t size, const char* target,
                                     wavelift_module** module) {
    return createModule(context, module, [&](Context& into) {
        return Module::load(into, spanOf<u8>(file, size, "file"), optionalTarget(target));
    });
}

wavelift_error* wavelift_module_assemble(wavelift_context* context, const char* text, size_t size, const char* target,
                                         uint32_t wave_size, wavelift_module** module) {
    return createModule(context, module, [&](Context& into) {
        return Module::assemble(into, {spanOf<char>(text, size, "text").data(), size}, optionalTarget(target),
                                wave_size);
    });
}

wavelift_error* wavelift_module_load_raw(wavelift_context* context, const wavelift_raw_code* code,
                                         wavelift_module** module) {
    return createModule(context, module, [&](Context& into) {
        const wavelift_raw_code& raw = required(code, "code");
        const auto target = optionalTarget(raw.target);
        if (!target) fail(ErrorCode::BadInput, "raw code needs a target, such as gfx1100");
        const auto abi =
            RdnaKernel::raw(*target, raw.wave_size != 0 ? raw.wave_size : 32, raw.rsrc1, raw.rsrc2, raw.scratch_bytes);
        return Module::raw(into, spanOf<u8>(raw.code, raw.size, "code"), abi, raw.address);
    });
}

void wavelift_module_reset(wavelift_module* module) {
    if (module) module->module.reset();
    if (module && module->recording) module->recording->restoreMemory();
}

void wavelift_module_destroy(wavelift_module* module) { delete module; }

wavelift_error* wavelift_module_disassemble(const wavelift_module* module, wavelift_writer write, void* user) {
    return guarded([&] { disassemble(required(module, "module").module, writerOf(write, user)); });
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

wavelift_error* wavelift_cancel_create(wavelift_cancel** cancel) {
    return guarded([&] {
        required(cancel, "cancel") = nullptr;
        *cancel = new wavelift_cancel;
    });
}

void wavelift_cancel_trigger(wavelift_cancel* cancel) {
    if (cancel) cancel->triggered = true;
}

void wavelift_cancel_destroy(wavelift_cancel* cancel) { delete cancel; }

wavelift_error* wavelift_prepare(wavelift_kernel* kernel, const wavelift_launch* launch, wavelift_engine* engine) {
    return guarded([&] {
        const RdnaLaunch shape = launchOf(required(launch, "launch"));
        const EngineKind chosen = required(kernel, "kernel").kernel.prepare(shape, engineOf(launch->engine));
        if (engine) *engine = static_cast<wavelift_engine>(chosen);
    });
}

wavelift_error* wavelift_dispatch(wavelift_kernel* kernel, const wavelift_launch* launch) {
    return guarded([&] {
        Kernel& running = required(kernel, "kernel").kernel;
        const RdnaLaunch shape = launchOf(required(launch, "launch"));
        const DispatchOptions options{.threads = launch->threads,
                                      .cancel = launch->cancel ? &launch->cancel->triggered : nullptr,
                                      .timeout = timeoutOf(launch->timeout_seconds)};
        return faultError(running, running.dispatch(shape, engineOf(launch->engine), options), &shape);
    });
}

wavelift_error* wavelift_record(wavelift_kernel* kernel, const wavelift_launch* launch, const char* path) {
    return guarded([&] {
        saveRecording(required(kernel, "kernel").kernel, launchOf(required(launch, "launch")), &required(path, "path"));
    });
}

wavelift_error* wavelift_module_load_recording(wavelift_context* context, const void* file, size_t size,
                                               wavelift_module** module, wavelift_launch* launch) {
    return guarded([&] {
        required(module, "module") = nullptr;
        const auto& shared = required(context, "context").shared;
        auto recording = std::make_unique<Recording>(*shared, spanOf<u8>(file, size, "file"));
        const RdnaLaunch& recorded = recording->launch();
        required(launch, "launch") = {.dimensions = recorded.dimensions,
                                      .arguments = recorded.arguments.data(),
                                      .arguments_size = recorded.arguments.size(),
                                      .user_sgprs = recorded.userSgprs.data(),
                                      .user_sgpr_count = static_cast<u32>(recorded.userSgprs.size()),
                                      .lds_bytes = recorded.dynamicLdsBytes,
                                      .stack_bytes = recorded.stackBytes};
        std::ranges::copy(recorded.globalSize, launch->global);
        std::ranges::copy(recorded.groupSize, launch->block);
        *module = new wavelift_module(shared, recording->createModule());
        (*module)->recording = std::move(recording);
    });
}

wavelift_error* wavelift_run_wave(wavelift_kernel* kernel, wavelift_wave* wave, wavelift_engine engine,
                                  double timeout_seconds) {
    return guarded([&]() -> wavelift_error* {
        Kernel& running = required(kernel, "kernel").kernel;
        if (required(wave, "wave").scc > 1) fail(ErrorCode::BadInput, "SCC is 0 or 1, not {}", wave->scc);
        const auto state = std::make_unique<RdnaWaveState>();
        state->scalars = std::to_array(wave->scalars);
        state->scc = wave->scc;
        state->mode = wave->mode;
        std::memcpy(state->vectors.data(), wave->vectors, sizeof wave->vectors);
        if (const auto fault = running.runWave(*state, engineOf(engine), {.timeout = timeoutOf(timeout_seconds)}))
            return faultError(running, fault, nullptr);
        storeWave(*state, running.info.abi.waveSize, *wave);
        markDestinations(running, *wave);
        return nullptr;
    });
}
