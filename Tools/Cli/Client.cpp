#include "Tools/Cli/Client.hpp"

#include "Api/Recording.hpp"
#include "Api/WaveKernel.hpp"
#include "Tools/Cli/Files.hpp"

#include <llvm/Support/raw_ostream.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>

namespace wavelift::cli {
namespace {

std::span<const u8> spanOf(std::string_view bytes) { return {reinterpret_cast<const u8*>(bytes.data()), bytes.size()}; }

} // namespace

ExitStatus Failure::status() const {
    return fault && fault->kind != WAVELIFT_FAULT_BAD_INSTRUCTION ? GuestFault : BadInput;
}

json::Object Failure::toJson() const {
    json::Object object{{"error", jsonText(what())}};
    if (!fault) return object;
    constexpr const char* kinds[] = {"load",     "store",    "misaligned", "trap",      "bad_instruction",
                                     "bad_jump", "deadlock", "cancelled",  "timed_out", "bad_descriptor"};
    object["fault"] = json::Object{{"kind", kinds[fault->kind]}, {"pc", fault->pc},
                                   {"wave", fault->wave},        {"workgroup", json::Array(fault->workgroup)},
                                   {"lane", fault->lane},        {"address", fault->address},
                                   {"size", fault->size}};
    return object;
}

Input::Input(std::string file, const Options& options, Format format) : path(std::move(file)) {
    wavelift_context* context = nullptr;
    const wavelift_context_options contextOptions{.limit_to_avx2 = options.avx2, .no_disk_cache = options.noCache};
    check(wavelift_context_create(&contextOptions, &context));
    ownedContext.reset(context);

    const InputFile contents(path);
    const std::string_view bytes = contents.bytes();
    const char* target = options.target.c_str();
    const u32 waveSize = options.wave64 ? 64 : options.waveWidth;
    wavelift_module* module = nullptr;
    if (options.raw) {
        const RdnaKernel usual = RdnaKernel::bare({}, 32);
        const wavelift_raw_code code{.target = target,
                                     .code = bytes.data(),
                                     .size = bytes.size(),
                                     .wave_size = waveSize,
                                     .rsrc1 = usual.rsrc1,
                                     .rsrc2 = usual.rsrc2};
        check(wavelift_module_load_raw(context, &code, &module));
    } else if (format == Format::ByName &&
               (hasExtension(path, recordingExtension) || Recording::isOne(spanOf(bytes)))) {
        check(wavelift_module_load_recording(context, bytes.data(), bytes.size(), &module, &recorded.emplace()));
    } else if (format == Format::ByName && (hasExtension(path, ".wbin") || wave::isContainer(spanOf(bytes)))) {
        check(wavelift_module_load_wave(context, bytes.data(), bytes.size(), target, waveSize, &module));
    } else if (hasExtension(path, ".wave")) {
        if (*target != '\0' && !findEncoding(target))
            refuse("{}: a WAVE file's target is wave-narrow or wave-wide, not {}", path, target);
        check(wavelift_module_assemble(context, bytes.data(), bytes.size(), *target != '\0' ? target : "wave-wide",
                                       waveSize, &module));
    } else if (format == Format::Assembly || hasExtension(path, ".s") || hasExtension(path, ".asm")) {
        check(wavelift_module_assemble(context, bytes.data(), bytes.size(), target, waveSize, &module));
    } else {
        check(wavelift_module_load(context, bytes.data(), bytes.size(), target, &module));
    }
    ownedModule.reset(module);
    if (recorded && !options.target.empty())
        if (const char* own = wavelift_kernel_get_info(kernel({}))->target;
            !llvm::StringRef(own).equals_insensitive(target))
            refuse("{}: the recording is for {}, not {}", path, own, target);
    if (waveSize == 0) return;
    for (const wavelift_kernel* each : kernels(options.kernel))
        if (const auto* about = wavelift_kernel_get_info(each); about->wave_size != waveSize)
            refuse("{}: {} was given, but kernel '{}' is built for wave{}", path,
                   options.wave64 ? "--wave64" : fmt::format("--wave-width {}", waveSize), about->name,
                   about->wave_size);
}

void Input::check(wavelift_error* error) const {
    if (error) throw failureOf(error);
}

Failure Input::failureOf(wavelift_error* error) const {
    const std::unique_ptr<wavelift_error, void (*)(wavelift_error*)> owned(error, wavelift_error_free);
    return Failure(fmt::format("{}: {}", path, error->message),
                   error->code == WAVELIFT_ERROR_FAULT ? std::optional(error->fault) : std::nullopt);
}

wavelift_kernel* Input::kernel(const std::string& name) const {
    wavelift_kernel* found = nullptr;
    check(wavelift_module_find_kernel(module(), name.c_str(), &found));
    return found;
}

std::vector<wavelift_kernel*> Input::kernels(const std::string& name) const {
    if (!name.empty()) return {kernel(name)};
    std::vector<wavelift_kernel*> all;
    while (wavelift_kernel* next = wavelift_module_kernel(module(), all.size())) all.push_back(next);
    return all;
}

void appendToString(void* string, const char* bytes, size_t size) {
    static_cast<std::string*>(string)->append(bytes, size);
}

json::Value jsonText(std::string_view text) { return json::isUTF8(text) ? std::string(text) : json::fixUTF8(text); }

void printJson(json::Object object) {
    std::string text;
    llvm::raw_string_ostream(text) << json::Value(std::move(object)) << '\n';
    write(text);
}

void write(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void printFailure(const Failure& failure) {
    std::fflush(stdout);
    std::fprintf(stderr, "error: %s\n", failure.what());
}

double millisecondsOf(llvm::function_ref<void()> work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

ExitStatus reportingFailure(const Options& options, const std::function<ExitStatus(const Options&)>& command) {
    const auto report = [&](const Failure& failure) {
        if (options.json) printJson(failure.toJson());
        printFailure(failure);
        return failure.status();
    };
    try {
        const ExitStatus status = command(options);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            refuse("cannot write to standard output: {}", std::strerror(errno));
        return status;
    } catch (const Failure& failure) {
        return report(failure);
    } catch (const std::bad_alloc&) {
        return report(Failure("the host is out of memory"));
    } catch (const std::exception& error) {
        return report(Failure(error.what()));
    }
}

} // namespace wavelift::cli
