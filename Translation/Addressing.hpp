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

/// Memory whose range is checked a dword at a time.
class DwordAddressing : public Addressing {
public:
    Dwords load(IrBool active, u32 offset, unsigned bytes) override {
        const unsigned size = std::min(bytes, 4U);
        Dwords data;
        for (unsigned done = 0; done < bytes; done += 4)
            data.push_back(placeOf(active, offset + done, size).load(size)[0]);
        return data;
    }

    void store(IrBool active, u32 offset, unsigned bytes, std::span<const IrU32> data) override {
        const unsigned size = std::min(bytes, 4U);
        for (unsigned done = 0; done < bytes; done += 4)
            placeOf(active, offset + done, size).store(size, data.subspan(done / 4, 1));
    }

    Dwords atomic(IrBool active, unsigned bytes, const Operate& operate) final {
        return operate(placeOf(active, 0, bytes));
    }

protected:
    virtual Place placeOf(IrBool active, u32 offset, unsigned bytes) = 0;
};

/// For the current instruction, whose address registers it reads at once.
/// The first is for the FLAT, GLOBAL and SCRATCH encodings; `bytes` is the unit of a scaled offset.
std::unique_ptr<Addressing> flatAddressing(TranslationContext& context, unsigned bytes);
std::unique_ptr<Addressing> bufferAddressing(TranslationContext& context);
std::unique_ptr<Addressing> wideBufferAddressing(TranslationContext& context); // gfx1250's
/// Of the element of a formatted buffer, whose uniform size may be known only at run time.
Place placeOfFormatted(TranslationContext& context, IrU32 bytes);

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
