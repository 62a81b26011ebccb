// LLVM's assembler and disassembler as an oracle. They run in a child process, since the disassembler crashes on some
// invalid bytes.
#pragma once

#include "RdnaDecoder/RdnaTarget.hpp"

#include <string>
#include <vector>

namespace wavelift {

using Bytes = std::vector<u8>;

struct LlvmMc {
    RdnaTarget target;
    unsigned waveSize = 32;

    /// For each input, the text of the instructions in it, one per line; empty if the first is invalid.
    std::vector<std::string> disassemble(const std::vector<Bytes>& inputs) const;

    /// For each line, its bytes; none if LLVM rejects it.
    std::vector<Bytes> assemble(const std::vector<std::string>& lines) const;
};

} // namespace wavelift
