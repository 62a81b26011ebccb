// Addresses and range checks of buffer instructions: RDNA2 manual 8.1.5, RDNA3 and RDNA4 manuals 9.4. The descriptor
// is known only at run time, so its choices become uniform operands of one formula.
#include "RdnaAbi/ScratchBuffer.hpp"
#include "Translation/Addressing.hpp"
#include "Translation/Straddling.hpp"

namespace wavelift {
namespace {

using Context = TranslationContext;

enum RangeCheck : u32 { IndexAndStride, IndexOnly, NotEmpty, RawOrSwizzled };

class BufferAddressing : public DwordAddressing {
public:
    explicit BufferAddressing(Context& context)
        : DwordAddressing(context), memory(context.inst().memory), extent(context, memory.base),
          isRdna3(context.isAtLeast(RdnaGeneration::Rdna3)), isRdna4(context.isAtLeast(RdnaGeneration::Rdna4)) {
        const IrU32 flags = context.fetch(memory.base, 3);
        if (isRdna4) extent.stride = scaledStride(context, extent.stride, field(flags, 18, 2));
        scalarOffset = context.fetch(memory.scalarOffset);
        offset = memory.offen ? offsetBy(context.fetch(memory.address, memory.idxen ? 1 : 0), memory.offset)
                              : context.constant(static_cast<u32>(memory.offset));
        const IrBool addsLane = testBit(flags, 23);
        ownIndex = memory.idxen ? context.fetch(memory.address) : context.constant(0U);
        index = select(addsLane, context.builder.laneId(), 0) + ownIndex;

        const IrU32 swizzle = context.fetch(memory.base, 1) >> (isRdna3 ? 30 : 31);
        const IrBool swizzled = swizzle != 0;
        dependsOnLane = swizzled | addsLane;
        placeRecord(swizzle, swizzled, field(flags, 21, 2));
        checkRecords(flags, swizzled, addsLane & (context.inst().encoding != RdnaEncoding::TypedBuffer));
    }

    IrBool isLinear() override {
        const std::optional<IrBool> scratch = isScratch();
        return !(scratch ? dependsOnLane | *scratch : dependsOnLane);
    }

    Place placeOf(IrBool active, IrU32 skipped, IrU32 size, bool isKnownLinear) override {
        const IrU32 at = offsetAfter(skipped);
        const IrBool lanes = active & isInRange(isKnownLinear ? ownIndex : index, at, size);
        if (isKnownLinear) {
            const IrU64 start = extent.base + convert<u64>(scalarOffset);
            const IrU64 record = start + wideProduct(ownIndex, extent.stride);
            return {record + convert<u64>(at), lanes, true};
        }
        const IrU32 position = at + swizzledScalarOffset;
        const IrU32 inElement = position & withinElement;
        const IrU64 row = convert<u64>(position - inElement) << interleaveShift;
        const IrU64 elementAddress = recordAddress + row;
        return {keptFromOtherWaves(elementAddress + convert<u64>(inElement), row), lanes, true};
    }

private:
    bool mayBeScratch() const override {
        return mayReachScratchAsBuffer(context.program.target, context.options.scratchBytesPerLane);
    }

    Dwords loadByDwords(IrBool active, u32 extra, unsigned bytes) override {
        const std::optional<IrBool> straddling = scratchStraddlers(active, extra, bytes);
        Dwords data = DwordAddressing::loadByDwords(straddling ? active & !*straddling : active, extra, bytes);
        if (straddling) loadBytes(context, *straddling, bytes, bytesFrom(extra, *straddling), data);
        return data;
    }

    void storeByDwords(IrBool active, u32 extra, unsigned bytes, std::span<const IrU32> data) override {
        const std::optional<IrBool> straddling = scratchStraddlers(active, extra, bytes);
        DwordAddressing::storeByDwords(straddling ? active & !*straddling : active, extra, bytes, data);
        if (straddling) storeBytes(context, *straddling, bytes, bytesFrom(extra, *straddling), data);
    }

    IrBool isInRange(IrU32 record, IrU32 at, IrU32 size) {
        const IrI64 bytes = convert<i64>(size);
        const IrI64 records = convert<i64>(extent.records);
        const IrI64 lastByBytes = records - convert<i64>(scalarOffset) - bytes;
        const IrI64 lastByStride = convert<i64>(extent.stride) - (isRdna3 ? bytes : context.constant(i64{1}));
        const IrI64 last = select(checksStride, lastByStride, select(checksBytes, lastByBytes, i64{~0U}));
        const IrBool anyFits = isUsable & (last >= 0);
        const IrBool hasRecord = anyFits & (record <= lastRecord);
        return hasRecord & (at <= convert<u32>(last));
    }

    BytePlace bytesFrom(u32 extra, IrBool lanes) {
        return [=, this](IrU32 byte) {
            const IrU32 skipped = byte + extra;
            return placeOf(lanes, skipped, context.constant(1U), false);
        };
    }

    /// Nothing if the descriptor cannot be that of the wave's own scratch.
    std::optional<IrBool> isScratch() {
        if (!mayBeScratch()) return std::nullopt;
        return extent.base == context.scratchAddress();
    }

    std::optional<IrBool> scratchStraddlers(IrBool active, u32 extra, unsigned bytes) {
        const unsigned size = std::min(bytes, 4U);
        const std::optional<IrBool> scratch = isScratch();
        return scratch ? straddlers(context, active & *scratch, offsetBy(offset, extra), size) : std::nullopt;
    }

    /// A linear buffer is a swizzled one that interleaves one index, in elements of unlimited size.
    void placeRecord(IrU32 swizzle, IrBool swizzled, IrU32 indexStrideCode) {
        interleaveShift = select(swizzled, indexStrideCode + 3, 0);
        const IrU32 elementShift = swizzle + 1;
        withinElement = select(swizzled, lowOnes<u32>(elementShift), ~0U);
        swizzledScalarOffset = isRdna4 ? select(swizzled, scalarOffset, 0) : context.constant(0U);

        const IrU32 withinRun = index & lowOnes<u32>(interleaveShift);
        recordAddress = extent.base + convert<u64>(scalarOffset - swizzledScalarOffset);
        recordAddress = recordAddress + wideProduct(index - withinRun, extent.stride);
        recordAddress = recordAddress + convert<u64>(withinRun << elementShift);
    }

    void checkRecords(IrU32 flags, IrBool swizzled, IrBool needsNoFormat) {
        const IrU32 check = field(flags, 28, 2);
        const IrBool hasRecords = swizzled & (extent.stride != 0);
        const IrBool byLayout = check == RawOrSwizzled;
        checksBytes = byLayout & !hasRecords;
        const IrBool alwaysChecksStride = check == IndexAndStride;
        checksStride = alwaysChecksStride | (byLayout & hasRecords);
        const IrBool checksIndex = checksStride | (check == IndexOnly);

        const IrBool isBound = needsNoFormat | (field(flags, 12, isRdna3 ? 6 : 7) != 0);
        const IrBool isBuffer = isBound & (field(flags, 30, 2) == 0);
        isUsable = isBuffer & (extent.records != 0);
        lastRecord = select(checksIndex, extent.records - 1, ~0U);
    }

    /// Hardware lets a stack overflow reach the next wave's scratch. Here it faults.
    IrU64 keptFromOtherWaves(IrU64 address, IrU64 row) {
        const u64 waveBytes = u64{context.waveSize()} * context.options.scratchBytesPerLane;
        const std::optional<IrBool> scratch = isScratch();
        if (!scratch) return address;
        const IrBool overflows = row + convert<u64>(scalarOffset - swizzledScalarOffset) >= waveBytes;
        const IrU64 faulting = address + scratchOverflowShift;
        return selectRare(*scratch & overflows, faulting, address);
    }

    const RdnaMemory& memory;
    BufferExtent extent;
    bool isRdna3;
    bool isRdna4;

    IrU32 ownIndex;
    IrU32 index; // with the lane's number, if that is added
    IrU32 scalarOffset;
    IrU32 swizzledScalarOffset; // the part of it that RDNA4 adds before swizzling
    IrU32 interleaveShift;
    IrU32 withinElement;
    IrU64 recordAddress;
    IrU32 lastRecord;
    IrBool isUsable;
    IrBool dependsOnLane;
    IrBool checksStride;
    IrBool checksBytes;
};

} // namespace

IrU32 scaledStride(Context& context, IrU32 stride, IrU32 scale) {
    constexpr u32 shiftsByScale = 0x5320;
    return stride << field(context.constant(shiftsByScale) >> (scale << 2), 0, 4);
}

BufferExtent::BufferExtent(Context& context, const RdnaOperand& descriptor) {
    const IrU32 lowHalf = context.fetch(descriptor, 0);
    const IrU32 second = context.fetch(descriptor, 1);
    base = pack(lowHalf, field(second, 0, 16));
    stride = field(second, 16, 14);
    records = context.fetch(descriptor, 2);
}

std::unique_ptr<DwordAddressing> bufferAddressing(Context& context) {
    return std::make_unique<BufferAddressing>(context);
}

} // namespace wavelift
