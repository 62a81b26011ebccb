// Buffer addressing and range checks (RDNA3 manual, 9.4 and 9.6).
#include "Interpreter/MemorySpaces.hpp"
#include "RdnaAbi/ScratchBuffer.hpp"

namespace wavelift::interpreter {

using enum RdnaGeneration;

namespace {

u64 scratchBytesOf(const Wave& wave) { return u64{wave.laneCount} * wave.dispatch.scratchBytesPerLane; }

} // namespace

BufferDescriptor::BufferDescriptor(const Wave& wave, const RdnaOperand& registers) {
    const bool exists = registers.isScalar();
    const u64 low = exists ? wave.scalarPair(registers.index) : 0;
    const u64 high = exists ? wave.scalarPair(registers.index + 2) : 0;
    constexpr std::array<u32, 4> scales{1, 4, 8, 32};
    const bool isBuffer = bitField(high, 62, 2) == 0;
    if (wave.features().hasWideBuffers) {
        // CDNA5 manual, 9.6.
        base = bitField(low, 0, 57);
        records = low >> 57 | bitField(high, 0, 38) << 7;
        stride = bitField(high, 44, 14);
        strideScale = scales[bitField(high, 58, 2)];
        elementBytes = 16 * bitField(high, 60, 1);
        indexStride = 32;
        rangeRule = bitField(high, 61, 1);
        addsLane = false;
        isBound = isBuffer;
        return;
    }
    base = bitField(low, 0, 48);
    stride = bitField(low, 48, 14);
    records = bitField(high, 0, 32);
    indexStride = 8U << bitField(high, 53, 2);
    addsLane = bitField(high, 55, 1) != 0;
    rangeRule = bitField(high, 60, 2);

    const u32 swizzle = wave.generation >= Rdna3 ? bitField(low, 62, 2) : bitField(low, 63, 1);
    elementBytes = swizzle == 0 ? 0 : 2U << swizzle;
    strideScale = wave.generation >= Rdna4 ? scales[bitField(high, 50, 2)] : 1;
    hasFormat = bitField(high, 44, wave.generation >= Rdna3 ? 6 : 7) != 0;
    isBound = isBuffer && (hasFormat || addsLane);
}

BufferSpace::BufferSpace(Wave& wave, const RdnaInstruction& inst)
    : lanes(wave.exec()), descriptor(wave, inst.memory.base), stride(descriptor.stride * descriptor.strideScale),
      scalarOffset(readScalar<u32>(wave, inst.memory.scalarOffset)), wave(wave), pc(inst.pc) {
    isScratch = mayReachScratchAsBuffer(wave.program.target, wave.dispatch.scratchBytesPerLane) &&
                descriptor.base == scratchWindow + wave.index * scratchBytesOf(wave);
    const RdnaMemory& memory = inst.memory;
    static constexpr LaneRow zeros{};
    const LaneRow& ownIndices = memory.idxen ? wave.row(memory.address) : zeros;
    const LaneRow& ownOffsets = memory.offen ? wave.row(memory.address, memory.idxen ? 1 : 0) : zeros;
    const u32 laneMask = descriptor.addsLane ? ~0U : 0;
    const u32 added = memory.offset;
    for (u32 first = 0; first < wave.laneCount; first += passLanes) {
        const auto fill = [&](LaneRow& row, const Lanes& lanes) { std::memcpy(&row[first], &lanes, sizeof lanes); };
        fill(indices,
             eachLane([&, own = &ownIndices[first]](u32 lane) { return own[lane] + ((first + lane) & laneMask); }));
        fill(offsets, eachLane([&, own = &ownOffsets[first]](u32 lane) { return own[lane] + added; }));
    }
}

/// Of the part of each lane's access that starts after `skipped` bytes.
u64 BufferSpace::lanesInRange(u32 skipped, u32 bytes) const {
    if (!descriptor.isBound) return 0;
    if (wave.features().hasWideBuffers) {
        if (descriptor.elementBytes != 0) return lanes;
        const u64 lastEnd = descriptor.rangeRule == 0 ? ~u64{0} : stride;
        return lanes & lanesWhere(passLanes, [&](size_t lane) {
                   const u64 end = u64{offsets[lane] + skipped} + scalarOffset + bytes;
                   return std::max(u64{indices[lane]} * stride + end, end <= lastEnd ? 0 : ~u64{0}) <=
                          descriptor.records;
               });
    }
    const auto upTo = [&](i64 lastIndex, i64 lastOffset) -> u64 {
        if (lastIndex < 0 || lastOffset < 0) return 0;
        return lanes & lanesWhere(wave.laneCount, [&](size_t lane) {
                   const bool hasRecord = indices[lane] <= static_cast<u32>(lastIndex);
                   const bool fits = offsets[lane] + skipped <= static_cast<u32>(lastOffset);
                   return hasRecord && fits;
               });
    };
    enum RangeRule : u32 { Structured, IndexOnly, Unchecked, Raw };
    constexpr i64 any = ~0U;
    const auto records = static_cast<i64>(descriptor.records);
    const bool hasRecords = descriptor.elementBytes != 0 && stride != 0;
    switch (descriptor.rangeRule == Raw && hasRecords ? u32{Structured} : descriptor.rangeRule) {
    case Structured: return upTo(records - 1, i64{stride} - (wave.generation >= Rdna3 ? bytes : 1));
    case IndexOnly: return upTo(records - 1, any);
    case Unchecked: return records != 0 ? lanes : 0;
    default: return upTo(any, records - scalarOffset - bytes);
    }
}

u64 BufferSpace::addressOf(u32 index, u32 offset) const {
    const u32 element = descriptor.elementBytes;
    // Hardware lets a stack overflow reach the next wave's scratch. Here it faults.
    const auto rowAt = [&](u64 distance) {
        return descriptor.base + distance + (isScratch && distance >= scratchBytesOf(wave) ? scratchOverflowShift : 0);
    };
    if (element == 0) return rowAt(u64{scalarOffset} + offset) + u64{index} * stride;

    // Elements of `indexStride` neighbouring records lie together. Both sizes are powers of two.
    const u32 swizzledScalar = wave.generation >= Rdna4 ? scalarOffset : 0;
    offset += swizzledScalar;
    const u32 indexInRun = index & (descriptor.indexStride - 1);
    const u32 byteInElement = offset & (element - 1);
    return rowAt((scalarOffset - swizzledScalar) + u64{offset - byteInElement} * descriptor.indexStride) +
           u64{index - indexInRun} * stride + indexInRun * element + byteInElement;
}

/// The part of each lane's access that starts after `skipped` bytes, for the lanes where it is in range.
GlobalSpace BufferSpace::piece(u32 skipped, u32 bytes) const {
    GlobalSpace global(wave, pc, lanesInRange(skipped, bytes));
    for (u32 first = 0; first < wave.laneCount; first += passLanes) {
        const auto setEach = [&](auto addressAt) {
            LaneValues addresses;
            for (size_t lane = 0; lane < passLanes; ++lane)
                setLaneValue(addresses.low.data(), addresses.high.data(), lane,
                             addressAt(indices[first + lane], offsets[first + lane] + skipped));
            global.setAddresses(first, addresses.low, addresses.high);
        };
        const u64 start = descriptor.base + scalarOffset;
        if (descriptor.elementBytes == 0 && !isScratch)
            setEach([&](u32 index, u32 offset) { return start + offset + u64{index} * stride; });
        else
            setEach([&](u32 index, u32 offset) { return addressOf(index, offset); });
    }
    return global;
}

/// Otherwise the access goes dword by dword.
bool BufferSpace::isWhole(u32 bytes) const {
    if (bytes <= 4 || descriptor.elementBytes != 0 || descriptor.addsLane || isScratch) return false;
    const u64 wrapping = lanesWhere(wave.laneCount, [&](size_t lane) { return offsets[lane] + bytes < bytes; });
    return (lanes & wrapping) == 0 && lanesInRange(0, 4) == lanesInRange(bytes - 4, 4);
}

GlobalSpace BufferSpace::elements(u32 bytes, bool isTyped) const {
    GlobalSpace global = piece(0, bytes);
    if (isTyped && !descriptor.hasFormat) global.lanes = 0;
    return global;
}

u64 BufferSpace::straddlingLanes(u32 size) const {
    return isScratch ? lanes & lanesWhere(wave.laneCount, [&](size_t lane) { return offsets[lane] % 4 + size > 4; })
                     : 0;
}

void BufferSpace::load(u32 bytes, LaneRow* out) const {
    const u32 size = std::min(bytes, 4U);
    const u32 atOnce = isWhole(bytes) ? bytes : size;
    const u64 straddling = straddlingLanes(size);
    for (u32 skipped = 0; skipped < bytes; skipped += atOnce) {
        GlobalSpace global = piece(skipped, size);
        global.lanes &= ~straddling;
        global.load(atOnce, &out[skipped / 4]);
        for (u32 done = skipped; done < skipped + atOnce; done += 4)
            forEachLane(lanes & ~global.lanes, [&](u32 lane) { out[done / 4][lane] = 0; });
    }
    for (u32 byte = 0; straddling != 0 && byte < bytes; ++byte) {
        GlobalSpace global = piece(byte, 1);
        global.lanes &= straddling;
        LaneRow loaded{};
        global.load(1, &loaded);
        forEachLane(global.lanes, [&](u32 lane) { out[byte / 4][lane] |= (loaded[lane] & 0xff) << byte % 4 * 8; });
    }
}

void BufferSpace::store(u32 bytes, const LaneRow* data) const {
    const u32 size = std::min(bytes, 4U);
    const u32 atOnce = isWhole(bytes) ? bytes : size;
    const u64 straddling = straddlingLanes(size);
    for (u32 skipped = 0; skipped < bytes; skipped += atOnce) {
        GlobalSpace global = piece(skipped, size);
        global.lanes &= ~straddling;
        global.store(atOnce, &data[skipped / 4]);
    }
    for (u32 byte = 0; straddling != 0 && byte < bytes; ++byte) {
        GlobalSpace global = piece(byte, 1);
        global.lanes &= straddling;
        LaneRow shifted = data[byte / 4];
        for (u32& value : shifted) value >>= byte % 4 * 8;
        global.store(1, &shifted);
    }
}

void BufferSpace::locate(u32 bytes, LanePlaces& places) const { piece(0, bytes).locate(bytes, places); }

} // namespace wavelift::interpreter
