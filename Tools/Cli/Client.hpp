// The C API as the commands use it: owning handles, and errors as exceptions.
#pragma once

#include "Tools/Cli/Commands.hpp"

#include <fmt/core.h>
#include <llvm/Support/JSON.h>

#include <memory>
#include <optional>
#include <stdexcept>

namespace wavelift::cli {

namespace json = llvm::json;

struct Failure : std::runtime_error {
    explicit Failure(const std::string& message, std::optional<wavelift_fault> fault = {})
        : std::runtime_error(message), fault(fault) {}

    ExitStatus status() const;
    json::Object toJson() const;

    std::optional<wavelift_fault> fault;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw Failure(fmt::format(format, std::forward<Args>(args)...));
}

/// A file's kernels, in a context of their own.
class Input {
public:
    enum class Format { ByName, Assembly };

    Input(std::string path, const Options& options, Format format = Format::ByName);

    /// Throws the error, if there is one, as a Failure that names this file.
    void check(wavelift_error* error) const;
    Failure failureOf(wavelift_error* error) const;

    wavelift_context* context() const { return ownedContext.get(); }
    wavelift_module* module() const { return ownedModule.get(); }
    /// The only one if the name is empty.
    wavelift_kernel* kernel(const std::string& name) const;
    /// All of them if the name is empty.
    std::vector<wavelift_kernel*> kernels(const std::string& name) const;
    /// Present if the file is a recording.
    const std::optional<wavelift_launch>& recordedLaunch() const { return recorded; }

private:
    std::optional<wavelift_launch> recorded;
    std::string path;
    std::unique_ptr<wavelift_context, void (*)(wavelift_context*)> ownedContext{nullptr, wavelift_context_destroy};
    std::unique_ptr<wavelift_module, void (*)(wavelift_module*)> ownedModule{nullptr, wavelift_module_destroy};
};

/// A wavelift_writer.
void appendToString(void* string, const char* bytes, size_t size);

/// Any bytes as a JSON string.
json::Value jsonText(std::string_view text);
void printJson(json::Object object);
/// To standard error, after all that has been printed.
void printFailure(const Failure& failure);

/// To standard output. A failed write is reported when the command ends.
void write(std::string_view text);

template <class... Args>
void print(fmt::format_string<Args...> format, Args&&... args) {
    write(fmt::format(format, std::forward<Args>(args)...));
}

double millisecondsOf(llvm::function_ref<void()> work);

} // namespace wavelift::cli
