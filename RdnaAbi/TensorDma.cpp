#include "RdnaAbi/TensorDma.hpp"

#include "RdnaAbi/DescriptorProblem.hpp"
#include "RdnaAbi/LdsBarrier.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift {
namespace {

constexpr u32 maxRank = 5;

/// One group of a descriptor, whose fields the manual numbers by bit.
struct Fields {
    u64 operator()(unsigned first, unsigned count) const {
        const u32 word = first / 32;
        const u64 next = word + 1 < words.size() ? words[word + 1] : 0;
        return bitField(words[word] | next << 32, first % 32, count);
    }

    std::span<const u32> words;
};

/// Sizes count elements; strides and steps count bytes.
struct Tile {
    explicit Tile(TensorDescriptor descriptor);

    /// Or a number over the limit.
    u64 totalBytes() const {
        u64 bytes = u64{iterations} * elementBytes;
        for (const u32 size : sizes) bytes = std::min(bytes * size, maxTensorBytes + 1);
        return bytes;
    }
    u32 gatheredRow(u32 index) const { return rowIndices(index * indexBits, indexBits); }

    u64 global;
    u32 lds;
    u32 elementBytes;
    std::array<u32, maxRank> sizes{};
    std::array<u32, maxRank> bounds{}; // the tensor's sizes
    std::array<u64, maxRank> strides{};
    u32 iterations = 1;
    u64 ldsStep = 0;
    u64 globalStep = 0;
    u32 indexBits = 0; // of a gather
    Fields rowIndices;
};

Tile::Tile(TensorDescriptor descriptor) : rowIndices{descriptor.subspan(12)} {
    const Fields group0{descriptor.first(4)}, group1{descriptor.subspan(4, 8)}, group2{descriptor.subspan(12, 4)},
        group3{descriptor.last(4)};
    const auto sizesOf = [](auto... fields) { return std::array{static_cast<u32>(fields)...}; };
    lds = group0(32, 32);
    global = group0(64, 57);
    elementBytes = 1U << group1(16, 2);
    sizes = sizesOf(group1(112, 16), group1(128, 16), group1(144, 16), group2(112, 16), group3(80, 16));
    bounds = sizesOf(group1(48, 32), group1(80, 32), group2(0, 32), group2(32, 32), group3(48, 32));
    strides = {1, group1(160, 48), group1(208, 48), group2(64, 48), group3(0, 48)};
    for (u64& stride : strides) stride *= elementBytes;

    u32 rank = maxRank;
    if (group0(31, 1) != 0) {
        indexBits = group0(30, 1) != 0 ? 32 : 16;
        sizes[1] = std::min<u32>(sizes[1], 32 * rowIndices.words.size() / indexBits);
        rank = 2;
    } else {
        if (group1(19, 1) != 0) {
            // These take the place of the fourth dimension.
            iterations = sizes[3] + 1;
            ldsStep = u64{bounds[3]} * elementBytes;
            globalStep = strides[3];
            rank = 3;
        }
        while (rank > 1 && sizes[rank - 1] == 0) --rank;
    }
    for (u32 axis = rank; axis < maxRank; ++axis) sizes[axis] = bounds[axis] = 1;
}

/// Moves rows. In LDS they follow one another, but for padding. What lies past the end of LDS is dropped by loads, and
/// reads as zero.
class RowMover {
public:
    RowMover(const Workgroup& group, TensorDirection direction, const Fields& group1, u32 elementBytes,
             const AccessListener* listener)
        : group(group), listener(listener), access(direction == TensorDirection::Load ? Access::Read : Access::Write),
          elementBytes(elementBytes) {
        if (access == Access::Write || group1(20, 1) == 0) return;
        padInterval = 8U << group1(22, 3);
        padBytes = 4 * (group1(25, 7) + 1);
    }

    void startTile(u64 address) {
        lds = address;
        untilPadding = padInterval;
    }

    /// Of the row's bytes, the first `inside` are in the tensor. False after a fault.
    bool move(u64 address, u32 inside, u32 bytes) {
        tell(MemorySpace::Global, access == Access::Read ? AccessKind::Load : AccessKind::Store, address, inside);
        if (inside != 0 && !(region.contains(address, inside) || findRegion(address, inside))) {
            if (!moveElements(address, inside)) return false;
        } else if (inside != 0) {
            transfer(region.at(address), inside);
        }
        if (access == Access::Read)
            load(nullptr, bytes - inside);
        else
            lds += bytes - inside;
        return true;
    }

    std::optional<Fault> fault;

private:
    void tell(MemorySpace space, AccessKind kind, u64 address, u32 bytes) const {
        if (listener != nullptr && bytes != 0) listener->hear(space, kind, address, bytes, 0);
    }

    /// The mover reaches neither LDS nor scratch by a global address.
    static bool isGlobal(u64 address) {
        return address < AddressSpace::limit || (address >= constantsWindow && address < ldsWindow);
    }

    bool findRegion(u64 address, u32 bytes) {
        const Region* found = isGlobal(address) ? group.memory->find(address, access) : nullptr;
        region = found != nullptr && found->allows(access) ? *found : Region{};
        return region.contains(address, bytes);
    }

    /// For a row that spans regions, or leaves them.
    bool moveElements(u64 address, u32 bytes) {
        for (const u64 end = address + bytes; address != end; address += elementBytes) {
            std::array<u8*, sizeof(u64)> places{};
            for (u32 index = 0; index < elementBytes; ++index) {
                if (!region.contains(address + index, 1) && !findRegion(address + index, 1)) {
                    fault = {.kind = access == Access::Read ? FaultKind::Load : FaultKind::Store,
                             .address = address,
                             .size = elementBytes};
                    return false;
                }
                places[index] = region.at(address + index);
            }
            for (u32 index = 0; index < elementBytes; ++index) transfer(places[index], 1);
        }
        return true;
    }

    u32 bytesInLds(u32 bytes) const {
        return std::min<u64>(bytes, group.ldsBytes - std::min<u64>(lds, group.ldsBytes));
    }

    void transfer(u8* global, u32 bytes) {
        if (access == Access::Read) return load(global, bytes);
        const u32 held = bytesInLds(bytes);
        tell(MemorySpace::Lds, AccessKind::Load, lds, held);
        if (held != 0) std::memcpy(global, group.lds + lds, held);
        if (held != bytes) std::memset(global + held, 0, bytes - held);
        lds += bytes;
    }

    /// Zeros, if there is no source.
    void load(const u8* source, u32 bytes) {
        for (u32 done = 0; done < bytes;) {
            const u32 piece = std::min(bytes - done, untilPadding);
            if (const u32 held = bytesInLds(piece); held != 0) {
                tell(MemorySpace::Lds, AccessKind::Store, lds, held);
                if (source != nullptr)
                    std::memcpy(group.lds + lds, source + done, held);
                else
                    std::memset(group.lds + lds, 0, held);
            }
            done += piece;
            lds += piece;
            untilPadding -= piece;
            if (untilPadding == 0) startTile(lds + padBytes);
        }
    }

    const Workgroup& group;
    const AccessListener* listener;
    Access access; // to global memory
    u32 elementBytes;
    u32 padInterval = ~0U;
    u32 padBytes = 0;
    u32 untilPadding = 0;
    u64 lds = 0;
    Region region; // where the last row was
};

/// Moves the slice of the tile that spans the axes up to `axis`.
bool moveSlice(const Tile& tile, RowMover& rows, u32 axis, u64 address, bool isInside) {
    const u32 rowBytes = tile.sizes[0] * tile.elementBytes;
    const u32 insideBytes = std::min(tile.sizes[0], tile.bounds[0]) * tile.elementBytes;
    for (u32 index = 0; index < tile.sizes[axis]; ++index) {
        const u32 coordinate = axis == 1 && tile.indexBits != 0 ? tile.gatheredRow(index) : index;
        const u64 start = address + coordinate * tile.strides[axis];
        const bool inside = isInside && coordinate < tile.bounds[axis];
        if (!(axis == 1 ? rows.move(start, inside ? insideBytes : 0, rowBytes)
                        : moveSlice(tile, rows, axis - 1, start, inside)))
            return false;
    }
    return true;
}

} // namespace

std::optional<Fault> moveTensor(const Workgroup& group, TensorDirection direction, TensorDescriptor descriptor,
                                u32 ldsBarrierWidth, const AccessListener* listener) {
    const u32 count = bitField(descriptor[0], 0, 2);
    if (count == 0) return std::nullopt;
    const Tile tile(descriptor);
    const u64 bytes = tile.totalBytes();
    if (count != 1) return descriptorFault(DescriptorProblem::TensorCount, count);
    if (bytes > maxTensorBytes) return descriptorFault(DescriptorProblem::TensorSize, maxTensorBytes);

    const Fields group1{descriptor.subspan(4, 8)};
    if (bytes != 0 && (direction == TensorDirection::Store || receivesMulticast(group, group1(0, 16)))) {
        RowMover rows(group, direction, group1, tile.elementBytes, listener);
        for (u32 iteration = 0; iteration < tile.iterations; ++iteration) {
            rows.startTile(tile.lds + iteration * tile.ldsStep);
            if (!moveSlice(tile, rows, maxRank - 1, tile.global + iteration * tile.globalStep, true)) return rows.fault;
        }
    }
    if (group1(18, 1) == 0) return std::nullopt;
    const u32 barrier = 8 * group1(32, 16);
    if (listener != nullptr && barrier < group.ldsBytes)
        listener->hear(MemorySpace::Lds, AccessKind::Atomic, barrier, 8, 0);
    arriveAtLdsBarrier(group, barrier, 1, ldsBarrierWidth);
    return std::nullopt;
}

} // namespace wavelift
