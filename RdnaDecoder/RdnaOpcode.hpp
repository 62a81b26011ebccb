// One opcode per meaning, whatever the generation or encoding. Each is named by its newest mnemonic: gfx10's
// global_load_dword is GLOBAL_LOAD_B32. Where a rename changed the meaning both names exist (V_MIN_F32 and
// V_MIN_NUM_F32, DS_CMPST_B32 and DS_CMPSTORE_B32). The halves of a VOPD are ordinary opcodes.
#pragma once

#include "Support/Bits.hpp"

#include <string_view>

namespace wavelift {

enum class RdnaOpcode : u16 {
#define RDNA_OPCODE(enumerator, name) enumerator,
#include "RdnaDecoder/Generated/Opcodes.def"
#undef RDNA_OPCODE
};

/// Opcodes are numbered from 0 to rdnaOpcodeCount - 1.
inline constexpr unsigned rdnaOpcodeCount = 0
#define RDNA_OPCODE(enumerator, name) +1 // NOLINT(bugprone-macro-parentheses)
#include "RdnaDecoder/Generated/Opcodes.def"
#undef RDNA_OPCODE
    ;

/// In lower case: "global_load_b32". RdnaInstruction::mnemonic() gives the target's own spelling.
std::string_view opcodeName(RdnaOpcode opcode);

} // namespace wavelift
