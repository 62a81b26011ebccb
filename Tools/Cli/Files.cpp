#include "Tools/Cli/Files.hpp"

#include "Tools/Cli/Client.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace wavelift::cli {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void cannotRead(const std::string& path) { refuse("cannot read {}: {}", path, std::strerror(errno)); }

} // namespace

bool hasExtension(std::string_view path, std::string_view extension) {
    return llvm::StringRef(path).ends_with_insensitive(extension);
}

std::string readFile(const std::string& path) {
    constexpr size_t maxStreamBytes = size_t{1} << 30, chunk = 1 << 16;
    const File file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) cannotRead(path);
    std::error_code notRegular;
    const size_t expected = fs::file_size(path, notRegular);
    std::string bytes;
    for (size_t wanted = notRegular ? chunk : expected + 1; std::feof(file.get()) == 0; wanted = chunk) {
        const size_t had = bytes.size();
        if (had > maxStreamBytes) refuse("{} is a stream of over {} bytes; save it to a file", path, maxStreamBytes);
        bytes.resize(had + wanted);
        bytes.resize(had + std::fread(&bytes[had], 1, wanted, file.get()));
        if (std::ferror(file.get()) != 0) cannotRead(path);
    }
    return bytes;
}

} // namespace wavelift::cli
