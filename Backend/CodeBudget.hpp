// Bounds the compiled code that stays in memory, by letting go of what was used longest ago.
#pragma once

#include "Support/Bits.hpp"

#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace wavelift {

/// Thread-safe. It is the lasting owner of each piece of code; whoever runs one holds it for that long.
class CodeBudget {
public:
    explicit CodeBudget(u64 maxBytes) : maxBytes(maxBytes) {}

    /// Adds it, or makes it the latest used. That one is kept whatever its size.
    void keep(const std::shared_ptr<const void>& code, u64 bytes);
    void release(const void* code);

private:
    struct Kept {
        std::shared_ptr<const void> code;
        u64 bytes = 0;
    };

    /// Into a list that the caller destroys after unlocking.
    void moveOut(std::list<Kept>::iterator place, std::list<Kept>& gone);

    const u64 maxBytes;
    std::mutex mutex;
    u64 totalBytes = 0;
    std::list<Kept> byUse; // the latest last
    std::unordered_map<const void*, std::list<Kept>::iterator> places;
};

} // namespace wavelift
