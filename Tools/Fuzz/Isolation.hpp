// Runs work in a child process, so that a crash or a hang in an engine is a finding like any other.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace wavelift::fuzz {

struct Isolated {
    std::string output;
    /// How the work ended, if it did not return: an error's message, a signal, or the time limit.
    std::string abnormalEnd;
};

/// The caller must have no other thread.
Isolated runIsolated(const std::function<std::string()>& work);

/// Ends this child once it has used this much more processor time. Wall time would depend on the machine's load.
void limitProcessorTime(unsigned seconds);

/// Used so far by children that have ended.
double childSeconds();

/// Zeroed memory whose changes in a child the parent sees.
class SharedMemory {
public:
    explicit SharedMemory(size_t size);
    SharedMemory(const SharedMemory&) = delete;
    SharedMemory& operator=(const SharedMemory&) = delete;
    ~SharedMemory();

    void* data() const { return start; }

private:
    size_t size;
    void* start;
};

} // namespace wavelift::fuzz
