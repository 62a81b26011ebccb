#include "Diff/ReachedMemory.hpp"

#include <algorithm>

namespace wavelift::differ {
namespace {

constexpr u64 pieceBytes = 256 << 10;

} // namespace

ReachedMemory::ReachedMemory(const AddressSpace& source) : source(source), visitor(source) {
    live.onUnmapped = [this](u64 address, Access access) {
        try {
            save(address, access);
        } catch (const std::exception&) {
            error = std::current_exception();
        }
    };
}

void ReachedMemory::save(u64 address, Access access) {
    const Region* region = source.reach(address, access);
    if (!region) return;
    const u64 block = address / pieceBytes * pieceBytes;
    const u64 start = std::max(region->base, block), end = std::min(region->base + region->size, block + pieceBytes);
    live.map({start, end - start, region->at(start), region->writable});
    pieces.emplace(start, Piece{region->base, region->writable, {region->at(start), region->at(end)}});
}

void ReachedMemory::moveCopiesTo(AddressSpace& space) {
    if (error) std::rethrow_exception(error);
    while (!pieces.empty()) {
        const u64 base = pieces.begin()->first, regionBase = pieces.begin()->second.regionBase;
        u64 size = 0;
        auto after = pieces.begin();
        for (; after != pieces.end() && after->first == base + size && after->second.regionBase == regionBase; ++after)
            size += after->second.bytes.size();
        // Host atomics need the alignment that the guest sees.
        const auto copy = std::make_shared<HostBuffer>(size + HostBuffer::alignment);
        const Region region{base, size, copy->data() + base % HostBuffer::alignment, pieces.begin()->second.writable};
        for (auto piece = pieces.begin(); piece != after; piece = pieces.erase(piece))
            std::ranges::copy(piece->second.bytes, region.at(piece->first));
        space.map(region, copy);
    }
}

} // namespace wavelift::differ
