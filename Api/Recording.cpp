#include "Api/RecordingFormat.hpp"
#include "Api/WaveKernel.hpp"
#include "Support/Error.hpp"
#include "Support/OutputFiles.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <cstring>

namespace wavelift {
namespace {

using Contents = Recording::Contents;

/// Visits the offset and size of each page that is not all zero.
template <class Visit>
void forEachUsedPage(const Region& region, Visit visit) {
    static constexpr std::array<u8, 4096> zeros{};
    for (u64 offset = 0; offset < region.size; offset += zeros.size()) {
        const u64 size = std::min<u64>(zeros.size(), region.size - offset);
        if (std::memcmp(region.host + offset, zeros.data(), size) != 0) visit(offset, size);
    }
}

std::vector<Contents::Piece> piecesOf(const Region& region) {
    std::vector<Contents::Piece> pieces;
    forEachUsedPage(region, [&](u64 offset, u64 size) {
        if (pieces.empty() || pieces.back().offset + pieces.back().bytes.size() != offset) pieces.push_back({offset});
        pieces.back().bytes = {region.host + pieces.back().offset, region.host + offset + size};
    });
    return pieces;
}

void write(const std::string& path, Contents contents) {
    const EncodedRecording encoded = encodeRecording(std::move(contents));
    writeFiles({{path, encoded.pieces}});
}

Contents contentsOf(const Kernel& kernel) {
    const CodeObject& object = kernel.object;
    return {.target = std::string(object.target.name),
            .kernel = kernel.info,
            .codeObjectVersion = object.version,
            .codeAddress = object.codeAddress(),
            .code = object.code(),
            .functions = object.functions,
            .undefinedSymbols = object.undefinedSymbols};
}

/// They point into `file`.
Contents contentsOf(const wave::Program& program, std::vector<u8>& file) {
    std::vector<u8> code(program.entryPc()); // calls count from the start of the section
    code.insert(code.end(), program.code.begin(), program.code.end());
    file = wave::writeContainer({std::move(code), {program.declared}});
    return {.target = std::string(wave::targetName(program.encoding)),
            .kernel = {.abi = {.waveSize = program.laneCount}},
            .code = file};
}

} // namespace

void saveRecording(const GuestKernel& kernel, const RdnaLaunch& launch, const std::string& path,
                   const AddressSpace* memory) {
    if (launch.stage) fail(ErrorCode::Unsupported, "a recording cannot hold the inputs of a graphics stage");
    kernel.check(launch);
    std::vector<u8> waveFile;
    const auto* waveKernel = dynamic_cast<const WaveKernel*>(&kernel);
    Contents contents =
        waveKernel ? contentsOf(waveKernel->program(), waveFile) : contentsOf(dynamic_cast<const Kernel&>(kernel));
    contents.launch = launch;
    contents.userSgprs.assign(launch.userSgprs.begin(), launch.userSgprs.end());
    if (const auto* log = dynamic_cast<const MessageLog*>(launch.messages)) contents.replies.entries = log->entries;
    const AddressSpace& space = memory ? *memory : kernel.context.space;
    const auto held = space.hold();
    for (const Region& region : space.regions()) {
        if (region.size > AddressSpace::maxAllocation)
            fail(ErrorCode::OverLimit, "the mapping of {} bytes at {:#x} is over a recording's limit of {}",
                 region.size, region.base, AddressSpace::maxAllocation);
        if (region.size != 0) contents.memory.push_back({region.base, region.size, region.writable, piecesOf(region)});
    }
    write(path, std::move(contents));
}

void addReplies(const std::string& path, const MessageLog& log, const AddressSpace& space) {
    const auto file = llvm::MemoryBuffer::getFile(path, false, false);
    if (!file) fail(ErrorCode::BadInput, "cannot read '{}': {}", path, file.getError().message());
    const auto contents = decodeRecording(llvm::arrayRefFromStringRef((*file)->getBuffer()));
    contents->replies.entries = log.entries;
    std::vector<Contents::Memory>& memory = contents->memory;
    const size_t recorded = memory.size(); // these are in ascending order
    const auto endOf = [](const Contents::Memory& each) { return each.base + each.size; };
    const auto held = space.hold();
    for (const Region& region : space.regions()) {
        const std::span earlier(memory.data(), recorded);
        const auto next = std::ranges::upper_bound(earlier, region.base, {}, endOf);
        if (region.size != 0 && (next == earlier.end() || next->base >= region.base + region.size))
            memory.push_back({region.base, region.size, region.writable});
    }
    write(path, std::move(*contents));
}

class Recording::Mapping {
public:
    // Host atomics need the alignment that the guest sees.
    Mapping(AddressSpace& space, const Contents::Memory& recorded)
        : space(space), recorded(recorded), buffer(std::make_shared<HostBuffer>(recorded.size + HostBuffer::alignment)),
          host(buffer->data() + recorded.base % HostBuffer::alignment) {
        fill();
        space.map({recorded.base, recorded.size, host, recorded.writable}, buffer);
    }
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping() {
        try {
            space.unmap(recorded.base);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the embedder has unmapped it already
        }
    }

    void restore() const {
        if (!recorded.writable) return;
        u64 gap = 0;
        for (const auto& [offset, bytes] : recorded.pieces) {
            clear(gap, offset);
            gap = std::max(gap, offset + bytes.size());
        }
        clear(gap, recorded.size);
        fill();
    }

private:
    /// Pages that are still zero are not written, and so take no memory.
    void clear(u64 start, u64 end) const {
        if (start >= end) return;
        u8* const first = host + start;
        forEachUsedPage({0, end - start, first}, [&](u64 offset, u64 size) { std::memset(first + offset, 0, size); });
    }

    void fill() const {
        for (const auto& [offset, bytes] : recorded.pieces) std::ranges::copy(bytes, host + offset);
    }

    AddressSpace& space;
    const Contents::Memory& recorded;
    std::shared_ptr<HostBuffer> buffer;
    u8* host;
};

Recording::Recording(Context& context, std::span<const u8> file) : context(context), bytes(file.size()) {
    std::ranges::copy(file, bytes.data());
    contents = decodeRecording({bytes.data(), bytes.size()});
    for (const Contents::Memory& memory : contents->memory)
        mappings.push_back(std::make_unique<Mapping>(context.space, memory));
}

Recording::~Recording() = default;

Module Recording::createModule() const {
    if (const auto encoding = findEncoding(contents->target)) {
        std::vector<wave::Program> programs =
            wave::loadPrograms(contents->code, encoding, contents->kernel.abi.waveSize);
        if (programs.size() != 1) fail(ErrorCode::BadInput, "the recording is damaged: it has several kernels");
        return Module::of(context, std::move(programs));
    }
    CodeObject object{.target = contents->kernel.abi.target,
                      .version = contents->codeObjectVersion,
                      .image = std::make_unique<GuestImage>(contents->codeAddress, contents->code.size()),
                      .text = {0, contents->code.size()},
                      .functions = contents->functions,
                      .kernels = {contents->kernel},
                      .undefinedSymbols = contents->undefinedSymbols};
    std::ranges::copy(contents->code, object.image->bytes().begin());
    return Module::of(context, std::move(object));
}

const RdnaLaunch& Recording::launch() const { return contents->launch; }

void Recording::restoreMemory() const {
    for (const auto& mapping : mappings) mapping->restore();
}

} // namespace wavelift
