#include "Diff/Probe.hpp"

#include "Diff/Registers.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace wavelift::differ {
namespace {

/// Runs are compared as one digest for this many events, and then once more within the first stretch that differs.
constexpr u64 stretchEvents = 4096;

u64 firstMismatch(const std::vector<u64>& a, const std::vector<u64>& b) {
    return std::ranges::mismatch(a, b).in1 - a.begin();
}

std::string nameOfAddress(const RegionDifference& difference) {
    const u64 offset = difference.firstElement * difference.elementBytes;
    if (difference.base == ldsWindow) return fmt::format("LDS offset {:#x}", offset);
    if (difference.base == sharedWindow) return fmt::format("GDS offset {:#x}", offset);
    return fmt::format("{} at {:#x}", difference.base == scratchWindow ? "scratch" : "memory",
                       difference.base + offset);
}

} // namespace

// Passes are free to keep scratch in registers.
Probe::Probe(Bench& bench, JitOptions options, RdnaWatch wanted)
    : bench(bench), watch(std::move(wanted)), comparesScratch(options.passLimit == 0U) {
    const u32 waveSize = bench.subject.program.waveSize;
    watch.onPoint = [this, waveSize](const Workgroup& group, u32 wave, u64 pc, const RdnaWaveState& state) {
        if (onEvent) onEvent({events++, group, wave, pc, state, lowBits(waveSize)});
    };
    options.watch = &watch;
    jit = bench.createJit(options);

    const auto before = [this, waveSize](const Workgroup& group, u32 wave, const auto& inst, const auto& state) {
        ++steps;
        execBefore = watch.activeLanesOnly ? execOf(state, waveSize) : lowBits(waveSize);
        if (onStep) onStep(group, wave, inst, state);
    };
    const auto after = [this](const Workgroup& group, u32 wave, const auto& inst, const auto& state) {
        if (onEvent && watch.points.contains(inst.pc)) onEvent({events++, group, wave, inst.pc, state, execBefore});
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
    const RdnaRegisterSet& set = watch.points.at(event.pc);
    const RdnaWaveState& state = event.state;
    words = {static_cast<u32>(event.pc), event.wave, set.scc ? state.scc : 0, set.mode ? state.mode : 0,
             set.pc ? static_cast<u32>(state.pc) : 0};
    for (const u16 index : set.scalars) words.push_back(state.scalars[index]);
    for (const u16 index : set.vectors)
        for (u32 lane = 0; lane < bench.subject.program.waveSize; ++lane)
            words.push_back(bitField(event.lanes, lane, 1) != 0 ? state.vectors[index][lane] : 0);
    return differ::digestOf({reinterpret_cast<const u8*>(words.data()), words.size() * sizeof(u32)}, earlier);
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
        if (event.index == index) captured = {steps - 1, event.pc, event.wave, event.lanes, event.state};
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
                digest = differ::digestOf({region.host, region.size}, digest);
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
            results.push_back({nameOfAddress(each), RdnaType::B32, each.interpreted, each.compiled});
    });
    return describeStep(step, std::move(results));
}

Finding Probe::explainEvent(u64 index, const std::optional<Fault>& jitFault) {
    const std::optional<Capture> actual = capture(*jit, index);
    const std::optional<Capture> expected = capture(*interpreter, index);
    const u64 step = expected ? expected->step : steps - 1;
    if (expected && actual && expected->pc == actual->pc && expected->wave == actual->wave) {
        const RdnaProgram& program = bench.subject.program;
        const RdnaInstruction inst =
            decode(program.target, program.waveSize, program.code.subspan(expected->pc), expected->pc).instruction;
        return describeStep(
            step, compareResults(inst, expected->state, actual->state, watch.points.at(inst.pc), expected->lanes));
    }
    if (actual || !jitFault) return describeStep(step, {});
    return describeStep(stepOfFault(index != 0 ? capture(*interpreter, index - 1)->step : 0, step, *jitFault), {});
}

/// Where, among these steps, the interpreter ran what the JIT faulted on; or else the last of them.
u64 Probe::stepOfFault(u64 firstStep, u64 lastStep, const Fault& fault) {
    u64 found = lastStep;
    onStep = [&](const Workgroup&, u32 wave, const RdnaInstruction& inst, const RdnaWaveState&) {
        if (steps > firstStep && inst.pc == fault.pc && wave == fault.wave) found = std::min(found, steps - 1);
    };
    run(*interpreter, {});
    return found;
}

Finding Probe::describeStep(u64 wanted, std::vector<DiffValue> results) {
    Divergence divergence{.results = std::move(results)};
    std::map<std::tuple<Dim3, u32, u64>, u64> executions;
    onStep = [&](const Workgroup& group, u32 wave, const RdnaInstruction& inst, const RdnaWaveState& state) {
        if (steps - 1 > wanted) return;
        const u64 execution = ++executions[{group.id, wave, inst.pc}];
        if (steps - 1 != wanted) return;
        const u64 exec = execOf(state, inst.waveSize);
        const u32 lowestActive = std::countr_zero(exec) % 64;
        const u32 lane = divergence.results.empty() ? lowestActive : divergence.results[0].lane.value_or(lowestActive);
        divergence = {inst.pc, group.id, wave, lane, execution, exec, inputsOf(inst, state, lane), divergence.results};
    };
    run(*interpreter, {});
    return {wanted, std::move(divergence)};
}

} // namespace wavelift::differ
