// Whole files in and out.
#pragma once

#include "Support/OutputFiles.hpp"

namespace wavelift::cli {

constexpr std::string_view recordingExtension = ".wlrec";

/// Letter case is ignored.
bool hasExtension(std::string_view path, std::string_view extension);

std::string readFile(const std::string& path);

} // namespace wavelift::cli
