// Writing whole files, so that a failure leaves existing ones as they were.
#pragma once

#include <string>
#include <vector>

namespace wavelift {

/// Fails early if these clearly cannot be written, or if two are the same file.
void checkOutputs(const std::vector<std::string>& paths);

struct OutputFile {
    std::string path;
    std::vector<std::string_view> pieces;
};

/// Writes each beside its destination, and only then renames them all.
void writeFiles(const std::vector<OutputFile>& files);

} // namespace wavelift
