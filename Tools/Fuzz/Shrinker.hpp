// The search for a smaller case that still fails. Each guest says what a smaller case is.
#pragma once

#include "Fuzz/Isolation.hpp"

#include <optional>

namespace wavelift::fuzz {

/// It gives up after about 20 seconds of processor time.
class Shrinker {
public:
    virtual ~Shrinker() = default;

protected:
    /// Removes runs of statements, long ones first, and then single ones by `bypass`, for as long as that helps.
    void shrinkProgram();

    /// Runs `differs` in a child. It goes through some candidates, and says which it has reached. Returns the one at
    /// which it gave true, crashed or hung.
    std::optional<size_t> findFailure(const std::function<bool(volatile size_t& reached)>& differs);

    /// Calls `blank` on a range and, where that gives false, on its halves, down to `unit` elements.
    static void blankPieces(size_t first, size_t count, size_t unit,
                            const std::function<bool(size_t first, size_t count)>& blank);

private:
    // These describe the smallest failing case so far, or try to replace it.
    virtual size_t instructionCount() const = 0;
    virtual size_t statementCount() const = 0;
    virtual void simplifySetup() = 0;
    virtual void remove(size_t first, size_t end) = 0;
    /// Removes a statement, and keeps what depends on it working.
    virtual void bypass(size_t index) = 0;

    static constexpr double maxSeconds = 20;

    SharedMemory progress{sizeof(size_t)};
    double deadline = childSeconds() + maxSeconds;
};

} // namespace wavelift::fuzz
