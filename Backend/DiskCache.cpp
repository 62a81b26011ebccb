// A file is the key, the entry and a digest of both. LLVM's own cache and temporary files would replace the process's
// signal handlers, so only its pruning is used.
#include "Backend/DiskCache.hpp"

#include <fmt/core.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace wavelift {
namespace {

class File {
public:
    explicit File(int descriptor) : descriptor(descriptor) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() {
        if (descriptor >= 0) close(descriptor);
    }

    /// Nothing unless it is open, and only this user can have written it: entries are run as code.
    std::optional<u64> sizeIfPrivate() const {
        struct stat status{};
        if (fstat(descriptor, &status) != 0 || status.st_uid != geteuid() ||
            (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
            return std::nullopt;
        return status.st_size;
    }

    const int descriptor;
};

/// Writing past the process's limit would raise a signal.
bool mayWrite(u64 bytes) {
    rlimit limit{};
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur;
}

} // namespace

// Pruning touches only files with this prefix.
std::string DiskCache::pathOf(const Digest& key) const {
    return fmt::format("{}/llvmcache-{:016x}{:016x}", folder, key[0], key[1]);
}

std::optional<std::string> DiskCache::load(const Digest& key) const {
    if (!isOn()) return std::nullopt;
    const File file(open(pathOf(key).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    const u64 size = file.sizeIfPrivate().value_or(0);
    if (size < 2 * sizeof(Digest) || size > maxBytes) return std::nullopt;
    std::string bytes(size, '\0');
    if (read(file.descriptor, bytes.data(), size) != static_cast<ssize_t>(size)) return std::nullopt;

    const std::string_view checked = std::string_view(bytes).substr(0, size - sizeof(Digest));
    Digest storedKey{};
    Digest checksum{};
    ByteReader{checked}(storedKey);
    ByteReader{std::string_view(bytes).substr(checked.size())}(checksum);
    if (storedKey != key || checksum != digestOf(checked)) return std::nullopt;
    return std::string(checked.substr(sizeof(Digest)));
}

void DiskCache::store(const Digest& key, std::string_view entry) {
    if (!isOn()) return;
    ByteWriter writer;
    writer(key);
    writer.bytes += entry;
    writer(digestOf(writer.bytes));
    const std::string& bytes = writer.bytes;
    if (bytes.size() > maxBytes || !mayWrite(bytes.size())) return;

    if (llvm::sys::fs::create_directories(folder, true, llvm::sys::fs::owner_all)) return;
    const File directory(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!directory.sizeIfPrivate()) return;
    const std::string path = pathOf(key);
    std::string temporary = path + ".XXXXXX";
    const File file(mkostemp(temporary.data(), O_CLOEXEC));
    if (file.descriptor < 0) return;
    if (write(file.descriptor, bytes.data(), bytes.size()) != std::ssize(bytes) ||
        rename(temporary.c_str(), path.c_str()) != 0)
        unlink(temporary.c_str());
    prune(directory.descriptor, bytes.size());
}

void DiskCache::prune(int descriptor, u64 addedBytes) {
    constexpr std::chrono::seconds usualInterval(60);
    constexpr u64 slackShare = 16;
    const bool isDue = (bytesSincePruning += addedBytes) > maxBytes / slackShare;
    if (isDue) bytesSincePruning = 0;
    llvm::CachePruningPolicy policy;
    policy.Interval = isDue ? std::chrono::seconds(0) : usualInterval;
    policy.Expiration = std::chrono::days(30);
    policy.MaxSizeBytes = maxBytes;
    // By descriptor, since LLVM ends the process if the folder is removed while it works.
    llvm::pruneCache(fmt::format("/proc/self/fd/{}", descriptor), policy);
}

} // namespace wavelift
