#include "Fuzz/Shrinker.hpp"

#include <algorithm>
#include <cstdint>

namespace wavelift::fuzz {

void Shrinker::shrinkProgram() {
    for (size_t before = SIZE_MAX; instructionCount() < before;) {
        before = instructionCount();
        simplifySetup();
        for (size_t length = std::max<size_t>(before / 2, 1); length > 0; length /= 2)
            for (size_t end = statementCount(); end > 0; end = std::min(end - std::min(length, end), statementCount()))
                remove(end - std::min(length, end), end);
        for (size_t end = statementCount(); end > 0; end = std::min(end - 1, statementCount())) bypass(end - 1);
    }
}

std::optional<size_t> Shrinker::findFailure(const std::function<bool(volatile size_t&)>& differs) {
    constexpr unsigned secondsPerTrial = 2;
    if (childSeconds() > deadline) return std::nullopt;
    volatile size_t& reached = *static_cast<volatile size_t*>(progress.data());
    reached = 0;
    const Isolated result = runIsolated([&] {
        limitProcessorTime(secondsPerTrial);
        return differs(reached) ? "differs" : "";
    });
    if (result.output.empty() && result.abnormalEnd.empty()) return std::nullopt;
    return size_t{reached};
}

void Shrinker::blankPieces(size_t first, size_t count, size_t unit, const std::function<bool(size_t, size_t)>& blank) {
    if (blank(first, count) || count <= unit) return;
    blankPieces(first, count / 2, unit, blank);
    blankPieces(first + count / 2, count - count / 2, unit, blank);
}

} // namespace wavelift::fuzz
