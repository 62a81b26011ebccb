// How a call fails: an exception inside the library, a hipError_t outside, and text for what a number cannot say.
#pragma once

#include "Abi.hpp"

#include <string>

struct wavelift_error;

namespace wavelift::hip {

struct Failure {
    Status status;
};

/// One line or more on stderr.
void say(const std::string& text);

[[noreturn]] void fail(Status status);
[[noreturn]] void fail(Status status, const std::string& explanation);
/// Fails with NotSupported, and names `what` the first time.
[[noreturn]] void refuse(const std::string& what);

inline void require(bool holds, Status otherwise = Status::InvalidValue) {
    if (!holds) fail(otherwise);
}

/// Frees the error, if there is one, and fails with its message.
void check(wavelift_error* error, Status status, const char* preface = "");

/// What a pointer parameter points to, which must be something.
template <class T>
T& at(T* pointer) {
    require(pointer != nullptr);
    return *pointer;
}

/// Of the exception that is being handled.
Status currentStatus() noexcept;
void setLastError(Status status) noexcept;

template <class Body>
Status attempt(Body body) noexcept {
    try {
        body();
        return Status::Success;
    } catch (...) {
        return currentStatus();
    }
}

/// The body of every exported call. In HIP 5 and 6, unlike CUDA, success too becomes the thread's last error.
template <class Body>
Status call(Body body) noexcept {
    const Status status = attempt(body);
    setLastError(status);
    return status;
}

/// A call that has nothing to do but check its arguments.
inline Status accept(bool isValid, Status otherwise = Status::InvalidValue) noexcept {
    return call([&] { require(isValid, otherwise); });
}

/// A call that only gives a value.
template <class T>
Status answer(T* place, const std::type_identity_t<T>& value) noexcept {
    return call([&] { at(place) = value; });
}

} // namespace wavelift::hip
