// One function for each kind of input that wavelift parses. Each takes any bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace wavelift {

/// docs/development.md lists the targets. It returns if the input is handled or properly refused, and throws if that
/// shows a bug.
void tryInput(std::string_view target, std::span<const std::uint8_t> input);

} // namespace wavelift
