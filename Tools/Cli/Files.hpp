// Whole files in and out.
#pragma once

#include <string>
#include <vector>

namespace wavelift::cli {

/// Letter case is ignored.
bool hasExtension(std::string_view path, std::string_view extension);

std::string readFile(const std::string& path);

/// Fails early if these clearly cannot be written, or if two are the same file.
void checkOutputs(const std::vector<std::string>& paths);

struct OutputFile {
    std::string path;
    std::vector<std::string_view> pieces;
};

/// Writes each beside its destination, and only then renames them all. So a failure leaves existing files whole.
void writeFiles(const std::vector<OutputFile>& files);

} // namespace wavelift::cli
