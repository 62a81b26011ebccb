// A question to ask before calling code that aborts when memory runs out.
#pragma once

#include "Support/Bits.hpp"

#include <cstdlib>

namespace wavelift {

/// Whether the process could allocate this much now. It touches none of it.
inline bool hasRoomFor(u64 bytes) {
    void* volatile trial = std::malloc(bytes);
    const bool hasRoom = trial != nullptr;
    std::free(trial);
    return hasRoom;
}

} // namespace wavelift
