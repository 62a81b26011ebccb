#include "Diff/Probe.hpp"

#include <algorithm>
#include <utility>

namespace wavelift::differ {
namespace {

/// Runs are compared as one digest for this many events, and then once more within the first stretch that differs.
constexpr u64 stretchEvents = 4096;

u64 firstMismatch(const std::vector<u64>& a, const std::vector<u64>& b) {
    return std::ranges::mismatch(a, b).in1 - a.begin();
}

} // namespace

// Passes are free to keep scratch in registers.
Probe::Probe(Bench& bench, const JitOptions& options, DiffWatch wanted)
    : bench(bench), watch(std::move(wanted)), comparesScratch(options.passLimit == 0U) {
    const u64 allLanes = lowBits(bench.subject.dispatch.laneCount);
    watch.onPoint = [this, allLanes](const Workgroup& group, u32 wave, u64 pc, const WaveView& state) {
        if (onEvent) onEvent({events++, group, wave, pc, state, allLanes});
    };
    jit = bench.createJit(options, &watch);

    const auto before = [this, allLanes](const Workgroup& group, u32 wave, const auto& inst, const auto& state) {
        ++steps;
        lanesBefore = watch.activeLanesOnly ? state.activeLanes() : allLanes;
        if (onStep) onStep(group, wave, inst, state);
    };
    const auto after = [this](const Workgroup& group, u32 wave, const auto& inst, const auto& state) {
        if (onEvent && watch.points.contains(inst.pc))
            onEvent({events++, group, wave, inst.pc, state, lanesBefore, &inst});
    };
    interpreter = bench.createInterpreter({before, after});
    bench.expected();
}

std::optional<Fault> Probe::run(Engine& engine, std::function<void(const Event&)> listener) {
    onEvent = std::move(listener);
    events = steps = 0;
    const std::optional<Fault> fault = bench.run(engine).fault;
    onEvent = {};
    onStep = {};
    return fault;
}

u64 Probe::digestOf(const Event& event, u64 earlier) {
    const DiffRegisters& set = watch.points.at(event.pc);
    words = {static_cast<u32>(event.pc), event.wave, set.pc ? event.state.nextPc() : 0};
    const std::span<const u32> scalars = event.state.scalars();
    for (const u16 index : set.scalars) words.push_back(scalars[index]);
    for (const u16 index : set.vectors)
        for (u32 lane = 0; const u32 value : event.state.lanes(index))
            words.push_back(bitField(event.lanes, lane++, 1) != 0 ? value : 0);
    return differ::digestOf(words, earlier);
}

Probe::Digests Probe::digest(Engine& engine, u64 first, u64 stride, u64 maxCount) {
    Digests digests;
    digests.fault = run(engine, [&](const Event& event) {
        if (event.index < first || (event.index - first) / stride >= maxCount) return;
        if ((event.index - first) % stride == 0) digests.values.push_back(0);
        digests.values.back() = digestOf(event, digests.values.back());
    });
    digests.events = events;
    return digests;
}

std::optional<Probe::Capture> Probe::capture(Engine& engine, u64 index) {
    std::optional<Capture> captured;
    run(engine, [&](const Event& event) {
        if (event.index != index) return;
        captured = {steps - 1, event.pc, event.wave, event.lanes, SavedWave(event.state)};
        if (!event.instruction) return;
        captured->results = event.instruction->results();
        captured->showsEffectLater = event.instruction->showsEffectLater();
    });
    return captured;
}

std::optional<Finding> Probe::firstDivergence() {
    const Digests expected = digest(*interpreter, 0, stretchEvents, ~u64{0});
    const Digests actual = digest(*jit, 0, stretchEvents, ~u64{0});
    u64 agreeing = expected.events;
    if (expected.values != actual.values) {
        const u64 first = firstMismatch(expected.values, actual.values) * stretchEvents;
        agreeing = first + firstMismatch(digest(*interpreter, first, 1, stretchEvents).values,
                                         digest(*jit, first, 1, stretchEvents).values);
    }

    // A store writes no register, so a wrong one shows only in memory.
    if (agreeing != 0 && memoryDiffersAt(agreeing - 1)) {
        u64 low = 0, high = agreeing - 1;
        while (low < high) {
            const u64 middle = low + (high - low) / 2;
            if (memoryDiffersAt(middle))
                high = middle;
            else
                low = middle + 1;
        }
        return explainMemory(high);
    }
    if (expected.values == actual.values && expected.fault == actual.fault) return std::nullopt;
    return explainEvent(agreeing, actual.fault);
}

std::vector<Region> Probe::memoryOf(const Workgroup& group) const {
    std::vector<Region> regions = bench.regions;
    regions.push_back({ldsWindow, group.ldsBytes, group.lds});
    if (const Region* scratch = group.memory->find(scratchWindow); scratch && comparesScratch)
        regions.push_back(*scratch);
    return regions;
}

bool Probe::memoryDiffersAt(u64 index) {
    const auto digestOn = [&](Engine& engine) {
        u64 digest = 0;
        run(engine, [&](const Event& event) {
            if (event.index != index) return;
            for (const Region& region : memoryOf(event.group))
                digest = differ::digestOf(std::span(region.host, region.size), digest);
        });
        return digest;
    };
    return digestOn(*interpreter) != digestOn(*jit);
}

Finding Probe::explainMemory(u64 index) {
    std::optional<Snapshot> expected;
    u64 step = 0;
    run(*interpreter, [&](const Event& event) {
        if (event.index != index) return;
        expected.emplace(memoryOf(event.group));
        step = steps - 1;
    });
    std::vector<DiffValue> results;
    run(*jit, [&](const Event& event) {
        if (event.index != index) return;
        for (const RegionDifference& each : expected->compare(memoryOf(event.group)))
            results.push_back(bench.firstValueOf(each));
    });
    return describeStep(step, std::move(results));
}

Finding Probe::explainEvent(u64 index, const std::optional<Fault>& jitFault) {
    const std::optional<Capture> actual = capture(*jit, index);
    const std::optional<Capture> expected = capture(*interpreter, index);
    const u64 step = expected ? expected->step : steps - 1;
    const std::optional<Capture> previous = index != 0 ? capture(*interpreter, index - 1) : std::nullopt;
    if (expected && actual && previous && previous->showsEffectLater && previous->step + 1 == step)
        if (const auto difference = compareSteering(*expected, *actual))
            return describeStep(previous->step, {*difference});
    if (expected && actual && expected->pc == actual->pc && expected->wave == actual->wave)
        return describeStep(step, compareRegisters(bench.subject.guest, expected->state, actual->state,
                                                   watch.points.at(expected->pc), expected->lanes, expected->results));
    if (actual || !jitFault) return describeStep(step, {});
    return describeStep(stepOfFault(previous ? previous->step : 0, step, *jitFault), {});
}

std::optional<DiffValue> Probe::compareSteering(const Capture& expected, const Capture& actual) const {
    if (expected.pc != actual.pc) return DiffValue{"next pc", {DiffType::Kind::Unsigned}, expected.pc, actual.pc};
    const u64 wanted = expected.state.activeLanes(), found = actual.state.activeLanes();
    if (wanted == found) return std::nullopt;
    const DiffType type{DiffType::Kind::Unsigned, static_cast<u8>(bench.subject.dispatch.laneCount)};
    return DiffValue{std::string(bench.subject.guest.words().activeLanes), type, wanted, found,
                     std::countr_zero(wanted ^ found)};
}

/// Where, among these steps, the interpreter ran what the JIT faulted on; or else the last of them.
u64 Probe::stepOfFault(u64 firstStep, u64 lastStep, const Fault& fault) {
    u64 found = lastStep;
    onStep = [&](const Workgroup&, u32 wave, const InstructionView& inst, const WaveView&) {
        if (steps > firstStep && inst.pc == fault.pc && wave == fault.wave) found = std::min(found, steps - 1);
    };
    run(*interpreter, {});
    return found;
}

Finding Probe::describeStep(u64 wanted, std::vector<DiffValue> results) {
    Divergence divergence{.results = std::move(results)};
    std::map<std::tuple<Dim3, u32, u64>, u64> executions;
    onStep = [&](const Workgroup& group, u32 wave, const InstructionView& inst, const WaveView& state) {
        if (steps - 1 > wanted) return;
        const u64 execution = ++executions[{group.id, wave, inst.pc}];
        if (steps - 1 != wanted) return;
        const u64 exec = state.activeLanes();
        const u32 lowestActive = std::countr_zero(exec) % 64;
        const u32 lane = divergence.results.empty() ? lowestActive : divergence.results[0].lane.value_or(lowestActive);
        divergence = {inst.pc, group.id, wave, lane, execution, exec, inputsOf(inst, state, lane), divergence.results};
    };
    run(*interpreter, {});
    return {wanted, std::move(divergence)};
}

} // namespace wavelift::differ
