// Programs run in batches, each in a child process that keeps its counts in shared memory. When a child stops early,
// the parent makes the same program and state again, and shrinks them.
#include "Fuzz/Campaign.hpp"

#include "Fuzz/Comparison.hpp"
#include "Fuzz/Generator.hpp"
#include "Fuzz/Hits.hpp"
#include "Fuzz/Isolation.hpp"
#include "Fuzz/Reproducer.hpp"

#include <fmt/core.h>

#include <algorithm>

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
    explicit Campaign(const CampaignOptions& options) : options(options), states(options.seed) {
        std::map<u8, std::vector<RdnaTarget>> bySet;
        for (const RdnaTarget& target : options.targets) bySet[target.instructionSet].push_back(target);
        for (auto& [set, chips] : bySet) {
            for (const RdnaRow* row : Catalog::of(chips[0]).all) mnemonics.emplace(row->mnemonic(), mnemonics.size());
            instructionSets.push_back(std::move(chips));
        }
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
            if (!isHit(index)) result.opcodesMissed.push_back(mnemonic);
        return result;
    }

private:
    bool hasWork() const {
        if (options.seconds && std::chrono::duration<double>(Clock::now() - started).count() >= *options.seconds)
            return false;
        return progress.program < divideRoundingUp(options.cases, statesPerProgram);
    }

    bool& isHit(size_t mnemonic) const { return static_cast<bool*>(hitMemory->data())[mnemonic]; }
    bool& isHit(const RdnaRow* row) const { return isHit(mnemonics.at(row->mnemonic())); }

    Program currentProgram() const {
        const std::vector<RdnaTarget>& chips = instructionSets[progress.program % instructionSets.size()];
        return generateProgram(Random{options.seed, progress.program}.among(chips), options.seed,
                               progress.program / instructionSets.size());
    }

    void fillCurrent(CaseState& state, const Program& program) const {
        states.fill(state, program, Random{options.seed, progress.program, progress.state});
    }

    void finishProgram() {
        ++progress.totals.programs;
        progress.program += options.shardCount;
        progress.state = 0;
    }

    bool hasNewOpcodes(const std::vector<RdnaInstruction>& instructions) const {
        return std::ranges::any_of(instructions, [&](const RdnaInstruction& instruction) {
            return !isHit(instruction.row) || (instruction.isDual() && !isHit(instruction.dual.row));
        });
    }

    bool runProgram() {
        const Program program = currentProgram();
        const std::vector<RdnaInstruction> instructions = program.instructions();
        const u64 count = std::min<u64>(statesPerProgram, options.cases - progress.program * statesPerProgram);
        Comparison comparison(program, options.createJit);
        CaseState initial = program.setup.blankState(program.target.waveSize);
        for (; progress.state < count; ++progress.state) {
            fillCurrent(initial, program);
            ++progress.totals.cases;
            if (!comparison.agreesOn(initial)) return false;
            progress.totals.faultedCases += comparison.expected.fault ? 1 : 0;
            if (progress.state < watchedStates && program.setup.observesRegisters() && hasNewOpcodes(instructions))
                for (const RdnaRow* row : findHits(program, initial)) isHit(row) = true;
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
        const Program program = currentProgram();
        FailingCase failing{program, program.setup.blankState(program.target.waveSize)};
        fillCurrent(failing.initial, program);
        const bool hasReference = !runIsolated([&] {
                                       limitProcessorTime(secondsPerProgram);
                                       return interpret(program, failing.initial) ? "ends" : "";
                                   }).output.empty();
        if (hasReference) failing = shrink(std::move(failing), options.createJit, states);
        const std::string title = fmt::format("program {} of seed {}", progress.program, options.seed);
        options.onFailure({progress.program, static_cast<u32>(failing.program.instructions().size()),
                           writeReproducer(failing, title, options.createJit, hasReference)});
        ++progress.totals.mismatches;
        finishProgram();
    }

    const CampaignOptions& options;
    const Clock::time_point started = Clock::now();
    const StateMaker states;
    std::vector<std::vector<RdnaTarget>> instructionSets;
    std::map<std::string_view, size_t> mnemonics;
    std::optional<SharedMemory> hitMemory;
    SharedMemory progressMemory{sizeof(Progress)};
    Progress& progress = *new (progressMemory.data()) Progress;
};

} // namespace

CampaignResult runCampaign(const CampaignOptions& options) { return Campaign(options).run(); }

} // namespace wavelift::fuzz
