// Finds barriers that can never complete: every wave waits, or those that do not wait spin without changing anything.
#pragma once

#include "Analysis/Check/CheckedWave.hpp"

#include <chrono>

namespace wavelift::analysis {

class Deadlocks {
public:
    Deadlocks(std::span<const CheckedWave> waves, Findings& findings)
        : waves(waves), findings(findings), spins(waves.size()) {}

    /// Something happened that another wave could be waiting for.
    void noteProgress() { ++progress; }
    void noteGlobalRead() { ++globalReads; }
    /// A wave yields. Gives the fault that should stop the launch, if it is stuck.
    std::optional<Fault> checkSpin(const CheckedWave& wave, const RdnaWaveState& state);
    /// The scheduler found that no wave can go on.
    void explain(const Fault& deadlock);

private:
    /// What a wave has done since the last progress.
    struct Spin {
        u64 progress = 0;
        u64 globalReads = 0;
        std::chrono::steady_clock::time_point since;
        u64 yields = 0;
        u64 stateHash = 0;
        bool repeats = false;
    };

    bool isSpinning(const CheckedWave& wave) const;
    void report(const CheckedWave& waiter, const CheckedWave* other, const char* reason, const char* role);

    std::span<const CheckedWave> waves;
    Findings& findings;
    std::vector<Spin> spins;
    u64 progress = 1;
    u64 globalReads = 0;
};

} // namespace wavelift::analysis
