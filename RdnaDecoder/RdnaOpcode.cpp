// The names of the opcodes.
#include "RdnaDecoder/RdnaOpcode.hpp"

namespace wavelift {

std::string_view opcodeName(RdnaOpcode opcode) {
    static constexpr const char* names[] = {
#define RDNA_OPCODE(enumerator, name) name,
#include "RdnaDecoder/Generated/Opcodes.def"
#undef RDNA_OPCODE
    };
    return names[static_cast<u16>(opcode)];
}

} // namespace wavelift
