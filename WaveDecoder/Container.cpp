#include "WaveDecoder/Container.hpp"

#include "Support/Error.hpp"

#include <algorithm>
#include <cstring>
#include <set>

namespace wavelift::wave {
namespace {

constexpr std::array<u8, 4> magic{'W', 'A', 'V', 'E'};
constexpr u16 knownVersion = 1;

struct Section {
    u32 offset = 0;
    u32 size = 0;
};

struct Header {
    std::array<u8, 4> magic{};
    u16 version = 0;
    u16 flags = 0;
    Section code, symbols, metadata;
};

/// The metadata section is a count, then one of these for each kernel.
struct StoredKernel {
    u32 nameOffset = 0; // in the file; 0 for none
    u32 registerCount = 0;
    u32 localBytes = 0;
    std::array<u32, 3> groupSize{};
    Section code;
};

static_assert(sizeof(Header) == 32 && sizeof(StoredKernel) == 32);

template <class T>
T readAt(std::span<const u8> bytes, size_t offset) {
    T value;
    std::memcpy(static_cast<void*>(&value), bytes.data() + offset, sizeof value);
    return value;
}

template <class T>
void append(std::vector<u8>& bytes, const T& value) {
    const auto* first = reinterpret_cast<const u8*>(&value);
    bytes.insert(bytes.end(), first, first + sizeof value);
}

std::span<const u8> bytesOf(std::span<const u8> file, Section section, std::string_view name) {
    if (u64{section.offset} + section.size > file.size())
        fail(ErrorCode::BadInput, "the {} section ({} bytes at {:#x}) is not inside the file's {} bytes", name,
             section.size, section.offset, file.size());
    return file.subspan(section.offset, section.size);
}

Header readHeader(std::span<const u8> file) {
    if (!isContainer(file)) fail(ErrorCode::BadInput, "it is not a .wbin file, which starts with 'WAVE'");
    if (file.size() < sizeof(Header))
        fail(ErrorCode::BadInput, "the file ends after {} bytes, inside the .wbin header", file.size());
    auto header = readAt<Header>(file, 0);
    if (header.version != knownVersion)
        fail(ErrorCode::Unsupported, ".wbin version {} is not supported, only {}", header.version, knownVersion);
    if (header.flags != 0) fail(ErrorCode::Unsupported, "the .wbin header has unknown flags {:#x}", header.flags);
    // When WAVE's assembler strips names it puts the metadata after the code, but gives its offset as 0.
    if (header.metadata.offset == 0 && header.symbols.size == 0)
        header.metadata.offset = header.code.offset + header.code.size;
    return header;
}

std::string readName(std::span<const u8> file, u32 offset, u32 index) {
    if (offset == 0) return fmt::format("kernel_{}", index);
    const auto rest = file.subspan(std::min<size_t>(offset, file.size()));
    const auto end = std::ranges::find_if(rest, [](u8 byte) { return byte < ' '; });
    if (end == rest.end() || *end != 0 || end == rest.begin())
        fail(ErrorCode::BadInput, "there is no name for kernel {} at {:#x}", index, offset);
    return {rest.begin(), end};
}

std::vector<KernelRecord> readKernels(std::span<const u8> file, const Header& header) {
    const auto metadata = bytesOf(file, header.metadata, "metadata");
    const u32 count = metadata.size() < sizeof(u32) ? 0 : readAt<u32>(metadata, 0);
    if (count == 0 && header.code.size == 0) fail(ErrorCode::BadInput, "the file has no kernels");
    if (count == 0) return {{.name = readName(file, 0, 0), .codeSize = header.code.size}};
    if (count > (metadata.size() - sizeof(u32)) / sizeof(StoredKernel))
        fail(ErrorCode::BadInput, "{} kernels do not fit in {} bytes of metadata", count, metadata.size());

    std::vector<KernelRecord> kernels;
    std::set<std::string> names;
    u64 nameBytes = 0, codeBytes = 0; // bounding these bounds the work
    for (u32 index = 0; index < count; ++index) {
        const auto stored = readAt<StoredKernel>(metadata, sizeof(u32) + index * sizeof(StoredKernel));
        const std::string name = readName(file, header.symbols.size == 0 ? 0 : stored.nameOffset, index);
        if (!names.insert(name).second) fail(ErrorCode::BadInput, "two kernels are named '{}'", name);
        if (u64{stored.code.offset} + stored.code.size > header.code.size)
            fail(ErrorCode::BadInput, "kernel '{}' ({} bytes at {:#x}) is not inside the code section's {} bytes", name,
                 stored.code.size, stored.code.offset, header.code.size);
        nameBytes += name.size();
        codeBytes += stored.code.size;
        if (nameBytes > file.size()) fail(ErrorCode::BadInput, "the kernels' names overlap");
        if (codeBytes > header.code.size) fail(ErrorCode::BadInput, "the kernels' code overlaps");
        kernels.push_back(
            {name, stored.registerCount, stored.localBytes, stored.groupSize, stored.code.offset, stored.code.size});
    }
    return kernels;
}

} // namespace

bool isContainer(std::span<const u8> file) {
    return file.size() >= magic.size() && std::ranges::equal(file.first(magic.size()), magic);
}

Container readContainer(std::span<const u8> file) {
    const Header header = readHeader(file);
    const auto code = bytesOf(file, header.code, "code");
    bytesOf(file, header.symbols, "symbol");
    return {{code.begin(), code.end()}, readKernels(file, header)};
}

std::vector<u8> writeContainer(const Container& container) {
    const auto sizeOf = [](const std::vector<u8>& bytes) { return static_cast<u32>(bytes.size()); };
    const u32 symbolsOffset = sizeof(Header) + sizeOf(container.code);
    std::vector<u8> symbols, metadata, file;
    append<u32>(metadata, container.kernels.size());
    for (const KernelRecord& kernel : container.kernels) {
        append(metadata, StoredKernel{kernel.name.empty() ? 0 : symbolsOffset + sizeOf(symbols),
                                      kernel.registerCount,
                                      kernel.localBytes,
                                      kernel.groupSize,
                                      {kernel.codeOffset, kernel.codeSize}});
        symbols.insert(symbols.end(), kernel.name.begin(), kernel.name.end());
        symbols.push_back(0);
    }
    append(file, Header{.magic = magic,
                        .version = knownVersion,
                        .code = {sizeof(Header), sizeOf(container.code)},
                        .symbols = {symbolsOffset, sizeOf(symbols)},
                        .metadata = {symbolsOffset + sizeOf(symbols), sizeOf(metadata)}});
    file.insert(file.end(), container.code.begin(), container.code.end());
    file.insert(file.end(), symbols.begin(), symbols.end());
    file.insert(file.end(), metadata.begin(), metadata.end());
    return file;
}

} // namespace wavelift::wave
