// LLVM's ELF reader with our errors. Only the loader's sources include this.
#pragma once

#include "Support/Bits.hpp"
#include "Support/Error.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ELF.h>

#include <span>

namespace wavelift {

using Elf = llvm::object::ELF64LEFile;

template <class T>
T orDamaged(llvm::Expected<T> value, std::string_view what = "ELF file") {
    if (!value) fail(ErrorCode::BadInput, "the {} is truncated or damaged: {}", what, toString(value.takeError()));
    return std::move(*value);
}

/// The reader casts into the file, so it gets an aligned copy if it needs one.
class ElfReader {
public:
    explicit ElfReader(std::span<const u8> bytes) : file(orDamaged(Elf::create(llvm::toStringRef(aligned(bytes))))) {
        const auto& header = file.getHeader();
        if (!header.checkMagic()) fail(ErrorCode::BadInput, "the code object is not an ELF file");
        if (header.getFileClass() != llvm::ELF::ELFCLASS64 || header.getDataEncoding() != llvm::ELF::ELFDATA2LSB)
            fail(ErrorCode::Unsupported, "it is an ELF file, but not a 64-bit little-endian one");
    }

    const Elf* operator->() const { return &file; }

private:
    llvm::ArrayRef<u8> aligned(std::span<const u8> bytes) {
        if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(u64) == 0) return {bytes.data(), bytes.size()};
        copy.assign(bytes.begin(), bytes.end());
        return copy;
    }

    std::vector<u8> copy;
    Elf file;
};

} // namespace wavelift
