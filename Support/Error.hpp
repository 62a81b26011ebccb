// The one error type. It is thrown inside the library and becomes a value at the C API; it never crosses generated
// code. What a running guest does wrong is a Fault (Runtime/Fault.hpp), not an Error.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace wavelift {

enum class ErrorCode {
    BadInput,    // malformed, or inconsistent with itself
    Unsupported, // valid, but not something we run
    OverLimit,   // past a documented limit
    Internal,    // our own bug
};

class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message);
    ErrorCode code() const { return errorCode; }

private:
    ErrorCode errorCode;
};

[[noreturn]] void throwError(ErrorCode code, fmt::string_view format, fmt::format_args args);

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
    throwError(code, format, fmt::make_format_args(args...));
}

} // namespace wavelift
