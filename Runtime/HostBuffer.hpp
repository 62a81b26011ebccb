// Zeroed host memory, aligned for any vector access.
#pragma once

#include "Support/Bits.hpp"

#include <cstdlib>
#include <memory>

namespace wavelift {

class HostBuffer {
public:
    static constexpr u64 alignment = 64;

    HostBuffer() = default;
    /// Fails with OverLimit if the host has no room. Untouched pages cost nothing.
    explicit HostBuffer(u64 size);

    u8* data() const { return start; }
    u64 size() const { return bytes; }

private:
    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    std::unique_ptr<void, Free> storage;
    u8* start = nullptr;
    u64 bytes = 0;
};

} // namespace wavelift
