// `auto`: interprets, and times that. Code is fetched once the interpreter's past and foreseen time would pay for it.
// Workgroups start in it as soon as it is there, and one that runs for long moves to the JIT between two rounds.
#include "Api/EngineSet.hpp"
#include "Runtime/FloatState.hpp"

#include <algorithm>
#include <utility>

namespace wavelift {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = EngineSet::Seconds;
using namespace std::chrono_literals;

/// Interpreting between two decisions.
constexpr Seconds sampleTime = 300us;
constexpr Seconds coldTime = 4ms;
/// Several times what a hit takes, since most looks miss.
constexpr Seconds loadTime = 1500us;
/// Between short workgroups. Cancellation waits for it.
constexpr Seconds napTime = 2ms;

class AutoRunner final : public WaveRunner {
public:
    AutoRunner(EngineSet& engines, const Dispatch& dispatch, Workgroup& group)
        : engines(engines), dispatch(dispatch), group(group),
          interpreting(engines.interpreter().createInterpreterRunner(dispatch, group)) {}
    AutoRunner(const AutoRunner&) = delete;
    AutoRunner& operator=(const AutoRunner&) = delete;
    ~AutoRunner() override {
        const DefaultFloatState floatState; // any call that destroys a handle may come here
        endGroup();
        for (const Entry& entry : entries)
            if (entry.wanted) --entry.wanted->threads;
    }

    void start() override {
        Entry& next = entries[group.isWhole ? 1 : 0];
        if (!next.held) prepareGroup(next);
        current = next.held ? static_cast<WaveRunner*>(&jitRunner()) : interpreting.get();
        current->start();
    }

    bool restart() override {
        endGroup();
        sample = {};
        return interpreting->restart() && (!compiled || compiled->restart());
    }

    void runRound() override {
        if (current != interpreting.get() || (!resumptions.empty() && handOver())) return compiled->runRound();
        // A round may be long, so the first of the first two workgroups is timed wave by wave.
        if (std::exchange(isFirstRound, false) && sample.groupsEnded < 2) {
            for (u32 wave = 0; wave < group.waveCount; ++wave) {
                timed((wave + 1.0) / group.waveCount, [&] { interpreting->runTurn(wave); });
                if (group.waves[wave].status == WaveStatus::Faulted) return;
            }
        } else {
            timed(1, [&] { interpreting->runRound(); });
        }
        if (groupTime > nextResumption) wantResumptions();
    }

private:
    struct Entry {
        std::shared_ptr<WantedFunction> wanted;
        std::shared_ptr<const JitFunction> held;
    };

    /// What this runner has interpreted of the dispatch.
    struct Sample {
        Seconds time{};
        Seconds nextLook = coldTime;
        double groupsEnded = 0;
        Seconds napped{};
        Seconds timeLeft{};                                 // in the interpreter, by the latest look
        std::optional<std::pair<double, Seconds>> warmFrom; // workgroups done, and `time`, when a wave first ended
    };

    /// Fitted to the benchmarks, most of which it gets to within a quarter.
    Seconds compileTime() const {
        const auto [scalar, vector, global] = interpreting->instructionsSeen();
        return 4ms + 100us * scalar + 60us * vector + 1500us * global;
    }

    JitRunner& jitRunner() {
        if (!compiled) compiled = engines.jit().createJitRunner(dispatch, group);
        return *compiled;
    }

    /// Workgroups go out in order.
    double groupsLeft() const {
        const Dim3 count = dispatch.groupCount();
        const double number = (static_cast<double>(group.id[2]) * count[1] + group.id[1]) * count[0] + group.id[0];
        return static_cast<double>(count[0]) * count[1] * count[2] - number - 1;
    }

    void consider(const Entry& entry, Seconds work) {
        if (work <= loadTime) return;
        // On a core that is idle anyway, compiling in vain costs little.
        const Seconds cost = std::max(compileTime(), Seconds(entry.wanted->secondsToCompile));
        const bool pays = work > cost * (engines.hasSpareCore() ? 0.5 : 1);
        engines.pursue(entry.wanted, pays ? JitEffort::Compile : JitEffort::Load, work);
    }

    void endGroup() {
        if (running) {
            running->wanted->interpretedSeconds += groupTime.count();
            ++sample.groupsEnded;
        }
        running = nullptr;
        groupTime = {};
        isFirstRound = true;
        nextResumption = loadTime;
        resumptions.clear();
    }

    /// Interpreting beside the compiler gains little when most of the work will be left anyway, and it has costs: the
    /// system may put both threads on one core, and the code waits for a workgroup to end.
    Seconds napLimit() const {
        if (engines.hasSpareCore()) return sample.timeLeft > 2 * compileTime() ? sample.timeLeft / 3 : 0s;
        return sample.timeLeft > compileTime() ? 2 * sample.timeLeft : 0s;
    }

    void prepareGroup(Entry& next) {
        const Seconds nap = std::max(napTime, 8 * groupTime);
        endGroup();
        if (!next.wanted) {
            next.wanted = engines.want(Specialisation::of(dispatch, group.isWhole));
            ++next.wanted->threads;
        }
        consider(next, next.wanted->timeSpent());
        if (next.wanted->isCompiling) {
            const Seconds allowed = std::min(nap, napLimit() - sample.napped);
            if (allowed > 0s) {
                next.wanted->awaitCompiler(allowed);
                sample.napped += allowed;
            }
        }
        next.held = engines.hold(*next.wanted);
        if (!next.held) running = &next;
    }

    template <class Work>
    void timed(double shareOfGroup, Work work) {
        const Clock::time_point start = Clock::now();
        work();
        const Seconds taken = Clock::now() - start;
        groupTime += taken;
        sample.time += taken;
        const double done = sample.groupsEnded + shareOfGroup;
        // Until a wave has ended, the time is mostly decoding and page faults, unless it is long.
        if (!sample.warmFrom && group.waves[0].status == WaveStatus::Done) {
            sample.warmFrom = {done, sample.time};
            sample.nextLook = sample.time + sampleTime;
        }
        if (sample.time > sample.nextLook) look(done);
    }

    void look(double done) {
        sample.nextLook = sample.time + sampleTime;
        const auto [coldDone, coldSpent] = sample.warmFrom.value_or(std::pair(0.0, 0s));
        const Seconds perGroup = (sample.time - coldSpent) / std::max(done - coldDone, 1.0 / group.waveCount);
        sample.timeLeft = perGroup * groupsLeft() / dispatch.hostThreads;
        // The few workgroups at the grid's edge say nothing about how many like them will come.
        consider(*running, running->wanted->timeSpent() + (group.isWhole ? sample.timeLeft : 0s));
    }

    /// Visits each unfinished wave, with the function that would take it on. False if one cannot be moved now.
    template <class Visit>
    bool forEachRestingWave(Visit visit) {
        Specialisation key = Specialisation::of(dispatch, group.isWhole);
        for (u32 wave = 0; wave < group.waveCount; ++wave) {
            if (group.waves[wave].status == WaveStatus::Done) continue;
            const std::optional<RestingWave> rest = interpreting->restOf(wave);
            if (!rest) return false;
            key.from = rest->place;
            if (!visit(wave, *rest, key)) return false;
        }
        return true;
    }

    /// Waves often rest at different places, so this asks for one more function each time.
    void wantResumptions() {
        forEachRestingWave([&](u32, const RestingWave&, const Specialisation& key) {
            Entry& entry = resumptions[key];
            if (!entry.wanted) entry.wanted = engines.want(key);
            consider(entry, groupTime);
            nextResumption = groupTime * 1.25;
            return entry.wanted->isReady.load();
        });
    }

    bool handOver() {
        const auto hasCode = [&](u32, const RestingWave&, const Specialisation& key) {
            const auto known = resumptions.find(key);
            return known != resumptions.end() && (known->second.held = engines.hold(*known->second.wanted));
        };
        if (!forEachRestingWave(hasCode)) return false;
        forEachRestingWave([&](u32 wave, const RestingWave& rest, const Specialisation&) {
            jitRunner().adopt(wave, rest);
            current = compiled.get();
            return true;
        });
        return current != interpreting.get();
    }

    EngineSet& engines;
    const Dispatch& dispatch;
    Workgroup& group;
    const std::unique_ptr<InterpreterRunner> interpreting;
    std::unique_ptr<JitRunner> compiled;
    WaveRunner* current = nullptr;
    std::array<Entry, 2> entries; // for partial and for whole workgroups
    Sample sample;

    // Of the workgroup that was last started in the interpreter:
    Entry* running = nullptr;
    Seconds groupTime{};
    bool isFirstRound = false;
    Seconds nextResumption{};
    std::map<Specialisation, Entry> resumptions;
};

} // namespace

std::unique_ptr<WaveRunner> EngineSet::createRunner(const Dispatch& dispatch, Workgroup& group) {
    return std::make_unique<AutoRunner>(*this, dispatch, group);
}

} // namespace wavelift
