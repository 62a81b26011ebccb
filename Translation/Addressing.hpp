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

/// For the current instruction, whose address registers it reads at once.
std::unique_ptr<Addressing> flatAddressing(TranslationContext& context); // of FLAT, GLOBAL and SCRATCH encodings
std::unique_ptr<Addressing> bufferAddressing(TranslationContext& context);
/// Of the element of a formatted buffer, whose uniform size may be known only at run time.
Place placeOfFormatted(TranslationContext& context, IrU32 bytes);

/// The fields of a buffer descriptor that scalar loads use too.
struct BufferExtent {
    BufferExtent(TranslationContext& context, const RdnaOperand& descriptor);

    IrU64 base;
    IrU32 stride;
    IrU32 records;
};

} // namespace wavelift
