// The C API: errors and faults as values.
#include "Api/CApi.hpp"

#include <cstring>

using namespace wavelift;

namespace {

// The C enums have the order of the C++ ones.
static_assert(WAVELIFT_FAULT_BAD_DESCRIPTOR == static_cast<int>(FaultKind::BadDescriptor));
static_assert(WAVELIFT_ERROR_INTERNAL == static_cast<int>(ErrorCode::Internal) + WAVELIFT_ERROR_BAD_INPUT);

constexpr wavelift_error outOfMemory{WAVELIFT_ERROR_OVER_LIMIT, "the host is out of memory", {}};

} // namespace

// One allocation holds the error and its message.
wavelift_error* wavelift::makeError(wavelift_error_code code, const char* message,
                                    const wavelift_fault& fault) noexcept {
    const size_t size = std::strlen(message) + 1;
    auto* error = static_cast<wavelift_error*>(std::malloc(sizeof(wavelift_error) + size));
    if (!error) return const_cast<wavelift_error*>(&outOfMemory);
    *error = {code, static_cast<char*>(std::memcpy(error + 1, message, size)), fault};
    return error;
}

wavelift_error* wavelift::currentError() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        const int code = static_cast<int>(error.code()) + WAVELIFT_ERROR_BAD_INPUT;
        return makeError(static_cast<wavelift_error_code>(code), error.what());
    } catch (const EngineMismatch& mismatch) {
        return makeError(WAVELIFT_ERROR_MISMATCH, mismatch.what());
    } catch (const std::bad_alloc&) {
        return const_cast<wavelift_error*>(&outOfMemory);
    } catch (const std::exception& error) {
        return makeError(WAVELIFT_ERROR_INTERNAL, error.what());
    }
}

wavelift_error* wavelift::faultError(const GuestKernel& kernel, const std::optional<Fault>& fault,
                                     const RdnaLaunch* launch) {
    if (!fault) return nullptr;
    const auto [x, y, z] = fault->workgroup;
    const auto kind = static_cast<wavelift_fault_kind>(fault->kind);
    return makeError(WAVELIFT_ERROR_FAULT, kernel.explain(*fault, launch).c_str(),
                     {kind, {x, y, z}, fault->wave, fault->lane, fault->pc, fault->address, fault->size});
}

void wavelift_error_free(wavelift_error* error) {
    if (error != &outOfMemory) std::free(error);
}
