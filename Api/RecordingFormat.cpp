// Files that are stored must open in every later release: change the layout only together with the version.
#include "Api/RecordingFormat.hpp"

#include "Api/WaveKernel.hpp"
#include "Support/Error.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CRC.h>

#include <algorithm>
#include <cstring>

namespace wavelift {
namespace {

using Contents = Recording::Contents;

constexpr std::string_view magic = "\x89WLREC\r\n";

// Files hold these enums as numbers, so new values go at the end.
static_assert(std::endian::native == std::endian::little);
static_assert(static_cast<int>(RdnaUserValue::PrivateSegmentSize) == 6);
static_assert(static_cast<int>(RdnaHiddenArgument::Kind::QueuePointer) == 7);
static_assert(static_cast<int>(KernelArgument::Kind::Other) == 3);

void require(bool holds, std::string_view problem) {
    if (!holds) fail(ErrorCode::BadInput, "the recording is damaged: {}", problem);
}

class Writer {
public:
    template <std::unsigned_integral T>
    void operator()(T number) {
        pending.append(reinterpret_cast<const char*>(&number), sizeof number);
    }
    void operator()(std::span<const u8> bytes) {
        (*this)(u64{bytes.size()});
        flush();
        encoded.pieces.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }
    void operator()(const std::vector<u8>& bytes) { (*this)(llvm::toStringRef(bytes)); }
    void operator()(std::string_view text) {
        (*this)(u64{text.size()});
        pending += text;
    }
    template <class Enum>
    void choice(Enum value, Enum /*last*/) {
        (*this)(static_cast<u8>(value));
    }
    template <class T, class Visit>
    void list(std::vector<T>& items, Visit visit) {
        (*this)(u64{items.size()});
        for (T& item : items) visit(item);
    }
    template <class T, class Visit>
    void optional(std::optional<T>& item, Visit visit) {
        (*this)(item.has_value());
        if (item) visit(*item);
    }

    EncodedRecording finish() {
        flush();
        u32 checksum = 0;
        for (const std::string_view piece : encoded.pieces)
            if (!piece.empty()) checksum = llvm::crc32(checksum, llvm::arrayRefFromStringRef(piece));
        (*this)(checksum);
        flush();
        return std::move(encoded);
    }

private:
    void flush() { encoded.pieces.emplace_back(encoded.fields.emplace_back(std::exchange(pending, {}))); }

    EncodedRecording encoded;
    std::string pending{magic};
};

class Reader {
public:
    explicit Reader(std::span<const u8> bytes) : rest(bytes) {}

    template <std::unsigned_integral T>
    void operator()(T& number) {
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
    }
    void operator()(bool& flag) { choice(flag, true); }
    void operator()(std::span<const u8>& bytes) { bytes = take(next<u64>()); }
    void operator()(std::string& text) { copyBytes(text); }
    void operator()(std::vector<u8>& bytes) { copyBytes(bytes); }
    template <class Enum>
    void choice(Enum& value, Enum last) {
        const u8 number = next<u8>();
        require(number <= static_cast<u8>(last), "a flag or kind is out of range");
        value = static_cast<Enum>(number);
    }
    template <class T, class Visit>
    void list(std::vector<T>& items, Visit visit) {
        for (u64 left = next<u64>(); left != 0; --left) visit(items.emplace_back());
    }
    template <class T, class Visit>
    void optional(std::optional<T>& item, Visit visit) {
        if (next<bool>()) visit(item.emplace());
    }

    template <class T>
    T next() {
        T value{};
        (*this)(value);
        return value;
    }
    bool isAtEnd() const { return rest.empty(); }

private:
    void copyBytes(auto& copy) {
        const auto bytes = next<std::span<const u8>>();
        copy.assign(bytes.begin(), bytes.end());
    }

    std::span<const u8> take(u64 count) {
        require(count <= rest.size(), "it ends too early");
        return std::exchange(rest, rest.subspan(count)).first(count);
    }

    std::span<const u8> rest;
};

void transferRdnaKernel(auto& file, Contents& contents, auto each, auto sizes) {
    KernelInfo& kernel = contents.kernel;
    RdnaKernel& abi = kernel.abi;
    abi.target = targetNamed(contents.target);
    each(contents.codeObjectVersion, contents.codeAddress, contents.code);
    file.list(contents.functions,
              [&](CodeSymbol& symbol) { each(symbol.name, symbol.pc, symbol.size, symbol.isKernel); });

    each(kernel.name, kernel.entryPc, abi.waveSize, abi.rsrc1, abi.rsrc2, abi.ldsBytes, abi.scratchBytesPerLane,
         abi.hasDynamicStack, abi.argumentBytes, kernel.maxGroupSize);
    file.optional(kernel.requiredGroupSize, sizes);
    file.optional(abi.userValues, [&](std::vector<RdnaUserValue>& values) {
        file.list(values, [&](RdnaUserValue& value) { file.choice(value, RdnaUserValue::PrivateSegmentSize); });
    });
    file.list(abi.hiddenArguments, [&](RdnaHiddenArgument& hidden) {
        file.choice(hidden.kind, RdnaHiddenArgument::Kind::QueuePointer);
        each(hidden.axis, hidden.offset, hidden.size);
    });
    file.optional(kernel.arguments, [&](std::vector<KernelArgument>& arguments) {
        file.list(arguments, [&](KernelArgument& argument) {
            file.choice(argument.kind, KernelArgument::Kind::Other);
            each(argument.name, argument.typeName, argument.offset, argument.size, argument.alignment);
        });
    });
}

/// The one statement of the layout, for a Writer or a Reader.
void transfer(auto& file, Contents& contents, u32 version) {
    const auto each = [&](auto&... fields) { (file(fields), ...); };
    const auto sizes = [&](Dim3& size) { each(size[0], size[1], size[2]); };
    RdnaKernel& abi = contents.kernel.abi;
    each(contents.target);
    if (findEncoding(contents.target))
        each(abi.waveSize, contents.code);
    else
        transferRdnaKernel(file, contents, each, sizes);

    RdnaLaunch& launch = contents.launch;
    sizes(launch.globalSize);
    sizes(launch.groupSize);
    each(launch.dimensions, launch.dynamicLdsBytes, launch.stackBytes, launch.arguments);
    file.list(contents.userSgprs, each);

    file.list(contents.memory, [&](Contents::Memory& memory) {
        each(memory.base, memory.size, memory.writable);
        file.list(memory.pieces, [&](Contents::Piece& piece) { each(piece.offset, piece.bytes); });
    });
    if (version < 2) return;

    each(abi.namedBarriers, launch.ldsBarrierWidth);
    sizes(abi.requiredClusterSize);
    sizes(launch.clusterSize);
    each(launch.isCooperative);
    file.list(contents.undefinedSymbols, each);
    auto& entries = contents.replies.entries;
    std::vector<std::pair<MessageLog::Key, MessageLog::Entry>> replies(entries.begin(), entries.end());
    file.list(replies, [&](auto& reply) {
        sizes(reply.first.first);
        each(reply.first.second, reply.second.stops);
        file.list(reply.second.writes, [&](MessageLog::Write& write) { each(write.address, write.bytes); });
    });
    entries.insert(replies.begin(), replies.end());
}

// What a loader would have made sure of.
void checkKernel(const Contents& contents) {
    const KernelInfo& kernel = contents.kernel;
    const RdnaKernel& abi = kernel.abi;
    require(abi.waveSize == 32 || abi.waveSize == 64, "its wave size is neither 32 nor 64");
    require(kernel.entryPc < contents.code.size() && kernel.entryPc % 4 == 0 && contents.codeAddress % 4 == 0,
            "the kernel's entry is misaligned or outside the code");
    const std::vector<CodeSymbol>& functions = contents.functions;
    require(!functions.empty() && functions.front().pc <= kernel.entryPc &&
                functions.back().pc <= contents.code.size() && std::ranges::is_sorted(functions, {}, &CodeSymbol::pc),
            "its functions are out of order or outside the code");
    require(!abi.userValues || abi.userValues->size() <= static_cast<size_t>(RdnaUserValue::Count),
            "it has too many user SGPRs");
    for (const RdnaHiddenArgument& hidden : abi.hiddenArguments)
        require(hidden.axis < 3 && hidden.size <= sizeof(u64) && u64{hidden.offset} + hidden.size <= abi.argumentBytes,
                "a hidden argument is out of range");
    if (!kernel.arguments) return;
    for (const KernelArgument& argument : *kernel.arguments)
        require(u64{argument.offset} + argument.size <= contents.launch.arguments.size() && argument.alignment != 0,
                "an argument is out of range");
}

void checkMemory(const Contents::Memory& memory) {
    if (memory.size > AddressSpace::maxAllocation)
        fail(ErrorCode::OverLimit, "a recorded region of {} bytes is over the limit of {}", memory.size,
             AddressSpace::maxAllocation);
    for (const auto& [offset, bytes] : memory.pieces)
        require(offset <= memory.size && bytes.size() <= memory.size - offset, "data lies outside its region");
}

} // namespace

bool Recording::isOne(std::span<const u8> file) {
    return llvm::toStringRef(llvm::ArrayRef(file.data(), file.size())).starts_with(magic);
}

EncodedRecording encodeRecording(Contents contents) {
    Writer writer;
    writer(Recording::version);
    transfer(writer, contents, Recording::version);
    return writer.finish();
}

std::unique_ptr<Contents> decodeRecording(std::span<const u8> file) {
    if (!Recording::isOne(file)) fail(ErrorCode::BadInput, "it is not a recording");
    const auto version = Reader(file.subspan(magic.size())).next<u32>();
    if (version > Recording::version)
        fail(ErrorCode::Unsupported, "the recording has format version {}, but this wavelift reads only up to {}",
             version, Recording::version);
    const auto checked = file.first(file.size() - sizeof(u32));
    require(Reader(file.last(sizeof(u32))).next<u32>() == llvm::crc32({checked.data(), checked.size()}),
            "it was cut short or changed, as its checksum shows");

    Reader reader(checked.subspan(magic.size()));
    require(reader.next<u32>() != 0, "its format version is 0");
    auto contents = std::make_unique<Contents>();
    transfer(reader, *contents, version);
    require(reader.isAtEnd(), "it goes on after its last part");
    contents->launch.userSgprs = contents->userSgprs;
    if (!contents->replies.entries.empty()) contents->launch.messages = &contents->replies;
    if (!findEncoding(contents->target)) checkKernel(*contents);
    for (const Contents::Memory& memory : contents->memory) checkMemory(memory);
    return contents;
}

} // namespace wavelift
