// Differential fuzzing: random programs and states, on the interpreter and on the JIT.
#pragma once

#include "Diff/Differ.hpp"

namespace wavelift::fuzz {

constexpr u32 statesPerProgram = 200;

struct CampaignFailure {
    u64 program = 0;        // its number in the campaign
    u32 instructions = 0;   // once shrunk
    std::string reproducer; // in the instruction-test format
};

struct CampaignTotals {
    u64 programs = 0;
    u64 cases = 0;
    u64 faultedCases = 0; // on which both engines gave the same fault
    u64 mismatches = 0;   // programs, each of which is left at its first failing case
};

struct CampaignOptions {
    /// Programs take turns among the instruction sets of these.
    std::vector<RdnaTarget> targets;
    u64 seed = 0;
    /// Of all shards together.
    u64 cases = UINT64_MAX;
    std::optional<double> seconds;
    /// This shard has the programs whose number leaves `shard` when divided by `shardCount`.
    u64 shard = 0;
    u64 shardCount = 1;
    u64 maxFailures = 1;
    JitFactory createJit;

    std::function<void(const CampaignFailure&)> onFailure;
    std::function<void(const CampaignTotals&)> onProgress;
};

struct CampaignResult {
    CampaignTotals totals;
    size_t opcodeCount = 0; // mnemonics that both engines implement on the targets
    std::vector<std::string_view> opcodesMissed;
};

/// The JIT runs with the IR verifier on. Forks, so the caller must have no other thread.
CampaignResult runCampaign(const CampaignOptions& options);

} // namespace wavelift::fuzz
