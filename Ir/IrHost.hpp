// What a backend asks of the passes.
#pragma once

#include "Support/Bits.hpp"

namespace wavelift {

/// What passes know of the machine that will run the function.
struct IrHost {
    unsigned vectorLanes = 16; // of 32 bits
    unsigned vectorRegisters = 32;
    u32 cutInterval = 2000;    // instructions between the cuts in a long function
    u32 maxPatternSpan = 4096; // between the lanes of a shaped access to global memory
    u32 localMargin = 4096;    // zeroed bytes on each side of local memory
};

/// Fast code speculates. Careful code takes over from a checkpoint when a guard fails. They share one frame layout.
enum class IrVariant { Fast, Careful };

} // namespace wavelift
