// Assembly text to a relocatable code object, through LLVM's assembler. Safe to call from any thread.
#pragma once

#include "RdnaDecoder/RdnaTarget.hpp"

#include <vector>

namespace wavelift {

struct AssembledText {
    std::vector<u8> elf;
    u32 waveSize = 32;
    /// The text declared no kernel, so an s_endpgm was added to its end.
    bool isBare = false;
};

/// Without a target, the text must name one in `.amdgcn_target`. A `waveSize` of 0 means the one in its kernel
/// descriptors, or else 32. The text cannot read files, print, or expand past a limit. The error of bad text shows
/// its first bad lines.
AssembledText assemble(std::string_view text, const std::optional<RdnaTarget>& target, u32 waveSize);

} // namespace wavelift
