#include "Diff/Bench.hpp"

#include "Diff/Registers.hpp"
#include "Runtime/Dispatcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace wavelift::differ {
namespace {

/// Both engines give waves the same turns, so counting rounds stops a runaway one without a clock.
class CountedEngine final : public Engine {
public:
    CountedEngine(Engine& counted, std::function<void()> onRound) : counted(counted), onRound(std::move(onRound)) {}

    std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) override {
        return std::make_unique<Runner>(counted.createRunner(dispatch, group), onRound);
    }

private:
    struct Runner final : WaveRunner {
        Runner(std::unique_ptr<WaveRunner> counted, const std::function<void()>& onRound)
            : counted(std::move(counted)), onRound(onRound) {}

        void start() override { counted->start(); }
        void runRound() override {
            onRound();
            counted->runRound();
        }

        std::unique_ptr<WaveRunner> counted;
        const std::function<void()>& onRound;
    };

    Engine& counted;
    std::function<void()> onRound;
};

u64 digestOfWave(const WaveView& state, u32 wave) {
    u64 digest = digestOf(state.scalars(), wave);
    for (u32 index = 0; index < state.vectorCount(); ++index) digest = digestOf(state.lanes(index), digest);
    return digest;
}

Region ldsOf(const Workgroup& group) { return {ldsWindow, group.ldsBytes, group.lds}; }

} // namespace

Bench::Bench(const DiffCase& subject) : subject(subject), regions(subject.space.regions()) {
    subject.dispatch.validate();
    std::erase_if(regions, [](const Region& region) { return !region.writable; });
    regions.push_back({sharedWindow, shared.size(), shared.data(), true});
    original = std::make_shared<Snapshot>(regions);
    interpreter = createInterpreter();
    const auto [x, y, z] = subject.dispatch.clusterCount();
    choose(subject.firstGroup, std::min(u64{x} * y * z, subject.endGroup), original);
}

DiffGuest::EndHook Bench::endHook(bool seesRegisters) {
    if (!seesRegisters) return {};
    return [this](const Workgroup& group, u32 wave, const WaveView& state) {
        // The workgroups of a cluster end together, in the order of their ranks.
        registerDigests[group.rank] += digestOfWave(state, wave);
        if (wanted && wanted->index == ending.groups.size() + group.rank) wanted->onWaveEnd(wave, state);
    };
}

std::shared_ptr<Engine> Bench::createInterpreter(const DiffObserver& observer) {
    return subject.guest.createInterpreter(endHook(true), observer);
}

std::shared_ptr<Engine> Bench::compile(const DiffGuest::EndHook& onEnd, JitOptions options, const DiffWatch* watch) {
    ++compilations;
    options.verify = subject.verifiesIr;
    return subject.guest.createJit(onEnd, options, watch);
}

std::shared_ptr<Engine> Bench::createJit(const JitOptions& options, const DiffWatch* watch) {
    return compile(endHook(keepsRegisters), options, watch);
}

Engine& Bench::usualJit() {
    KeptJits& kept = subject.kept ? *subject.kept : ownJits;
    kept.onEnd = endHook(true);
    std::shared_ptr<Engine>& jit = keepsRegisters ? kept.keepingRegisters : kept.plain;
    if (!jit) jit = compile(keepsRegisters ? DiffGuest::EndHook(std::cref(kept.onEnd)) : nullptr, {}, nullptr);
    return *jit;
}

std::shared_ptr<Engine> Bench::createEvaluator() { return subject.guest.createEvaluator(endHook(keepsRegisters)); }

void Bench::choose(u64 first, u64 end, std::shared_ptr<const Snapshot> memory) {
    firstGroup = first;
    endGroup = end;
    start = std::move(memory);
    expectedEnding.reset();
    expectedMemory.reset();
}

Ending Bench::run(Engine& engine) {
    start->restore(regions);
    ending = {};
    rounds = 0;
    registerDigests = {};
    std::atomic<bool> cancel = false;
    const std::optional<u64> limit = roundLimit ? roundLimit : subject.maxRounds;
    CountedEngine counted(engine, [&] { cancel = ++rounds > limit.value_or(~u64{0}); });
    const auto onWorkgroupEnd = [this](const Workgroup& group) {
        if (wanted && wanted->index == ending.groups.size()) wanted->onEnd(group);
        ending.groups.push_back({digestOf(std::span(group.lds, group.ldsBytes)),
                                 std::exchange(registerDigests[group.rank], 0), subject.guest.digestOfOutputs(group)});
    };
    ending.fault = runDispatch(subject.space, counted, subject.dispatch,
                               {.cancel = &cancel,
                                .timeout = roundLimit ? std::nullopt : subject.timeout,
                                .onWorkgroupEnd = onWorkgroupEnd,
                                .firstGroup = firstGroup,
                                .endGroup = endGroup,
                                .shared = shared.data(),
                                .groupsDone = subject.groupsDone});
    return std::move(ending);
}

const Ending& Bench::expected() {
    if (expectedEnding) return *expectedEnding;
    roundLimit.reset();
    expectedEnding = run(*interpreter);
    expectedMemory = std::make_shared<Snapshot>(regions);
    constexpr u64 spareRounds = 16;
    roundLimit = std::min(rounds + spareRounds, subject.maxRounds.value_or(~u64{0}));
    return *expectedEnding;
}

std::optional<size_t> Bench::firstDifferingGroup(const Ending& actual) {
    const auto isSame = [this](const Ending::Group& a, const Ending::Group& b) {
        return a.lds == b.lds && a.outputs == b.outputs && (!keepsRegisters || a.registers == b.registers);
    };
    const auto differing = std::ranges::mismatch(actual.groups, expected().groups, isSame).in1;
    return differing != actual.groups.end() ? std::optional<size_t>(differing - actual.groups.begin()) : std::nullopt;
}

bool Bench::differs(Engine& engine) {
    const std::optional<Fault> fault = expected().fault;
    const Ending actual = run(engine);
    if (fault || actual.fault) return fault != actual.fault;
    return firstDifferingGroup(actual) || !expectedMemory->compare(regions).empty();
}

void Bench::compare(Engine& engine, DiffReport& report) {
    report.interpreterFault = expected().fault;
    const Ending actual = run(engine);
    report.jitFault = actual.fault;
    report.differs = report.interpreterFault != report.jitFault;
    if (report.interpreterFault || report.jitFault) return;
    report.memory = expectedMemory->compare(regions, subject.elementBytes);
    if (const auto index = firstDifferingGroup(actual)) report.workgroup = compareGroup(engine, *index);
    report.differs = !report.memory.empty() || report.workgroup;
}

void Bench::visit(Engine& engine, const GroupVisitor& visitor) {
    wanted = &visitor;
    run(engine);
    wanted = nullptr;
}

WorkgroupDifference Bench::compareGroup(Engine& engine, size_t index) {
    const DiffGuest& guest = subject.guest;
    std::map<u32, SavedWave> waves;
    std::optional<Snapshot> lds;
    DiffGuest::OutputCheck checkOutputs;
    visit(*interpreter, {index, [&](u32 wave, const WaveView& state) { waves.emplace(wave, state); },
                         [&](const Workgroup& group) {
                             lds.emplace(std::array{ldsOf(group)});
                             checkOutputs = guest.keepOutputs(group);
                         }});

    WorkgroupDifference difference;
    const auto compareWave = [&](u32 wave, const WaveView& state) {
        std::vector<DiffValue> registers =
            compareRegisters(guest, waves.at(wave), state, allRegisters(state), lowBits(subject.dispatch.laneCount));
        if (registers.empty() || (!difference.registers.empty() && difference.wave < wave)) return;
        difference.wave = wave;
        difference.registers = std::move(registers);
    };
    const auto compareRest = [&](const Workgroup& group) {
        difference.id = group.id;
        if (checkOutputs) difference.output = checkOutputs(group);
        for (const RegionDifference& each : lds->compare(std::array{ldsOf(group)})) difference.lds = firstValueOf(each);
    };
    visit(engine, {index, compareWave, compareRest});
    return difference;
}

DiffValue Bench::firstValueOf(const RegionDifference& difference) const {
    const u64 base = difference.base, offset = difference.firstElement * difference.elementBytes;
    const std::string place =
        base == ldsWindow || base == sharedWindow
            ? fmt::format("{} offset {:#x}", base == ldsWindow ? subject.guest.words().localMemory : "GDS", offset)
            : fmt::format("{} at {:#x}", base == scratchWindow ? "scratch" : "memory", base + offset);
    return {place, {}, difference.interpreted, difference.compiled};
}

// Where the first half agrees, its result is the second half's start. So the whole search runs about twice the grid.
void Bench::narrow(Engine& engine) {
    while (endGroup - firstGroup > 1) {
        const u64 first = firstGroup, end = endGroup, middle = first + (end - first) / 2;
        const std::shared_ptr<const Snapshot> memory = start;
        choose(first, middle, memory);
        if (differs(engine)) continue;
        choose(middle, end, expectedMemory);
        // The bug may need what earlier workgroups left in the runner.
        if (!differs(engine)) return choose(first, end, memory);
    }
}

} // namespace wavelift::differ
