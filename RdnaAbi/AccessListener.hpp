// How a built-in routine tells the interpreter's observer what it reads and writes.
#pragma once

#include "Runtime/Observation.hpp"

namespace wavelift {

class AccessListener {
public:
    /// Before the access is made.
    virtual void hear(MemorySpace space, AccessKind kind, u64 address, u32 bytes, u32 lane) const = 0;

protected:
    ~AccessListener() = default;
};

} // namespace wavelift
