// Scratch interleaves its lanes by dwords, so the rare access that straddles two goes a byte at a time.
#pragma once

#include "Translation/MemoryAccess.hpp"

namespace wavelift {

/// Where the access's byte of this index is, for the lanes that straddle.
using BytePlace = std::function<Place(IrU32 index)>;

/// The active lanes whose first `size` bytes, at most 4, straddle. Nothing if none can.
std::optional<IrBool> straddlers(TranslationContext& context, IrBool active, IrU32 offset, unsigned size);

/// Replaces those lanes of `data`.
void loadBytes(TranslationContext& context, IrBool lanes, unsigned bytes, const BytePlace& place, Dwords& data);
void storeBytes(TranslationContext& context, IrBool lanes, unsigned bytes, const BytePlace& place,
                std::span<const IrU32> data);

} // namespace wavelift
