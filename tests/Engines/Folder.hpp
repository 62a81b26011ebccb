// A temporary folder with a cache somewhere in it.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <vector>

namespace wavelift {

struct Folder {
    Folder() {
        std::string name = std::filesystem::temp_directory_path() / "wavelift-XXXXXX";
        path = mkdtemp(name.data());
    }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::vector<std::filesystem::path> entries() const {
        std::vector<std::filesystem::path> files;
        for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(path))
            if (file.filename().string().starts_with("llvmcache-")) files.push_back(file);
        return files;
    }

    std::filesystem::path path;
};

} // namespace wavelift
