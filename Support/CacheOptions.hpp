// Where compiled code is kept, and how much of it.
#pragma once

#include "Support/Bits.hpp"

#include <string>

namespace wavelift {

struct CacheOptions {
    std::string folder; // empty to keep nothing on disk
    u64 diskBytes = u64{1} << 30;
    u64 memoryBytes = u64{256} << 20;
};

} // namespace wavelift
