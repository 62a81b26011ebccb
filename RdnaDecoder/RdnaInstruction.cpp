// The members of RdnaInstruction that need the tables.
#include "RdnaDecoder/RdnaInstruction.hpp"

#include "RdnaDecoder/RdnaTable.hpp"

#include <algorithm>

namespace wavelift {

std::string_view RdnaInstruction::mnemonic() const { return row->mnemonic(); }

std::array<RdnaInstruction, 2> RdnaInstruction::halves() const {
    RdnaInstruction x = *this;
    x.dual = {};
    RdnaInstruction y = x;
    y.opcode = dual.opcode;
    y.row = dual.row;
    y.dst[0] = dual.dst;
    std::ranges::copy(dual.src, y.src.begin());
    y.srcCount = std::ranges::count_if(dual.src, &RdnaOperand::isPresent);
    return {x, y};
}

} // namespace wavelift
