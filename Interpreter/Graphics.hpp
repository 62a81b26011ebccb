// Where the lanes of an image atomic act. It is a space as in MemorySpaces.hpp, but for atomics alone.
#pragma once

#include "Interpreter/MemorySpaces.hpp"

namespace wavelift::interpreter {

class ImageSpace {
public:
    ImageSpace(Wave& wave, const RdnaInstruction& inst);

    void locate(u32 bytes, LanePlaces& places) const { texels.locate(bytes, places); }

    u64 lanes;

private:
    GlobalSpace texels; // of the lanes that are in range
};

} // namespace wavelift::interpreter
