#include "Failure.hpp"

#include <wavelift.h>

#include <cstdio>
#include <mutex>
#include <set>
#include <utility>

namespace wavelift::hip {
namespace {

thread_local Status lastError = Status::Success;

struct Description {
    const char* name;
    const char* text;
};

Description describe(Status status) {
    switch (status) {
    case Status::Success: return {"hipSuccess", "no error"};
#define HIP_ERROR(name, number, text)                                                                                  \
    case Status::name: return {"hipError" #name, text};
#include "Errors.def"
    }
    return {};
}

Description describeAny(Status status) { return describe(describe(status).name ? status : Status::Unknown); }

} // namespace

void say(const std::string& text) { std::fprintf(stderr, "wavelift: %s\n", text.c_str()); }

void fail(Status status) { throw Failure{status}; }

void fail(Status status, const std::string& explanation) {
    say(explanation);
    fail(status);
}

void refuse(const std::string& what) {
    static std::mutex mutex;
    static auto& named = *new std::set<std::string>; // calls come during exit too
    const std::lock_guard lock(mutex);
    if (named.insert(what).second) say(what + " is not supported");
    fail(Status::NotSupported);
}

void check(wavelift_error* error, Status status, const char* preface) {
    if (error == nullptr) return;
    const std::string message = std::string(preface) + error->message;
    wavelift_error_free(error);
    fail(status, message);
}

void setLastError(Status status) noexcept { lastError = status; }

Status currentStatus() noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return failure.status;
    } catch (const std::bad_alloc&) {
        return Status::OutOfMemory;
    } catch (const std::exception& error) {
        say(error.what());
        return Status::Unknown;
    }
}

extern "C" {

Status hipGetLastError() { return std::exchange(lastError, Status::Success); }
Status hipExtGetLastError() { return hipGetLastError(); }
Status hipPeekAtLastError() { return lastError; }
const char* hipGetErrorName(Status status) { return describeAny(status).name; }
const char* hipGetErrorString(Status status) { return describeAny(status).text; }

Status hipDrvGetErrorName(Status status, const char** name) {
    return call([&] { require((at(name) = describe(status).name) != nullptr); });
}

Status hipDrvGetErrorString(Status status, const char** text) {
    return call([&] { require((at(text) = describe(status).text) != nullptr); });
}

} // extern "C"
} // namespace wavelift::hip
