// Buffer addressing and range checks (RDNA3 manual, 9.4 and 9.6).
#include "Interpreter/MemorySpaces.hpp"

namespace wavelift::interpreter {

using enum RdnaGeneration;

BufferDescriptor::BufferDescriptor(const Wave& wave, const RdnaOperand& registers) {
    const bool exists = registers.isScalar();
    const u64 low = exists ? wave.scalarPair(registers.index) : 0;
    const u64 high = exists ? wave.scalarPair(registers.index + 2) : 0;
    constexpr std::array<u32, 4> scales{1, 4, 8, 32};
    const bool isBuffer = bitField(high, 62, 2) == 0;
    if (wave.isGfx1250()) {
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
    const bool hasFormat = bitField(high, 44, wave.generation >= Rdna3 ? 6 : 7) != 0;
    isBound = isBuffer && (hasFormat || addsLane);
}

BufferSpace::BufferSpace(Wave& wave, const RdnaInstruction& inst)
    : lanes(wave.exec()), descriptor(wave, inst.memory.base), stride(descriptor.stride * descriptor.strideScale),
      scalarOffset(readScalar<u32>(wave, inst.memory.scalarOffset)), wave(wave), pc(inst.pc) {
    const RdnaMemory& memory = inst.memory;
    indices = memory.idxen ? wave.row(memory.address) : LaneRow{};
    offsets = memory.offen ? wave.row(memory.address, memory.idxen ? 1 : 0) : LaneRow{};
    for (u32 lane = 0; lane < wave.laneCount; ++lane) {
        indices[lane] += descriptor.addsLane ? lane : 0;
        offsets[lane] += memory.offset;
    }
}

bool BufferSpace::isInRange(u32 index, u32 offset, u32 bytes) const {
    if (wave.isGfx1250()) {
        const u64 end = u64{offset} + scalarOffset + bytes;
        const bool fits =
            u64{index} * stride + end <= descriptor.records && (descriptor.rangeRule == 0 || end <= stride);
        return fits || descriptor.elementBytes != 0;
    }
    enum RangeRule : u32 { Structured, IndexOnly, Unchecked, Raw };
    const bool hasRecord = index < descriptor.records;
    const bool fitsRecord = wave.generation >= Rdna3 ? u64{offset} + bytes <= stride : offset < stride;
    switch (descriptor.rangeRule) {
    case Structured: return hasRecord && fitsRecord;
    case IndexOnly: return hasRecord;
    case Unchecked: return descriptor.records != 0;
    default: break;
    }
    if (descriptor.elementBytes != 0 && stride != 0) return hasRecord && fitsRecord;
    return u64{offset} + scalarOffset + bytes <= descriptor.records;
}

u64 BufferSpace::addressOf(u32 index, u32 offset) const {
    const u32 element = descriptor.elementBytes;
    if (element == 0) return descriptor.base + scalarOffset + u64{index} * stride + offset;

    // Elements of `indexStride` neighbouring records lie together. Both sizes are powers of two.
    const u32 swizzledScalar = wave.generation >= Rdna4 ? scalarOffset : 0;
    offset += swizzledScalar;
    const u32 indexInRun = index & (descriptor.indexStride - 1);
    const u32 byteInElement = offset & (element - 1);
    return descriptor.base + (scalarOffset - swizzledScalar) + u64{index - indexInRun} * stride +
           u64{offset - byteInElement} * descriptor.indexStride + indexInRun * element + byteInElement;
}

/// The part of each lane's access that starts after `skipped` bytes, for the lanes where it is in range.
GlobalSpace BufferSpace::piece(u32 skipped, u32 bytes) const {
    GlobalSpace global(wave, pc, 0);
    for (u32 lane = 0; lane < wave.laneCount; ++lane) {
        const u32 offset = offsets[lane] + skipped;
        global.lanes |= u64{isInRange(indices[lane], offset, bytes)} << lane;
        global.setAddress(lane, addressOf(indices[lane], offset));
    }
    global.lanes &= descriptor.isBound ? lanes : 0;
    return global;
}

void BufferSpace::load(u32 bytes, LaneRow* out) const {
    const u32 size = std::min(bytes, 4U);
    for (u32 skipped = 0; skipped < bytes; skipped += 4, ++out) {
        const GlobalSpace global = piece(skipped, size);
        global.load(size, out);
        forEachLane(lanes & ~global.lanes, [out](u32 lane) { (*out)[lane] = 0; });
    }
}

void BufferSpace::store(u32 bytes, const LaneRow* data) const {
    const u32 size = std::min(bytes, 4U);
    for (u32 skipped = 0; skipped < bytes; skipped += 4) piece(skipped, size).store(size, data++);
}

void BufferSpace::locate(u32 bytes, LanePlaces& places) const { piece(0, bytes).locate(bytes, places); }

} // namespace wavelift::interpreter
