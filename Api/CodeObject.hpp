// Code in guest memory, with the kernels and symbols that it holds.
#pragma once

#include "Api/SourceLines.hpp"
#include "RdnaAbi/RdnaKernel.hpp"

#include <string>

namespace wavelift {

struct CodeDigest;

struct ByteRange {
    u64 start = 0;
    u64 end = 0;
};

/// A zeroed block of guest memory that is read-only but for some ranges. It is unmapped when destroyed.
class GuestImage {
public:
    static constexpr u64 maxBytes = u64{1} << 30;

    GuestImage(AddressSpace& space, u64 size, std::vector<ByteRange> variables = {});
    /// A private copy of what the embedder keeps at `address`. Nothing is mapped.
    GuestImage(u64 address, u64 size);
    GuestImage(const GuestImage&) = delete;
    GuestImage& operator=(const GuestImage&) = delete;
    ~GuestImage() { unmap(); }

    u64 address() const { return base; }
    std::span<u8> bytes() const { return {memory->data(), memory->size()}; }

    /// Remembers what the writable ranges hold now, and puts that back.
    void saveVariables();
    void restoreVariables();

private:
    void unmap() noexcept;

    AddressSpace* space = nullptr;
    std::shared_ptr<HostBuffer> memory; // with the address space
    u64 base = 0;
    std::vector<u64> mapped;
    std::vector<ByteRange> writable;
    std::vector<std::vector<u8>> saved; // of each writable range, without the zeros at its end
};

struct KernelArgument {
    enum class Kind { Value, Buffer, Local, Other };

    Kind kind = Kind::Value;
    std::string name;     // may be empty
    std::string typeName; // may be empty
    u32 offset = 0;
    u32 size = 0;
    u32 alignment = 1; // of what a Local points to
};

struct KernelInfo {
    enum class Role { Ordinary, Constructor, Destructor };

    std::string name;
    u64 entryPc = 0;
    RdnaKernel abi;
    /// The explicit arguments. Absent without metadata.
    std::optional<std::vector<KernelArgument>> arguments;
    u32 maxGroupSize = maxWorkgroupSize;
    std::optional<Dim3> requiredGroupSize;
    /// The hidden arguments that only a runtime can supply, named as in "hidden_hostcall_buffer".
    std::vector<KernelArgument> runtimeArguments;
    Role role = Role::Ordinary;

    /// Where the explicit arguments end. Nothing without metadata.
    std::optional<u64> explicitBytes() const;
};

struct CodeSymbol {
    std::string name;
    u64 pc = 0;
    u64 size = 0; // 0 if unknown
    bool isKernel = false;
};

struct DataSymbol {
    std::string name;
    u64 offset = 0; // in the image
    u64 size = 0;
};

struct CodeObject {
    /// Nothing can be mapped from here up. Each undefined symbol has a stretch of it, so that using one faults.
    static constexpr u64 undefinedWindow = u64{3} << 48;
    static constexpr u64 undefinedStride = u64{1} << 32;

    RdnaTarget target;
    u32 version = 0; // of the HSA code object format; 0 for raw code
    std::unique_ptr<GuestImage> image;
    ByteRange text;                    // in the image; a pc counts from its start
    u32 appendedBytes = 0;             // at the end of `text`, which the input did not hold
    std::vector<CodeSymbol> functions; // by pc
    std::vector<KernelInfo> kernels;   // by pc
    std::vector<DataSymbol> variables;
    std::vector<std::string> undefinedSymbols;  // that the code refers to, by address
    std::shared_ptr<const DebugInfo> debugInfo; // null if there is none
    // What its kernels share. A module sets these.
    std::vector<u64> calleePcs;
    std::shared_ptr<CodeDigest> digest;

    std::span<const u8> code() const { return image->bytes().subspan(text.start, text.end - text.start); }
    u64 codeAddress() const { return image->address() + text.start; }
    /// The function that starts nearest at or before `pc`, or null.
    const CodeSymbol* functionAt(u64 pc) const;
    /// The undefined symbol that this guest address was made from, or null.
    const std::string* undefinedSymbolAt(u64 address) const;
    /// See DebugInfo::linesAt.
    std::vector<SourceLine> linesAt(u64 pc) const;
};

} // namespace wavelift
