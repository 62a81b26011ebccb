// The C API: loading code.
#include "Api/CApi.hpp"
#include "Api/Listing.hpp"
#include "Api/WaveKernel.hpp"
#include "WaveDecoder/Text.hpp"

using namespace wavelift;

static_assert(sizeof(wavelift_raw_code) == 128, "a new field takes its place from `reserved`");

wavelift_module::wavelift_module(std::shared_ptr<wavelift_context> context, Module loaded)
    : context(std::move(context)), module(std::move(loaded)) {
    for (size_t index = 0; index < module.kernelCount(); ++index)
        kernels.emplace_back(*this, module.guestKernel(index));
}

wavelift_module* wavelift::adoptModule(wavelift_context& context, Module module) {
    const auto handle = std::make_shared<wavelift_module>(context.shared_from_this(), std::move(module));
    handle->self = handle;
    return handle.get();
}

std::optional<RdnaTarget> wavelift::optionalTarget(const char* name) {
    return name && *name != '\0' ? std::optional(targetNamed(name)) : std::nullopt;
}

namespace {

template <class Load>
wavelift_error* createModule(wavelift_context* context, wavelift_module** module, Load load) {
    return guarded([&] {
        required(module, "module") = nullptr;
        wavelift_context& into = required(context, "context");
        *module = adoptModule(into, load(into.context));
    });
}

std::optional<wave::Encoding> encodingOf(const char* target) { return findEncoding(target ? target : ""); }

Module loadWave(Context& context, std::span<const u8> file, const char* target, u32 waveWidth) {
    const std::optional<wave::Encoding> encoding = encodingOf(target);
    if (!encoding && target && *target != '\0')
        fail(ErrorCode::BadInput, "a WAVE file's target is wave-narrow or wave-wide, not {}", target);
    return Module::of(context, wave::loadPrograms(file, encoding, waveWidth != 0 ? waveWidth : wave::usualLaneCount));
}

/// The inverse of RdnaKernel::mode.
void setMode(RdnaKernel& abi, u32 mode) {
    for (unsigned bit = 0; bit < 32; ++bit) {
        const RdnaKernel probe{.target = abi.target, .rsrc1 = 1U << bit};
        if (probe.mode() != 0)
            abi.rsrc1 = (mode & probe.mode()) != 0 ? abi.rsrc1 | probe.rsrc1 : abi.rsrc1 & ~probe.rsrc1;
    }
    if (abi.mode() != mode)
        fail(ErrorCode::BadInput, "a {} wave cannot start with the MODE bits {:#x}", abi.target.name,
             mode ^ abi.mode());
}

} // namespace

wavelift_error* wavelift_module_load(wavelift_context* context, const void* file, size_t size, const char* target,
                                     wavelift_module** module) {
    return createModule(context, module, [&](Context& into) {
        const auto bytes = spanOf<u8>(file, size, "file");
        if (wave::isContainer(bytes) || encodingOf(target)) return loadWave(into, bytes, target, 0);
        return Module::load(into, bytes, optionalTarget(target));
    });
}

wavelift_error* wavelift_module_load_wave(wavelift_context* context, const void* file, size_t size, const char* target,
                                          uint32_t wave_size, wavelift_module** module) {
    return createModule(context, module, [&](Context& into) {
        return loadWave(into, spanOf<u8>(file, size, "file"), target, wave_size);
    });
}

wavelift_error* wavelift_module_assemble(wavelift_context* context, const char* text, size_t size, const char* target,
                                         uint32_t wave_size, wavelift_module** module) {
    return createModule(context, module, [&](Context& into) {
        const std::string_view source(spanOf<char>(text, size, "text").data(), size);
        if (const auto encoding = encodingOf(target))
            return loadWave(into, wave::writeContainer(wave::assemble(source, *encoding)), target, wave_size);
        Module assembled = Module::assemble(into, source, optionalTarget(target), wave_size);
        if (!assembled.hasCode()) fail(ErrorCode::BadInput, "it holds no instructions");
        return assembled;
    });
}

wavelift_error* wavelift_module_load_raw(wavelift_context* context, const wavelift_raw_code* code,
                                         wavelift_module** module) {
    return createModule(context, module, [&](Context& into) {
        const wavelift_raw_code& raw = checkedStruct(&required(code, "code"), "code");
        const auto target = optionalTarget(raw.target);
        if (!target) fail(ErrorCode::BadInput, "raw code needs a target, such as gfx1100");
        auto abi =
            RdnaKernel::raw(*target, raw.wave_size != 0 ? raw.wave_size : 32, raw.rsrc1, raw.rsrc2, raw.scratch_bytes);
        if (raw.has_mode) setMode(abi, raw.mode);
        return Module::raw(into, spanOf<u8>(raw.code, raw.size, "code"), abi, raw.address);
    });
}

void wavelift_module_reset(wavelift_module* module) {
    if (module) module->module.reset();
    if (module && module->recording) module->recording->restoreMemory();
}

void wavelift_module_destroy(wavelift_module* module) {
    if (module) std::exchange(module->self, nullptr);
}

wavelift_error* wavelift_module_disassemble(const wavelift_module* module, wavelift_writer write, void* user) {
    return guarded([&] { disassemble(required(module, "module").module, writerOf(write, user)); });
}
