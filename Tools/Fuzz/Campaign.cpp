// Programs run in batches, each in a child process that keeps its counts in shared memory. When a child stops early,
// the parent makes the same program and state again, and shrinks them.
#include "Fuzz/Campaign.hpp"

#include "Fuzz/Isolation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>

namespace wavelift::fuzz {
namespace {

using Clock = std::chrono::steady_clock;

constexpr u32 programsPerBatch = 100;
constexpr unsigned secondsPerProgram = 20;
/// Watching a run is slow, so only this many states of a program are searched for new hits.
constexpr u32 watchedStates = 24;

struct Progress {
    CampaignTotals totals;
    u64 program = 0;
    u32 state = 0;
};

class Campaign {
public:
    Campaign(const Subject& subject, const CampaignOptions& options) : subject(subject), options(options) {
        for (const std::string_view mnemonic : subject.opcodes()) mnemonics.emplace(mnemonic, mnemonics.size());
        hitMemory.emplace(mnemonics.size());
        progress.program = options.shard;
    }

    CampaignResult run() {
        while (hasWork() && progress.totals.mismatches < options.maxFailures) {
            const Isolated batch = runIsolated([this] { return runBatch() ? "" : "differs"; });
            if (!batch.output.empty() || !batch.abnormalEnd.empty()) handleFailure();
            if (options.onProgress) options.onProgress(progress.totals);
        }
        CampaignResult result{progress.totals, mnemonics.size()};
        for (const auto& [mnemonic, index] : mnemonics)
            if (!isHit(mnemonic)) result.opcodesMissed.push_back(mnemonic);
        return result;
    }

private:
    bool hasWork() const {
        if (options.seconds && std::chrono::duration<double>(Clock::now() - started).count() >= *options.seconds)
            return false;
        return progress.program < divideRoundingUp(options.cases, statesPerProgram);
    }

    bool& isHit(std::string_view mnemonic) const {
        return static_cast<bool*>(hitMemory->data())[mnemonics.at(mnemonic)];
    }

    Random currentState() const { return {options.seed, progress.program, progress.state}; }

    void finishProgram() {
        ++progress.totals.programs;
        progress.program += options.shardCount;
        progress.state = 0;
    }

    bool runProgram() {
        const std::unique_ptr<Trial> trial = subject.generate(progress.program);
        std::set<std::string_view> wanted = trial->opcodes();
        const u64 count = std::min<u64>(statesPerProgram, options.cases - progress.program * statesPerProgram);
        for (; progress.state < count; ++progress.state) {
            trial->chooseState(currentState());
            ++progress.totals.cases;
            const Verdict verdict = trial->compare();
            if (verdict == Verdict::Differ) return false;
            progress.totals.faultedCases += verdict == Verdict::FaultAlike ? 1 : 0;
            progress.totals.nestedCases += verdict == Verdict::Agree && trial->divergesTwice() ? 1 : 0;
            if (progress.state >= watchedStates) continue;
            std::erase_if(wanted, [this](std::string_view mnemonic) { return isHit(mnemonic); });
            if (wanted.empty()) continue;
            for (const std::string_view mnemonic : trial->hits()) isHit(mnemonic) = true;
        }
        return true;
    }

    bool runBatch() {
        for (u32 count = 0; count < programsPerBatch && hasWork(); ++count) {
            limitProcessorTime(secondsPerProgram);
            if (!runProgram()) return false;
            finishProgram();
        }
        return true;
    }

    void handleFailure() {
        const std::unique_ptr<Trial> trial = subject.generate(progress.program);
        trial->chooseState(currentState());
        options.onFailure(
            {progress.program, trial->reproduce(fmt::format("program {} of seed {}", progress.program, options.seed))});
        ++progress.totals.mismatches;
        finishProgram();
    }

    const Subject& subject;
    const CampaignOptions& options;
    const Clock::time_point started = Clock::now();
    std::map<std::string_view, size_t> mnemonics;
    std::optional<SharedMemory> hitMemory;
    SharedMemory progressMemory{sizeof(Progress)};
    Progress& progress = *new (progressMemory.data()) Progress;
};

} // namespace

CampaignResult runCampaign(const Subject& subject, const CampaignOptions& options) {
    return Campaign(subject, options).run();
}

} // namespace wavelift::fuzz
