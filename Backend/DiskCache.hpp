// A folder of disposable entries, found by a digest of all that they depend on.
#pragma once

#include "Backend/Bytes.hpp"

#include <atomic>

namespace wavelift {

/// Any number of threads and processes may share a folder. Nothing here fails: an entry that cannot be written is
/// dropped, and one that is damaged, or that another user could have written, is not found.
class DiskCache {
public:
    /// An empty `folder` keeps nothing. It is made when the first entry is stored.
    DiskCache(std::string folder, u64 maxBytes) : folder(std::move(folder)), maxBytes(maxBytes) {}

    bool isOn() const { return !folder.empty(); }
    std::optional<std::string> load(const Digest& key) const;
    void store(const Digest& key, std::string_view entry);

private:
    std::string pathOf(const Digest& key) const;
    void prune(int descriptor, u64 addedBytes);

    const std::string folder;
    const u64 maxBytes;
    std::atomic<u64> bytesSincePruning = 0;
};

} // namespace wavelift
