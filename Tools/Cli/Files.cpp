#include "Tools/Cli/Files.hpp"

#include "Tools/Cli/Client.hpp"

#include <llvm/Support/MemoryBuffer.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace wavelift::cli {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void cannotRead(const std::string& path, int error = errno) {
    refuse("cannot read {}: {}", path, std::strerror(error));
}

File open(const std::string& path) {
    File file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) cannotRead(path);
    return file;
}

std::string readStream(const std::string& path) {
    constexpr size_t maxStreamBytes = size_t{1} << 30, chunk = 1 << 16;
    const File file = open(path);
    std::string bytes;
    while (std::feof(file.get()) == 0) {
        const size_t had = bytes.size();
        if (had > maxStreamBytes) refuse("{} is a stream of over {} bytes; save it to a file", path, maxStreamBytes);
        bytes.resize(had + chunk);
        bytes.resize(had + std::fread(&bytes[had], 1, chunk, file.get()));
        if (std::ferror(file.get()) != 0) cannotRead(path);
    }
    return bytes;
}

} // namespace

bool hasExtension(std::string_view path, std::string_view extension) {
    return llvm::StringRef(path).ends_with_insensitive(extension);
}

InputFile::InputFile(std::string file) : path(std::move(file)) {
    constexpr u64 worthMapping = 1 << 20;
    std::error_code notRegular;
    if (const u64 size = fs::file_size(path, notRegular); notRegular || size < worthMapping) {
        streamed = readStream(path);
        return;
    }
    auto buffer = llvm::MemoryBuffer::getFile(path, false, false);
    if (!buffer) cannotRead(path, buffer.getError().value());
    mapped = std::move(*buffer);
}

InputFile::~InputFile() = default;

std::string_view InputFile::bytes() const { return mapped ? std::string_view(mapped->getBuffer()) : streamed; }

void InputFile::copyEndTo(std::span<char> memory) const {
    const size_t start = bytes().size() - memory.size();
    if (!mapped) {
        bytes().copy(memory.data(), memory.size(), start);
        return;
    }
    const File file = open(path);
    if (std::fseek(file.get(), static_cast<long>(start), SEEK_SET) != 0) cannotRead(path);
    if (std::fread(memory.data(), 1, memory.size(), file.get()) == memory.size()) return;
    if (std::ferror(file.get()) != 0) cannotRead(path);
    refuse("{} became shorter while it was in use", path);
}

} // namespace wavelift::cli
