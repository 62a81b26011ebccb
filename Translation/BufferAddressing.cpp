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
        : context(context), memory(context.inst().memory), extent(context, memory.base),
          isRdna3(context.isAtLeast(RdnaGeneration::Rdna3)), isRdna4(context.isAtLeast(RdnaGeneration::Rdna4)) {
        const IrU32 flags = context.fetch(memory.base, 3);
        if (isRdna4) extent.stride = scaledStride(context, extent.stride, field(flags, 18, 2));
        scalarOffset = context.fetch(memory.scalarOffset);
        offset = memory.offen ? offsetBy(context.fetch(memory.address, memory.idxen ? 1 : 0), memory.offset)
                              : context.constant(static_cast<u32>(memory.offset));
        const IrBool addsLane = testBit(flags, 23);
        IrU32 index = select(addsLane, context.builder.laneId(), 0);
        if (memory.idxen) index = index + context.fetch(memory.address);

        const IrU32 swizzle = context.fetch(memory.base, 1) >> (isRdna3 ? 30 : 31);
        const IrBool swizzled = swizzle != 0;
        placeRecord(index, swizzle, swizzled, field(flags, 21, 2));
        checkRecord(index, flags, swizzled, addsLane & (context.inst().encoding != RdnaEncoding::TypedBuffer));
    }

    Dwords load(IrBool active, u32 extra, unsigned bytes) override {
        const std::optional<IrBool> straddling = scratchStraddlers(active, extra, bytes);
        Dwords data = DwordAddressing::load(straddling ? active & !*straddling : active, extra, bytes);
        if (straddling) loadBytes(context, *straddling, bytes, bytesFrom(extra, *straddling), data);
        return data;
    }

    void store(IrBool active, u32 extra, unsigned bytes, std::span<const IrU32> data) override {
        const std::optional<IrBool> straddling = scratchStraddlers(active, extra, bytes);
        DwordAddressing::store(straddling ? active & !*straddling : active, extra, bytes, data);
        if (straddling) storeBytes(context, *straddling, bytes, bytesFrom(extra, *straddling), data);
    }

    Place placeOf(IrBool active, u32 extra, unsigned bytes) override {
        return placeOf(active, extra, context.constant(bytes));
    }
    Place placeOf(IrBool active, u32 extra, IrU32 size) { return placeAt(active, offsetBy(offset, extra), size); }

private:
    Place placeAt(IrBool active, IrU32 at, IrU32 size) {
        const IrI64 bytes = convert<i64>(size);
        const IrI64 records = convert<i64>(extent.records);
        const IrI64 lastByBytes = records - convert<i64>(scalarOffset) - bytes;
        const IrI64 lastByStride = convert<i64>(extent.stride) - (isRdna3 ? bytes : context.constant(i64{1}));
        const IrI64 last = select(checksStride, lastByStride, select(checksBytes, lastByBytes, i64{~0U}));
        const IrBool anyFits = recordInRange & (last >= 0);
        const IrBool inRange = anyFits & (at <= convert<u32>(last));

        const IrU32 position = at + swizzledScalarOffset;
        const IrU32 inElement = position & withinElement;
        const IrU64 row = convert<u64>(position - inElement) << interleaveShift;
        const IrU64 elementAddress = recordAddress + row;
        return {keptFromOtherWaves(elementAddress + convert<u64>(inElement), row), active & inRange, true};
    }

    BytePlace bytesFrom(u32 extra, IrBool lanes) {
        return [=, this](IrU32 index) { return placeAt(lanes, offsetBy(offset, extra) + index, context.constant(1U)); };
    }

    /// Nothing if the descriptor cannot be that of the wave's own scratch.
    std::optional<IrBool> isScratch() {
        if (!mayReachScratchAsBuffer(context.program.target, context.options.scratchBytesPerLane)) return std::nullopt;
        return extent.base == context.scratchAddress();
    }

    std::optional<IrBool> scratchStraddlers(IrBool active, u32 extra, unsigned bytes) {
        const unsigned size = std::min(bytes, 4U);
        const std::optional<IrBool> scratch = isScratch();
        return scratch ? straddlers(context, active & *scratch, offsetBy(offset, extra), size) : std::nullopt;
    }

    /// A linear buffer is a swizzled one that interleaves one index, in elements of unlimited size.
    void placeRecord(IrU32 index, IrU32 swizzle, IrBool swizzled, IrU32 indexStrideCode) {
        interleaveShift = select(swizzled, indexStrideCode + 3, 0);
        const IrU32 elementShift = swizzle + 1;
        withinElement = select(swizzled, lowOnes<u32>(elementShift), ~0U);
        swizzledScalarOffset = isRdna4 ? select(swizzled, scalarOffset, 0) : context.constant(0U);

        const IrU32 withinRun = index & lowOnes<u32>(interleaveShift);
        recordAddress = extent.base + convert<u64>(scalarOffset - swizzledScalarOffset);
        recordAddress = recordAddress + wideProduct(index - withinRun, extent.stride);
        recordAddress = recordAddress + convert<u64>(withinRun << elementShift);
    }

    void checkRecord(IrU32 index, IrU32 flags, IrBool swizzled, IrBool needsNoFormat) {
        const IrU32 check = field(flags, 28, 2);
        const IrBool hasRecords = swizzled & (extent.stride != 0);
        const IrBool byLayout = check == RawOrSwizzled;
        checksBytes = byLayout & !hasRecords;
        const IrBool alwaysChecksStride = check == IndexAndStride;
        checksStride = alwaysChecksStride | (byLayout & hasRecords);
        const IrBool checksIndex = checksStride | (check == IndexOnly);

        const IrBool isBound = needsNoFormat | (field(flags, 12, isRdna3 ? 6 : 7) != 0);
        const IrBool isBuffer = isBound & (field(flags, 30, 2) == 0);
        const IrBool isUsable = isBuffer & (extent.records != 0);
        recordInRange = isUsable & (index <= select(checksIndex, extent.records - 1, ~0U));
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

    Context& context;
    const RdnaMemory& memory;
    BufferExtent extent;
    bool isRdna3;
    bool isRdna4;

    IrU32 offset;
    IrU32 scalarOffset;
    IrU32 swizzledScalarOffset; // the part of it that RDNA4 adds before swizzling
    IrU32 interleaveShift;
    IrU32 withinElement;
    IrU64 recordAddress;
    IrBool recordInRange;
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

std::unique_ptr<Addressing> bufferAddressing(Context& context) { return std::make_unique<BufferAddressing>(context); }

Place placeOfFormatted(Context& context, IrU32 bytes) {
    return BufferAddressing(context).placeOf(context.exec(), 0, bytes);
}

} // namespace wavelift
