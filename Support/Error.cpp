#include "Support/Error.hpp"

namespace wavelift {

Error::Error(ErrorCode code, const std::string& message) : std::runtime_error(message), errorCode(code) {}

void throwError(ErrorCode code, fmt::string_view format, fmt::format_args args) {
    throw Error(code, fmt::vformat(format, args));
}

} // namespace wavelift
