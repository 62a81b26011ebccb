// Whole files in and out.
#pragma once

#include "Support/Bits.hpp"
#include "Support/OutputFiles.hpp"

#include <memory>
#include <span>

namespace llvm {
class MemoryBuffer;
}

namespace wavelift::cli {

constexpr std::string_view recordingExtension = ".wlrec";

/// Letter case is ignored.
bool hasExtension(std::string_view path, std::string_view extension);

/// A large file is mapped, so that only the parts that are looked at cost anything.
class InputFile {
public:
    explicit InputFile(std::string path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    std::string_view bytes() const;
    /// Fills `memory` with the file's last bytes, without holding them twice.
    void copyEndTo(std::span<char> memory) const;

private:
    std::string path;
    std::unique_ptr<llvm::MemoryBuffer> mapped;
    std::string streamed;
};

} // namespace wavelift::cli
