#include "Api/CodeObject.hpp"

#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {

GuestImage::GuestImage(u64 address, u64 size) : base(address) {
    if (size > maxBytes)
        fail(ErrorCode::OverLimit, "{} bytes of code and data are over the limit of {}", size, maxBytes);
    memory = std::make_shared<HostBuffer>(size);
}

GuestImage::GuestImage(AddressSpace& space, u64 size, std::vector<ByteRange> variables) : GuestImage(0, size) {
    this->space = &space;
    writable = std::move(variables);
    std::vector<Region> pieces;
    u64 done = 0;
    const auto mapUpTo = [&](u64 end, bool isWritable) {
        if (end <= done) return;
        pieces.push_back({done, end - done, memory->data() + done, isWritable});
        done = end;
    };
    std::ranges::sort(writable, {}, &ByteRange::start);
    for (const ByteRange& range : writable) {
        mapUpTo(range.start, false);
        mapUpTo(range.end, true);
    }
    mapUpTo(size, false);
    base = space.place(size, pieces, memory);
    for (const Region& piece : pieces) mapped.push_back(base + piece.base);
}

void GuestImage::saveVariables() {
    saved.clear();
    for (const ByteRange& range : writable) {
        u64 end = range.end;
        while (end > range.start && memory->data()[end - 1] == 0) --end;
        saved.emplace_back(memory->data() + range.start, memory->data() + end);
    }
}

void GuestImage::restoreVariables() {
    for (size_t index = 0; index < saved.size(); ++index) {
        const auto [start, end] = writable[index];
        std::fill(std::ranges::copy(saved[index], memory->data() + start).out, memory->data() + end, 0);
    }
}

void GuestImage::unmap() noexcept {
    for (const u64 address : mapped) {
        try {
            space->unmap(address);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the embedder has unmapped it already
        }
    }
}

std::optional<u64> KernelInfo::explicitBytes() const {
    if (!arguments) return std::nullopt;
    u64 end = 0;
    for (const KernelArgument& argument : *arguments) end = std::max(end, u64{argument.offset} + argument.size);
    return end;
}

const CodeSymbol* CodeObject::functionAt(u64 pc) const {
    const auto after = std::ranges::upper_bound(functions, pc, {}, &CodeSymbol::pc);
    return after == functions.begin() ? nullptr : &*std::prev(after);
}

const std::string* CodeObject::undefinedSymbolAt(u64 address) const {
    const u64 index = (address - undefinedWindow + undefinedStride / 2) / undefinedStride;
    return index < undefinedSymbols.size() ? &undefinedSymbols[index] : nullptr;
}

std::vector<SourceLine> CodeObject::linesAt(u64 pc) const {
    return debugInfo ? debugInfo->linesAt(pc) : std::vector<SourceLine>();
}

} // namespace wavelift
