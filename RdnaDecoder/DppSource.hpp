// Which source DPP moves between lanes.
#pragma once

#include "RdnaDecoder/RdnaInstruction.hpp"

namespace wavelift {

/// The manuals say src[0]. But hardware exchanges the sources of these integer opcodes first, and so moves src[1], as
/// AnyPS5 measured and LLVM's isSrc1DPPRevOpcode lists.
inline unsigned dppSourceOf(const RdnaInstruction& inst) {
    using enum RdnaOpcode;
    switch (inst.opcode) {
    case V_SUBREV_NC_U32:
    case V_SUBREV_CO_U32:
    case V_SUBREV_CO_CI_U32: return 1;
    case V_LSHLREV_B32:
    case V_LSHRREV_B32:
    case V_ASHRREV_I32: return inst.generation < RdnaGeneration::Rdna3 ? 1 : 0;
    default: return 0;
    }
}

} // namespace wavelift
