// Addresses and range checks with gfx1250's buffer descriptor, whose base has 57 bits and whose size, always in bytes,
// has 45: CDNA5 manual 9.4 and 9.6.
#include "Translation/Addressing.hpp"

namespace wavelift {
namespace {

using Context = TranslationContext;

class WideBufferAddressing : public DwordAddressing {
public:
    explicit WideBufferAddressing(Context& context)
        : DwordAddressing(context), extent(context, context.inst().memory.base) {
        const RdnaMemory& memory = context.inst().memory;
        const IrU32 flags = context.fetch(memory.base, 3);
        extent.stride = scaledStride(context, extent.stride, field(flags, 26, 2));
        isSwizzled = testBit(flags, 28);
        checksStride = testBit(flags, 29);
        isBuffer = field(flags, 30, 2) == 0;

        scalarOffset = convert<u64>(context.fetch(memory.scalarOffset));
        offset = memory.offen ? offsetBy(context.fetch(memory.address, memory.idxen ? 1 : 0), memory.offset)
                              : context.constant(static_cast<u32>(memory.offset));
        // A linear buffer is a swizzled one that interleaves one index, in elements of unlimited size.
        interleaveShift = select(isSwizzled, swizzledIndexBits, 0U);
        withinElement = select(isSwizzled, lowBits(swizzledElementBits), ~u64{0});
        index = memory.idxen ? context.fetch(memory.address) : context.constant(0U);
        const IrU32 withinRun = index & lowOnes<u32>(interleaveShift);
        record = wideProduct(index - withinRun, extent.stride);
        record = record + convert<u64>(withinRun << swizzledElementBits);
    }

    IrBool isLinear() override { return !isSwizzled; }

    Place placeOf(IrBool active, IrU32 skipped, IrU32 size, bool isKnownLinear) override {
        const IrU64 own = convert<u64>(offsetAfter(skipped));
        const IrU64 position = own + scalarOffset;
        const IrU64 end = position + convert<u64>(size);
        const IrU64 start = isKnownLinear ? wideProduct(index, extent.stride) : record;
        const IrBool inBuffer = start + end <= extent.bytes;
        const IrBool inRecord = end <= convert<u64>(extent.stride);
        const IrBool fits = inBuffer & (inRecord | !checksStride);
        if (isKnownLinear) return {extent.base + scalarOffset + start + own, active & (isBuffer & fits), true};
        const IrBool inRange = isBuffer & (isSwizzled | fits);

        const IrU64 inElement = position & withinElement;
        const IrU64 recordAddress = extent.base + record;
        return {recordAddress + ((position - inElement) << interleaveShift) + inElement, active & inRange, true};
    }

private:
    static constexpr u32 swizzledIndexBits = 5, swizzledElementBits = 4;

    WideBufferExtent extent;
    IrBool isSwizzled;
    IrBool checksStride;
    IrBool isBuffer;
    IrU32 index;
    IrU64 scalarOffset;
    IrU32 interleaveShift;
    IrU64 withinElement;
    IrU64 record; // its distance from the base
};

} // namespace

WideBufferExtent::WideBufferExtent(Context& context, const RdnaOperand& descriptor) {
    const Dwords words = fetchDwords(context, descriptor, 16);
    base = pack(words[0], field(words[1], 0, 25));
    const IrU64 upper = pack(words[2], field(words[3], 0, 6)) << 7;
    bytes = upper | convert<u64>(words[1] >> 25);
    stride = field(words[3], 12, 14);
}

std::unique_ptr<Addressing> wideBufferAddressing(Context& context) {
    return std::make_unique<WideBufferAddressing>(context);
}

} // namespace wavelift
