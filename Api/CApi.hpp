// What the sources of the C API share: its handles, argument checks, and exceptions turned into values.
#pragma once

#include "Api/Handles.hpp"
#include "Api/Recording.hpp"
#include "Runtime/FloatState.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

/// Modules share it, so it outlives wavelift_context_destroy for as long as they do.
struct wavelift_context : std::enable_shared_from_this<wavelift_context> {
    wavelift::Context context;
    std::shared_ptr<wavelift_context> self; // the user's share
};

struct wavelift_kernel {
    wavelift_kernel(wavelift_module& module, wavelift::GuestKernel& kernel);

    wavelift_module& module;
    wavelift::GuestKernel& kernel;
    std::string target;
    std::vector<wavelift_argument> arguments;
    wavelift_kernel_info info{};
};

/// Jobs and waves share it in the same way.
struct wavelift_module : std::enable_shared_from_this<wavelift_module> {
    wavelift_module(std::shared_ptr<wavelift_context> context, wavelift::Module loaded);

    std::shared_ptr<wavelift_context> context;
    std::unique_ptr<wavelift::Recording> recording; // that it came from, if any
    wavelift::Module module;
    std::deque<wavelift_kernel> kernels;
    std::shared_ptr<wavelift_module> self;
};

struct wavelift_cancel {
    std::atomic<bool> triggered = false;
};

namespace wavelift {

wavelift_error* makeError(wavelift_error_code code, const char* message, const wavelift_fault& fault = {}) noexcept;
/// The exception that is being handled.
wavelift_error* currentError() noexcept;

/// Runs the body of a C function, which returns nothing or an error, in the default floating-point state.
template <class Body>
wavelift_error* guarded(Body body) noexcept {
    const DefaultFloatState floatState;
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return nullptr;
        } else {
            return body();
        }
    } catch (const std::exception&) {
        return currentError();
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

/// C lets an enum hold any int.
template <class Result, class Enum>
Result checkedEnum(const Enum& value, Enum last, const char* name) {
    const auto number = std::bit_cast<unsigned>(value);
    if (number > last) fail(ErrorCode::BadInput, "{} is not a valid {}", number, name);
    return static_cast<Result>(number);
}

/// A user's struct, or the defaults for NULL. Fails if it sets fields that this version does not have.
template <class Struct>
const Struct& checkedStruct(const Struct* given, const char* name) {
    static constexpr Struct defaults{};
    if (!given) return defaults;
    u64 unknown = 0;
    for (const u64 word : given->reserved) unknown |= word;
    if (unknown != 0)
        fail(ErrorCode::BadInput, "'{}' is not zero-initialised, or needs a later version of wavelift", name);
    return *given;
}

inline auto writerOf(wavelift_writer write, void* user) {
    required(write, "write");
    return [=](std::string_view text) { write(user, text.data(), text.size()); };
}

inline wavelift_listener* handleOf(MessageHandler* handler) { return reinterpret_cast<wavelift_listener*>(handler); }
inline MessageHandler* handlerOf(wavelift_listener* listener) { return reinterpret_cast<MessageHandler*>(listener); }

/// Null and "" give nothing.
std::optional<RdnaTarget> optionalTarget(const char* name);
/// The handle is the user's to destroy.
wavelift_module* adoptModule(wavelift_context& context, Module module);

EngineKind engineOf(const wavelift_engine& engine);
std::optional<std::chrono::duration<double>> timeoutOf(double seconds);
DispatchOptions optionsOf(const wavelift_launch& launch);
/// Every kind of dispatch ends up here.
wavelift_error* runLaunch(wavelift_kernel& kernel, const wavelift_launch& launch, const DispatchOptions& options);

} // namespace wavelift
