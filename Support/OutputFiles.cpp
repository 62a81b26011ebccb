#include "Support/OutputFiles.hpp"

#include "Support/Error.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <list>
#include <set>

namespace wavelift {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void cannotWrite(const std::string& path, int error = errno) {
    fail(ErrorCode::BadInput, "cannot write {}: {}", path, std::strerror(error));
}

/// A device or pipe, which is written in place.
bool isStream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

/// Through symbolic links, so that a rename replaces their target.
fs::path destinationOf(const std::string& path) {
    std::error_code error;
    fs::path destination = fs::weakly_canonical(fs::absolute(path, error), error);
    if (error) cannotWrite(path, error.value());
    return destination;
}

void writePieces(const fs::path& path, const char* mode, const OutputFile& output) {
    File file(std::fopen(path.c_str(), mode), std::fclose);
    if (!file) cannotWrite(output.path);
    for (const std::string_view piece : output.pieces)
        if (std::fwrite(piece.data(), 1, piece.size(), file.get()) != piece.size()) cannotWrite(output.path);
    if (std::fclose(file.release()) != 0) cannotWrite(output.path);
}

class PendingFile {
public:
    PendingFile(const OutputFile& output, size_t number)
        : output(output), destination(destinationOf(output.path)),
          temporary(destination.parent_path() / fmt::format(".wavelift-{}-{}.tmp", gettid(), number)) {}
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile() { std::remove(temporary.c_str()); }

    void write() const {
        writePieces(temporary, "wbx", output);
        std::error_code absent;
        if (const auto old = fs::status(destination, absent); !absent) fs::permissions(temporary, old.permissions());
    }

    void commit() const {
        if (std::rename(temporary.c_str(), destination.c_str()) != 0) cannotWrite(output.path);
    }

private:
    const OutputFile& output;
    fs::path destination;
    fs::path temporary;
};

} // namespace

void checkOutputs(const std::vector<std::string>& paths) {
    std::set<fs::path> seen;
    for (const std::string& path : paths) {
        if (isStream(path)) continue;
        const fs::path destination = destinationOf(path);
        if (fs::is_directory(destination) || !destination.has_filename()) cannotWrite(path, EISDIR);
        if (access((destination.parent_path() / "").c_str(), W_OK) != 0) cannotWrite(path);
        if (fs::exists(destination) && access(destination.c_str(), W_OK) != 0) cannotWrite(path);
        if (!seen.insert(destination).second) fail(ErrorCode::BadInput, "{} is named as an output twice", path);
    }
}

void writeFiles(const std::vector<OutputFile>& files) {
    std::list<PendingFile> pending;
    for (const OutputFile& file : files)
        if (!isStream(file.path)) pending.emplace_back(file, pending.size()).write();
    for (const OutputFile& file : files)
        if (isStream(file.path)) writePieces(file.path, "wb", file);
    for (const PendingFile& file : pending) file.commit();
}

} // namespace wavelift
