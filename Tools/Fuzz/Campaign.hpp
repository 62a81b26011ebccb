// Differential fuzzing: random programs and states, on the interpreter and on the JIT.
#pragma once

#include "Fuzz/Subject.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace wavelift::fuzz {

constexpr u32 statesPerProgram = 200;

struct CampaignFailure {
    u64 program = 0; // its number in the campaign
    Reproducer reproducer;
};

struct CampaignTotals {
    u64 programs = 0;
    u64 cases = 0;
    u64 faultedCases = 0; // on which both engines gave the same fault
    u64 nestedCases = 0;  // that ended without one, and for which Trial::divergesTwice
    u64 mismatches = 0;   // programs, each of which is left at its first failing case
};

struct CampaignOptions {
    u64 seed = 0;
    /// Of all shards together.
    u64 cases = UINT64_MAX;
    std::optional<double> seconds;
    /// This shard has the programs whose number leaves `shard` when divided by `shardCount`.
    u64 shard = 0;
    u64 shardCount = 1;
    u64 maxFailures = 1;

    std::function<void(const CampaignFailure&)> onFailure;
    std::function<void(const CampaignTotals&)> onProgress;
};

struct CampaignResult {
    CampaignTotals totals;
    size_t opcodeCount = 0; // mnemonics that both engines implement
    std::vector<std::string_view> opcodesMissed;
};

/// Forks, so no other thread may be using the library or stdio.
CampaignResult runCampaign(const Subject& subject, const CampaignOptions& options);

} // namespace wavelift::fuzz
