// What a saved case says besides its program and state.
#pragma once

#include <functional>
#include <string>

namespace wavelift::fuzz {

constexpr std::string_view uncheckedSource =
    "UNCHECKED, the interpreter's result; replace this with a manual or a derivation";
constexpr std::string_view noReference = "; The interpreter crashes or does not end.\n";

/// Whether `interprets` gives true in a child process, in time.
bool hasReference(const std::function<bool()>& interprets);

/// Runs the work in a child process, and gives its text, or how it ended, as comments.
std::string asComments(std::string_view heading, const std::function<std::string()>& work);

} // namespace wavelift::fuzz
