// Matches a function that throws an Error with this code and this text in its message.
#pragma once

#include "Support/Error.hpp"

#include <gmock/gmock.h>

namespace wavelift {

inline auto fails(ErrorCode code, const std::string& text) {
    return testing::Throws<Error>(testing::AllOf(testing::Property(&Error::code, code),
                                                 testing::Property(&Error::what, testing::HasSubstr(text))));
}

} // namespace wavelift
