// Counts everything that waves do, and records some of them for the timing model.
#include "Analysis/Profile/AccessCounter.hpp"
#include "Analysis/Profile/Sample.hpp"
#include "Analysis/Sites.hpp"

#include <numeric>
#include <utility>

namespace wavelift::analysis {
namespace {

using enum InstructionClass;

Pipe pipeOf(const InstructionFacts& facts) {
    if (isVectorAlu(facts.kind)) return Pipe::Vector;
    switch (facts.kind) {
    case ScalarAlu:
    case ScalarMemory: return Pipe::Scalar;
    case Lds: return Pipe::Lds;
    case VectorMemory:
    case Scratch:
    case Image:
    case Export: return Pipe::Memory;
    default: return Pipe::None;
    }
}

struct Site {
    Site(const RdnaInstruction& inst, u32 number) : number(number), timed(inst) {
        const InstructionFacts& facts = timed.facts;
        pipe = pipeOf(facts);
        isPlain = !facts.writesExec && !facts.stream && facts.kind != Branch && !facts.startsWith({"v_interp"});
        isFree = facts.startsWith({"s_delay_alu", "s_wait_alu", "s_clause", "s_set_vgpr_msb"});
        // The compiler's `else` goes through both halves' lanes, and is no second divergence.
        mayDiverge = facts.writesExec && !facts.startsWith({"s_xor"});
        entersWholeWave = facts.writesExec && facts.mentions({"saveexec"}) && inst.src[0].isConstant();
    }

    u32 number;
    Pipe pipe;
    bool isPlain; // it is only counted
    bool isFree;  // it takes no time
    bool mayDiverge;
    bool entersWholeWave;
    Histogram byLanes;
    InstructionCounts counts;
    TimedInstruction timed;
};

class Profiler {
public:
    Profiler(const Subject& subject, Profile& profile)
        : subject(subject), profile(profile), laneCount(subject.dispatch.laneCount),
          model(modelOf(subject.kernel.target)), occupancy(occupancyOf(subject, model)), sites(subject.program),
          sample(subject, occupancy.groupsPerUnit), recorders(subject.seats()), accesses(profile, model, laneCount) {}

    InstructionObserver observer() {
        return {.after = [this](const Workgroup&, u32, const auto& inst, const auto& state) { count(inst, state); },
                .onAccess = [this](const Workgroup&, u32, const MemoryAccess& access) { accesses.note(access); },
                .onWave = [this](auto&&... arguments) { switchWave(arguments...); }};
    }

    void finish() {
        std::vector<TimedInstruction*> instructions;
        instructions.reserve(sites.all.size());
        for (const auto& site : sites.all) instructions.push_back(&site->timed);
        const bool isFirst = profile.launches++ == 0;
        Schedule timing =
            schedule(model, occupancy.groupsPerUnit, sample.take(), instructions, isFirst ? Profile::maxSlices : 0);

        double modelled = 0, scaled = 0;
        for (const auto& site : sites.all) {
            modelled += std::accumulate(site->timed.cycles.begin(), site->timed.cycles.end(), 0.0);
            scaled += addToProfile(*site);
        }
        const double scale = modelled != 0 ? scaled / modelled : 0;
        profile.cycles += scale * timing.cycles;
        for (size_t pipe = 0; pipe < pipeNames.size(); ++pipe)
            profile.busyCycles[pipe] += scale * timing.busyCycles[pipe];
        if (!isFirst) return;
        profile.model = model;
        profile.occupancy = occupancy;
        profile.slices = std::move(timing.slices);
        profile.lives = std::move(timing.lives);
    }

private:
    void switchWave(const Workgroup& group, u32 wave, WaveEvent event, const RdnaWaveState& state) {
        std::span<WaveRecorder>& ofGroup = recorders[subject.seatOf(group)];
        if (event == WaveEvent::Start) ++profile.waves;
        if (event == WaveEvent::Start && wave == 0) {
            ++profile.workgroups;
            ofGroup = sample.admit(group);
        }
        recorder = ofGroup.empty() ? nullptr : &ofGroup[wave];
        setExec(execOf(state.scalars, laneCount));
        isWholeWave = false;
    }

    void setExec(u64 value) {
        exec = value;
        activeLanes = std::popcount(value);
    }

    void count(const RdnaInstruction& inst, const RdnaWaveState& state) {
        Site& site = sites.at(inst, state.mode);
        ++site.byLanes.counts[activeLanes];
        if (!site.isPlain || recorder != nullptr) countFully(site, state);
    }

    [[gnu::noinline]] void countFully(Site& site, const RdnaWaveState& state) {
        const InstructionFacts& facts = site.timed.facts;
        TimedStep step{site.number, 1, site.pipe};
        if (site.pipe == Pipe::Vector) step.cycles = vectorCycles(facts.kind);
        if (!accesses.isEmpty()) countAccesses(site, step);
        if (facts.kind == Branch && state.pc != facts.inst.nextPc()) {
            ++site.counts.taken;
            step.cycles = model.takenBranchCycles;
        }
        if (facts.writesExec || facts.kind == Branch) changeExec(site, execOf(state.scalars, laneCount));
        if (recorder != nullptr && !site.isFree) recorder->add(step);
    }

    /// A wave64 skips a half with no active lane.
    u32 vectorCycles(InstructionClass kind) const {
        const std::array cycles{1U, model.transcendentalCycles, model.doubleCycles, model.matrixCycles};
        const bool takesTwoPasses = kind != Matrix && exec >> 32 != 0 && static_cast<u32>(exec) != 0;
        return cycles[static_cast<size_t>(kind)] * (takesTwoPasses ? 2 : 1);
    }

    void changeExec(Site& site, u64 next) {
        // Code that turns every lane on, to spill or to reduce, then goes back to the lanes that it had.
        const bool isRestoring = site.timed.facts.writesExec && std::exchange(isWholeWave, site.entersWholeWave);
        if (site.mayDiverge && !isRestoring && next != 0 && next != exec && (next & ~exec) == 0)
            ++site.counts.divergent;
        setExec(next);
    }

    void countAccesses(Site& site, TimedStep& step) {
        const bool isScalar = site.timed.facts.kind == ScalarMemory;
        const auto [lineCount, banks] = accesses.finish(site.counts, isScalar);
        if (isScalar) return;
        step.pipe = lineCount != 0 ? Pipe::Memory : Pipe::Lds;
        step.cycles = std::clamp<u32>(std::max(lineCount, banks.ideal + banks.conflicts), 1, UINT16_MAX);
    }

    /// Gives the cycles that waves spent on it, scaled from the modelled executions to all.
    double addToProfile(const Site& site) {
        const TimedInstruction& timed = site.timed;
        const InstructionFacts& facts = timed.facts;
        InstructionProfile& total = profile.instructions[facts.inst.pc];
        total.kind = facts.kind;
        total.hasLanes = facts.followsExec;
        u64 count = 0;
        for (u32 lanes = 0; lanes <= laneCount; ++lanes) {
            const u64 times = site.byLanes.counts[lanes];
            count += times;
            if (facts.followsExec) total.activeLanes += times * lanes;
            if (isVectorAlu(facts.kind)) profile.vectorLanes.add(lanes, times);
        }
        total.count += count;
        total += site.counts;
        if (facts.kind == Barrier && timed.barrier.signals) profile.barriers += count;
        if (site.pipe != Pipe::None) {
            profile.sourceOperands.add(facts.sourceOperands, count);
            profile.destinationOperands.add(facts.destinationOperands, count);
        }

        profile.modelledInstructions += timed.modelled;
        WaveCycles cycles{};
        if (timed.modelled == 0 && !site.isFree) cycles[static_cast<size_t>(Activity::Issue)] = count;
        for (size_t activity = 0; activity < cycles.size(); ++activity) {
            if (timed.modelled != 0) cycles[activity] = 1.0 * timed.cycles[activity] * count / timed.modelled;
            total.cycles[activity] += cycles[activity];
        }
        return std::accumulate(cycles.begin(), cycles.end(), 0.0);
    }

    const Subject& subject;
    Profile& profile;
    const u32 laneCount;
    const GpuModel model;
    const Occupancy occupancy;
    Sites<Site> sites;
    Sample sample;
    std::vector<std::span<WaveRecorder>> recorders; // by seat

    // Of the running wave.
    WaveRecorder* recorder = nullptr;
    u64 exec = 0;
    u32 activeLanes = 0;
    bool isWholeWave = false;
    AccessCounter accesses;
};

} // namespace

std::optional<Fault> runProfiled(const Subject& subject, Profile& profile) {
    const auto profiler = std::make_unique<Profiler>(subject, profile);
    const std::optional<Fault> fault = subject.run(profiler->observer());
    profiler->finish();
    return fault;
}

} // namespace wavelift::analysis
