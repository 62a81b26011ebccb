// Each wave issues in order, at most one instruction in a cycle. A pipe goes to the wave that was ready first.
#include "Analysis/Profile/IssueModel.hpp"

#include <algorithm>
#include <utility>

namespace wavelift::analysis {
namespace {

/// Which of some waves is ready first. It is a tournament whose entries are a time above a slot's number.
class ReadyQueue {
public:
    explicit ReadyQueue(u32 slots) : leaves(std::bit_ceil(slots)), entries(2 * leaves, absent) {}

    bool isEmpty() const { return entries[1] == absent; }
    u32 first() const { return entries[1] & lowBits(slotBits); }
    void set(u32 slot, u64 time) { update(slot, time << slotBits | slot); }
    void remove(u32 slot) { update(slot, absent); }

private:
    static constexpr u32 slotBits = 10;
    static constexpr u64 absent = ~u64{0};

    void update(u32 slot, u64 entry) {
        for (u32 node = leaves + slot; node != 0; node /= 2) {
            entries[node] = entry;
            entry = std::min(entry, entries[node ^ 1]);
        }
    }

    u32 leaves;
    std::vector<u64> entries;
};

struct StreamTimes {
    u64 issued = 0;
    std::array<u64, maxInFlight + 1> completions{}; // of the last operations, by their number

    /// When at most `inFlight` are left.
    u64 drainedTo(u32 inFlight) const {
        return issued > inFlight ? completions[(issued - inFlight - 1) % completions.size()] : 0;
    }
    void add(u64 completion) {
        completions[issued % completions.size()] = std::max(completion, drainedTo(0));
        ++issued;
    }
};

struct Resident;

/// The times that a slot's earlier waves left here are all in the past.
struct Wave {
    const TimedStep* next = nullptr;
    const TimedStep* end = nullptr;
    u64 clock = 0;
    Resident* group = nullptr;
    u16 slot = 0;
    u16 simd = 0;
    bool hasArrived = false; // at a barrier that has not completed
    bool isParked = false;
    u64 releasedAt = 0;
    size_t life = 0;
    std::vector<u64> readyAt; // by register
    std::array<StreamTimes, streamCount> streams;
};

struct Resident {
    std::span<Wave> waves;
    u32 live = 0;
    u32 arrivals = 0;
    u64 latest = 0; // arrival or end
};

class ComputeUnit {
public:
    ComputeUnit(const GpuModel& model, u32 resident, std::span<const RecordedGroup> groups,
                std::span<TimedInstruction* const> instructions, size_t maxSlices)
        : model(model), waiting(groups), instructions(instructions), slicesLeft(maxSlices),
          residents(std::min<size_t>(resident, groups.size())), waves(residents.size() * groups.front().waves.size()),
          queue(waves.size()), freeAt(pipeNames.size() * model.simds) {
        u16 registers = firstVgpr;
        for (const TimedInstruction* each : instructions) registers = std::max(registers, each->facts.registerEnd);
        const size_t perGroup = groups.front().waves.size();
        for (size_t slot = 0; slot < waves.size(); ++slot) {
            Wave& wave = waves[slot];
            wave.slot = slot;
            wave.simd = slot % model.simds;
            wave.group = &residents[slot / perGroup];
            wave.group->waves = std::span(waves).subspan(slot / perGroup * perGroup, perGroup);
            wave.readyAt.resize(registers);
        }
    }

    Schedule run() {
        for (Resident& resident : residents) startGroup(resident);
        while (true) {
            while (!woken.empty()) {
                Wave& wave = *woken.back();
                woken.pop_back();
                advance(wave);
            }
            if (queue.isEmpty()) break;
            Wave& wave = waves[queue.first()];
            issue(wave);
            advance(wave);
        }
        for (size_t pipe = 0; pipe < busy.size(); ++pipe)
            result.busyCycles[pipe] = static_cast<double>(busy[pipe]) / (isPerSimd(Pipe(pipe)) ? model.simds : 1);
        return std::move(result);
    }

private:
    static bool isPerSimd(Pipe pipe) { return pipe <= Pipe::Vector; }

    void startGroup(Resident& resident) {
        const RecordedGroup& group = waiting.front();
        waiting = waiting.subspan(1);
        resident.live = resident.waves.size();
        resident.arrivals = 0;
        for (u16 index = 0; Wave& wave : resident.waves) {
            const std::vector<TimedStep>& steps = group.waves[index];
            wave.next = steps.data();
            wave.end = steps.data() + steps.size();
            wave.clock = resident.latest;
            wave.life = result.lives.size();
            result.lives.push_back({wave.clock, wave.clock, group.id, index++, wave.slot});
            woken.push_back(&wave);
        }
    }

    /// Moves the wave's clock on to `until`, if that is later.
    void spend(Wave& wave, TimedInstruction& instruction, Activity activity, u64 until) {
        until = std::max(until, wave.clock);
        instruction.cycles[static_cast<size_t>(activity)] += until - wave.clock;
        if (slicesLeft != 0 && until != wave.clock) {
            --slicesLeft;
            result.slices.push_back(
                {wave.clock, instruction.facts.inst.pc, static_cast<u32>(until - wave.clock), wave.slot, activity});
        }
        wave.clock = until;
    }

    /// Takes the wave up to its next use of a pipe, a barrier that holds it, or its end.
    void advance(Wave& wave) {
        for (; wave.next != wave.end; ++wave.next) {
            TimedInstruction& instruction = *instructions[wave.next->instruction];
            const InstructionFacts& facts = instruction.facts;
            for (const Wait& wait : facts.waits)
                spend(wave, instruction, Activity::Counter, streamOf(wave, wait.stream).drainedTo(wait.inFlight));
            u64 ready = facts.followsExec ? wave.readyAt[ScalarIndex::execLo] : 0;
            for (const RegisterUse& use : facts.reads) ready = std::max(ready, wave.readyAt[use.index]);
            spend(wave, instruction, Activity::Dependence, ready);
            if (wave.next->pipe != Pipe::None) return queue.set(wave.slot, wave.clock);
            if (facts.kind == InstructionClass::Barrier && !passBarrier(wave, instruction))
                return queue.remove(wave.slot);
            spend(wave, instruction, Activity::Issue, wave.clock + wave.next->cycles);
            ++instruction.modelled;
        }
        queue.remove(wave.slot);
        retire(wave);
    }

    void issue(Wave& wave) {
        const TimedStep step = *wave.next++;
        TimedInstruction& instruction = *instructions[step.instruction];
        const InstructionFacts& facts = instruction.facts;
        u64& pipe = freeAt[static_cast<size_t>(step.pipe) * model.simds + (isPerSimd(step.pipe) ? wave.simd : 0)];
        spend(wave, instruction, Activity::BusyPipe, pipe);
        pipe = wave.clock + step.cycles;
        busy[static_cast<size_t>(step.pipe)] += step.cycles;
        ++instruction.modelled;
        spend(wave, instruction, Activity::Issue, isPerSimd(step.pipe) ? pipe : wave.clock + 1);

        if (facts.stream) {
            const std::array latencies{model.scalarMemoryLatency, 0U, model.ldsLatency, model.memoryLatency};
            const u64 completion = pipe + latencies[static_cast<size_t>(step.pipe)];
            streamOf(wave, countedAs(*facts.stream, facts.inst.generation)).add(completion);
            if (facts.isFlat) streamOf(wave, Stream::Lds).add(std::min(completion, pipe + model.ldsLatency));
            return;
        }
        const u64 ready = pipe + (step.pipe == Pipe::Vector ? model.vectorLatency : model.scalarLatency);
        for (const RegisterUse& use : facts.writes) wave.readyAt[use.index] = ready;
    }

    static StreamTimes& streamOf(Wave& wave, Stream stream) { return wave.streams[static_cast<size_t>(stream)]; }

    /// False if the wave has to wait. It then comes back here when the barrier completes.
    bool passBarrier(Wave& wave, TimedInstruction& instruction) {
        const BarrierUse& use = instruction.barrier;
        if (use.kind != BarrierUse::Workgroup) return true;
        const bool wasParked = std::exchange(wave.isParked, false);
        if (use.signals && !wasParked && !std::exchange(wave.hasArrived, true)) {
            ++wave.group->arrivals;
            noteArrivalOrEnd(wave);
        }
        if (!use.waits) return true;
        wave.isParked = wave.hasArrived;
        if (!wave.isParked) spend(wave, instruction, Activity::Barrier, wave.releasedAt);
        return !wave.isParked;
    }

    void noteArrivalOrEnd(const Wave& cause) {
        Resident& group = *cause.group;
        group.latest = std::max(group.latest, cause.clock);
        if (group.arrivals == 0 || group.arrivals < group.live) return;
        group.arrivals = 0;
        for (Wave& wave : group.waves) {
            wave.hasArrived = false;
            wave.releasedAt = group.latest;
            if (wave.isParked) woken.push_back(&wave);
        }
    }

    void retire(Wave& wave) {
        Resident& group = *wave.group;
        result.lives[wave.life].end = wave.clock;
        result.cycles = std::max(result.cycles, wave.clock);
        --group.live;
        if (std::exchange(wave.hasArrived, false)) --group.arrivals;
        noteArrivalOrEnd(wave);
        if (group.live == 0 && !waiting.empty()) startGroup(group);
    }

    const GpuModel& model;
    std::span<const RecordedGroup> waiting;
    std::span<TimedInstruction* const> instructions;
    size_t slicesLeft;
    std::vector<Resident> residents;
    std::vector<Wave> waves;
    ReadyQueue queue;
    std::vector<Wave*> woken;
    std::vector<u64> freeAt; // by kind of pipe, then SIMD
    std::array<u64, pipeNames.size()> busy{};
    Schedule result;
};

} // namespace

Schedule schedule(const GpuModel& model, u32 resident, std::span<const RecordedGroup> groups,
                  std::span<TimedInstruction* const> instructions, size_t maxSlices) {
    return groups.empty() ? Schedule{} : ComputeUnit(model, resident, groups, instructions, maxSlices).run();
}

} // namespace wavelift::analysis
