#include "Fuzz/Remarks.hpp"

#include "Fuzz/Isolation.hpp"

#include <fmt/core.h>

#include <sstream>

namespace wavelift::fuzz {
namespace {

Isolated runBriefly(const std::function<std::string()>& work) {
    return runIsolated([&] {
        limitProcessorTime(10);
        return work();
    });
}

} // namespace

bool hasReference(const std::function<bool()>& interprets) {
    return !runBriefly([&] { return interprets() ? "ends" : ""; }).output.empty();
}

// The mark keeps a line from being read as a field.
std::string asComments(std::string_view heading, const std::function<std::string()>& work) {
    const Isolated result = runBriefly(work);
    std::string comments = fmt::format("; {}\n", heading);
    std::istringstream lines(result.abnormalEnd.empty() ? result.output : "no result: " + result.abnormalEnd);
    for (std::string line; std::getline(lines, line);) comments += "; > " + line + "\n";
    return comments;
}

} // namespace wavelift::fuzz
