// What every assembler does to a file before it reads the text.
#pragma once

#include "Support/Error.hpp"

#include <string_view>

namespace wavelift {

/// Without a byte order mark. Fails for UTF-16, and for most binary files.
inline std::string_view plainText(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    if (text.find('\0') != std::string_view::npos)
        fail(ErrorCode::BadInput, "it holds NUL bytes, so it is not assembly in ASCII or UTF-8");
    return text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

} // namespace wavelift
