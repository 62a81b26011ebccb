// How a global, scratch, flat or buffer instruction turns its operands into places in memory.
#pragma once

#include "Translation/MemoryAccess.hpp"

#include <memory>

namespace wavelift {

/// The memory that one instruction addresses. `offset` is added to each lane's address.
class Addressing {
public:
    using Operate = std::function<Dwords(const Place&)>;

    virtual ~Addressing() = default;
    virtual Dwords load(IrBool active, u32 offset, unsigned bytes) = 0;
    virtual void store(IrBool active, u32 offset, unsigned bytes, std::span<const IrU32> data) = 0;
    /// `operate` does the atomic at a place, and gives the old values.
    virtual Dwords atomic(IrBool active, unsigned bytes, const Operate& operate) = 0;
};

/// A buffer. Its range is checked a dword at a time, and so it is accessed, unless it is linear and no lane is only
/// partly in range. Then each lane's access is whole, and has the shapes that one to global memory has.
class DwordAddressing : public Addressing {
public:
    explicit DwordAddressing(TranslationContext& context) : context(context) {}

    Dwords load(IrBool active, u32 skipped, unsigned bytes) final;
    void store(IrBool active, u32 skipped, unsigned bytes, std::span<const IrU32> data) final;
    Dwords atomic(IrBool active, unsigned bytes, const Operate& operate) final;

    /// Uniform: it is not swizzled, and the lane's number is no part of an address.
    virtual IrBool isLinear() = 0;
    /// Of a uniform number of bytes, which are in range as a whole or not at all.
    virtual Place placeOf(IrBool active, IrU32 skipped, IrU32 size, bool isKnownLinear) = 0;

protected:
    virtual bool mayBeScratch() const { return false; }
    virtual Dwords loadByDwords(IrBool active, u32 skipped, unsigned bytes);
    virtual void storeByDwords(IrBool active, u32 skipped, unsigned bytes, std::span<const IrU32> data);
    IrU32 offsetAfter(IrU32 skipped) const;

    TranslationContext& context;
    IrU32 offset; // each lane's

private:
    Dwords accessWholeOr(IrBool active, u32 skipped, unsigned bytes, const Operate& whole,
                         const std::function<Dwords()>& byDwords);
    Place placeOfDword(IrBool active, u32 skipped, IrU32 dword, unsigned size);
};

/// For the current instruction, whose address registers it reads at once.
/// The first is for the FLAT, GLOBAL and SCRATCH encodings; `bytes` is the unit of a scaled offset.
std::unique_ptr<Addressing> flatAddressing(TranslationContext& context, unsigned bytes);
std::unique_ptr<DwordAddressing> bufferAddressing(TranslationContext& context);
std::unique_ptr<Addressing> wideBufferAddressing(TranslationContext& context); // gfx1250's

/// The fields of a buffer descriptor that scalar loads use too.
struct BufferExtent {
    BufferExtent(TranslationContext& context, const RdnaOperand& descriptor);

    IrU64 base;
    IrU32 stride;
    IrU32 records;
};

/// The same on gfx1250.
struct WideBufferExtent {
    WideBufferExtent(TranslationContext& context, const RdnaOperand& descriptor);

    IrU64 base;
    IrU32 stride;
    IrU64 bytes;
};

/// A descriptor's stride times 1, 4, 8 or 32, by its 2-bit `scale`.
IrU32 scaledStride(TranslationContext& context, IrU32 stride, IrU32 scale);

/// `value` times the size of the access, if the instruction has scale_offset.
template <class T>
T scaledOffset(const TranslationContext& context, T value, unsigned bytes) {
    if (!context.inst().memory.scaleOffset || bytes == 1) return value;
    return std::has_single_bit(bytes) ? value << std::countr_zero(bytes) : value * bytes;
}

} // namespace wavelift
