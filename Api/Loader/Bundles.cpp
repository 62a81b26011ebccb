// Finds the code objects for one target in offload bundles, and bundles in host programs and libraries.
#include "Api/Loader/Elf.hpp"
#include "Api/Loader/Loader.hpp"
#include "Runtime/HostMemory.hpp"

#include <llvm/Object/OffloadBundle.h>

#include <cstring>
#include <set>

namespace wavelift {
namespace {

using llvm::StringRef;
using llvm::object::CompressedOffloadBundle;
using Visit = std::function<void(std::span<const u8>)>;

constexpr llvm::StringLiteral plainMagic = "__CLANG_OFFLOAD_BUNDLE__", compressedMagic = "CCOB";
constexpr u64 maxUnpackedBytes = u64{4} << 30;

bool isBundle(StringRef bytes) { return bytes.starts_with(plainMagic) || bytes.starts_with(compressedMagic); }

struct Entry {
    std::string processor; // "gfx1030"
    StringRef bytes;
};

/// The first bundle of some bytes, which must outlive it.
class Bundle {
public:
    explicit Bundle(StringRef bytes) {
        if (bytes.starts_with(compressedMagic)) {
            unpack(bytes);
            readEntries(unpacked->getBuffer());
        } else {
            size = readEntries(bytes);
        }
    }

    /// The exact target before a generic one.
    const Entry* entryFor(const RdnaTarget& chip) const {
        const Entry* best = nullptr;
        for (const Entry& entry : entries) {
            const auto built = findTarget(entry.processor);
            if (built == chip) return &entry;
            if (built && runsOn(*built, chip)) best = &entry;
        }
        return best;
    }

    std::vector<Entry> entries;
    u64 size = 0; // in the file

private:
    void unpack(StringRef bytes) {
        const auto header = orDamaged(CompressedOffloadBundle::CompressedBundleHeader::tryParse(bytes), "bundle");
        size = header.FileSize.value_or(bytes.size());
        constexpr u64 longestHeader = 32;
        if (size > bytes.size() || size < longestHeader) fail(ErrorCode::BadInput, "the bundle is truncated");
        if (header.UncompressedFileSize > maxUnpackedBytes)
            fail(ErrorCode::OverLimit, "a bundle that unpacks to {} bytes is over the limit of {}",
                 header.UncompressedFileSize, maxUnpackedBytes);
        constexpr u64 bestRatio = 1 << 15; // of zstd: 128 KiB of one byte in 4
        if (header.UncompressedFileSize / bestRatio > size)
            fail(ErrorCode::BadInput, "the bundle is damaged: {} bytes cannot unpack to {}", size,
                 header.UncompressedFileSize);
        // LLVM makes two copies, and aborts if it has no room.
        if (const u64 needed = 2 * u64{header.UncompressedFileSize}; !hasRoomFor(needed))
            fail(ErrorCode::OverLimit, "the host has no room for {} bytes", needed);
        const auto packed = llvm::MemoryBuffer::getMemBuffer(bytes.take_front(size), "", false);
        unpacked = orDamaged(CompressedOffloadBundle::decompress(*packed), "bundle");
    }

    u64 readEntries(StringRef bytes) {
        if (!bytes.starts_with(plainMagic)) fail(ErrorCode::BadInput, "the compressed bundle holds something else");
        llvm::object::OffloadBundleFatBin bundle({bytes, ""}, "");
        if (llvm::Error error = bundle.readEntries(bytes, 0)) {
            llvm::consumeError(std::move(error));
            fail(ErrorCode::BadInput, "the bundle's table of contents is truncated or damaged");
        }
        u64 end = plainMagic.size();
        for (const auto& entry : bundle.getEntries()) {
            if (entry.Offset > bytes.size() || entry.Size > bytes.size() - entry.Offset)
                fail(ErrorCode::BadInput, "the bundle is truncated inside its entry '{}'", entry.ID);
            end = std::max(end, entry.Offset + entry.Size);
            // As in "hipv4-amdgcn-amd-amdhsa--gfx1030:xnack-".
            const StringRef processor = StringRef(entry.ID).substr(entry.ID.find("gfx")).split(':').first;
            if (!processor.empty() && entry.Size != 0)
                entries.push_back({processor.str(), bytes.substr(entry.Offset, entry.Size)});
        }
        return end;
    }

    std::unique_ptr<llvm::MemoryBuffer> unpacked;
};

// A linker puts one bundle after another, with padding between them.
void forEachBundle(StringRef bytes, llvm::function_ref<void(const Bundle&)> visit) {
    while (isBundle(bytes)) {
        const Bundle bundle(bytes);
        visit(bundle);
        bytes = bytes.drop_front(bundle.size).ltrim('\0');
    }
}

/// Fails if there is none.
std::set<std::string> supportedProcessors(StringRef bundles) {
    std::set<std::string> supported, all;
    forEachBundle(bundles, [&](const Bundle& bundle) {
        for (const Entry& entry : bundle.entries) {
            all.insert(entry.processor);
            if (findTarget(entry.processor)) supported.insert(entry.processor);
        }
    });
    if (all.empty()) fail(ErrorCode::BadInput, "it holds no code for an AMD GPU");
    if (supported.empty())
        fail(ErrorCode::Unsupported, "it holds no code for a supported target, only for {}", llvm::join(all, ", "));
    return supported;
}

RdnaTarget onlyTarget(StringRef bundles) {
    const std::set<std::string> supported = supportedProcessors(bundles);
    if (supported.size() > 1)
        fail(ErrorCode::BadInput, "it holds code for several targets; name one of {}", llvm::join(supported, ", "));
    return targetNamed(*supported.begin());
}

void visitBundles(StringRef bundles, const std::optional<RdnaTarget>& target, const Visit& visit) {
    const RdnaTarget chip = target ? *target : onlyTarget(bundles);
    std::set<std::string> others;
    bool found = false;
    forEachBundle(bundles, [&](const Bundle& bundle) {
        for (const Entry& entry : bundle.entries) others.insert(entry.processor);
        if (const Entry* entry = bundle.entryFor(chip)) {
            found = true;
            visit({entry->bytes.bytes_begin(), entry->bytes.size()});
        }
    });
    if (!found) fail(ErrorCode::BadInput, "it holds no code for {}; it has: {}", chip.name, llvm::join(others, ", "));
}

void withBundles(std::span<const u8> file, llvm::function_ref<void(StringRef)> onBundles,
                 llvm::function_ref<void()> onCodeObject) {
    const StringRef bytes(reinterpret_cast<const char*>(file.data()), file.size());
    if (bytes.empty()) fail(ErrorCode::BadInput, "it is empty");
    if (isBundle(bytes)) return onBundles(bytes);
    if (!bytes.starts_with(llvm::ELF::ElfMagic))
        fail(ErrorCode::BadInput, "it is not an ELF code object, an offload bundle or a program that holds one");

    const ElfReader elf(file);
    if (elf->getHeader().e_machine == llvm::ELF::EM_AMDGPU) return onCodeObject();
    for (const auto& section : orDamaged(elf->sections()))
        if (orDamaged(elf->getSectionName(section)) == ".hip_fatbin")
            return onBundles(llvm::toStringRef(orDamaged(elf->getSectionContents(section))));
    fail(ErrorCode::BadInput, "it is an ELF file for {}, and holds no code for an AMD GPU",
         llvm::ELF::convertEMachineToArchName(elf->getHeader().e_machine).str());
}

} // namespace

bool runsOn(const RdnaTarget& built, const RdnaTarget& chip) {
    return built == chip || (built.name.ends_with("-generic") && built.generation == chip.generation);
}

void forEachCodeObject(std::span<const u8> file, const std::optional<RdnaTarget>& target, const Visit& visit) {
    withBundles(file, [&](StringRef bundles) { visitBundles(bundles, target, visit); }, [&] { visit(file); });
}

std::vector<RdnaTarget> targetsIn(std::span<const u8> file) {
    std::vector<RdnaTarget> targets;
    const auto addBundled = [&](StringRef bundles) {
        for (const std::string& name : supportedProcessors(bundles)) targets.push_back(targetNamed(name));
    };
    withBundles(file, addBundled, [&] { targets.push_back(targetOfCodeObject(file)); });
    return targets;
}

u64 measureFile(const u8* file) {
    // Each reader stops at the end of the headers, so it can be told that there is more.
    const StringRef bytes(reinterpret_cast<const char*>(file), maxUnpackedBytes);
    const StringRef magic = bytes.take_front(compressedMagic.size());
    if (magic == compressedMagic) {
        const auto header = orDamaged(CompressedOffloadBundle::CompressedBundleHeader::tryParse(bytes), "bundle");
        if (!header.FileSize) fail(ErrorCode::Unsupported, "a compressed bundle of version 1 does not give its size");
        return *header.FileSize;
    }
    if (plainMagic.starts_with(magic) && isBundle(bytes)) return Bundle(bytes).size;
    if (magic != llvm::ELF::ElfMagic) fail(ErrorCode::BadInput, "it is not an ELF code object or an offload bundle");

    Elf::Elf_Ehdr header;
    std::memcpy(&header, file, sizeof header);
    if (header.getFileClass() != llvm::ELF::ELFCLASS64) return sizeof header;
    u64 end = header.e_shoff + u64{header.e_shnum} * sizeof(Elf::Elf_Shdr);
    for (u64 index = 0; index < header.e_shnum; ++index) {
        Elf::Elf_Shdr section;
        std::memcpy(&section, file + header.e_shoff + index * sizeof section, sizeof section);
        if (section.sh_type != llvm::ELF::SHT_NOBITS) end = std::max<u64>(end, section.sh_offset + section.sh_size);
    }
    return end;
}

} // namespace wavelift
