// Formats what a kernel's printf has sent.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace wavelift::hip {

/// The words hold the format and then each argument. A number takes one, and a string as many as it needs with its
/// terminator. Output ends at a conversion that is not valid or has no argument.
std::string formatDevicePrintf(std::span<const uint64_t> words);

} // namespace wavelift::hip
