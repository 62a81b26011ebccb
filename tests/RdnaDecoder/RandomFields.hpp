// Random values for the fields that a row uses.
#pragma once

#include "RdnaDecoder/RdnaTable.hpp"

#include <random>

namespace wavelift {

/// Mostly a valid instruction. Unused fields are 0, since LLVM rejects anything else in many of them.
std::vector<u8> randomInstruction(const RdnaTarget& target, unsigned waveSize, const RdnaRow& row, RdnaForm form,
                                  std::mt19937& random);

} // namespace wavelift
