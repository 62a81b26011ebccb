// Shows the host what one instruction wrote; see RdnaWatch.
#pragma once

#include "Translation/TranslationContext.hpp"

namespace wavelift {

/// Made before the instruction is translated, and emitted after. It emits nothing unless the pc is watched.
class WatchPoint {
public:
    WatchPoint(TranslationContext& context, u64 pc);
    void emit(const RdnaInstruction& inst) const;

private:
    IrU32 nextPc(const RdnaInstruction& inst) const;

    TranslationContext& context;
    const RdnaRegisterSet* shown = nullptr;
    std::optional<IrBool> lanes;
};

} // namespace wavelift
