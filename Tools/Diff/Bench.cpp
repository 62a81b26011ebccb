#include "Diff/Bench.hpp"

#include "Diff/IrEvaluator.hpp"
#include "Diff/Outputs.hpp"
#include "Diff/Registers.hpp"
#include "Runtime/Dispatcher.hpp"

#include <fmt/core.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <cstring>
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

RegionDifference compareRegion(const Region& region, const u8* interpreted, u32 elementBytes) {
    RegionDifference difference{region.base, region.size, elementBytes};
    for (u64 offset = 0; offset < region.size; offset += elementBytes) {
        const size_t size = std::min<u64>(elementBytes, region.size - offset);
        if (std::memcmp(interpreted + offset, region.host + offset, size) == 0 || difference.elements++ != 0) continue;
        difference.firstElement = offset / elementBytes;
        std::memcpy(&difference.interpreted, interpreted + offset, size);
        std::memcpy(&difference.compiled, region.host + offset, size);
    }
    return difference;
}

u64 digestOfWave(const RdnaWaveState& state, u32 wave, u32 waveSize) {
    u64 digest = wave;
    const auto add = [&](std::span<const u32> words) {
        digest = digestOf({reinterpret_cast<const u8*>(words.data()), words.size_bytes()}, digest);
    };
    add(state.scalars);
    add(std::array{state.scc, state.mode});
    for (const auto& lanes : state.vectors) add(std::span(lanes).first(waveSize));
    return digest;
}

} // namespace

u64 digestOf(std::span<const u8> bytes, u64 earlier) {
    constexpr u64 odd = 0x9e37'79b9'7f4a'7c15;
    return std::rotl(earlier, 29) * odd + llvm::xxh3_64bits(llvm::ArrayRef(bytes.data(), bytes.size()));
}

Snapshot::Snapshot(std::span<const Region> regions) {
    for (const Region& region : regions) copies.emplace_back(region.host, region.host + region.size);
}

void Snapshot::restore(std::span<const Region> regions) const {
    for (size_t index = 0; index < regions.size(); ++index) std::ranges::copy(copies[index], regions[index].host);
}

std::vector<RegionDifference> Snapshot::compare(std::span<const Region> regions,
                                                const std::function<u32(u64)>& elementBytes) const {
    std::vector<RegionDifference> differences;
    for (size_t index = 0; index < regions.size(); ++index) {
        const Region& region = regions[index];
        if (std::equal(copies[index].begin(), copies[index].end(), region.host)) continue;
        differences.push_back(
            compareRegion(region, copies[index].data(), elementBytes ? elementBytes(region.base) : 4));
    }
    return differences;
}

Bench::Bench(const DiffCase& subject) : subject(subject), regions(subject.space.regions()) {
    subject.dispatch.validate();
    std::erase_if(regions, [](const Region& region) { return !region.writable; });
    regions.push_back({sharedWindow, shared.size(), shared.data(), true});
    original = std::make_shared<Snapshot>(regions);
    interpreter = createInterpreter();
    const auto [x, y, z] = subject.dispatch.clusterCount();
    choose(subject.firstGroup, std::min(u64{x} * y * z, subject.endGroup), original);
}

RdnaWaveHooks Bench::hooks(bool seesRegisters) {
    if (!seesRegisters) return {subject.onStart};
    return {subject.onStart, [this](const Workgroup& group, u32 wave, const RdnaWaveState& state) {
                // The workgroups of a cluster end together, in the order of their ranks.
                registerDigests[group.rank] += digestOfWave(state, wave, subject.program.waveSize);
                if (wanted && wanted->index == ending.groups.size() + group.rank) wanted->waves[wave] = state;
            }};
}

std::unique_ptr<Engine> Bench::createInterpreter(InstructionObserver observer) {
    return wavelift::createInterpreter(subject.program, hooks(subject.comparesRegisters), std::move(observer));
}

std::unique_ptr<Engine> Bench::createJit(JitOptions options) {
    ++compilations;
    options.verify = subject.verifiesIr;
    return subject.createJit(subject.program, hooks(keepsRegisters), options);
}

std::unique_ptr<Engine> Bench::createEvaluator() {
    return (subject.createEvaluator ? subject.createEvaluator : createIrEvaluator)(subject.program,
                                                                                   hooks(keepsRegisters));
}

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
        if (wanted && wanted->index == ending.groups.size()) {
            wanted->id = group.id;
            wanted->lds.assign(group.lds, group.lds + group.ldsBytes);
            if (group.port) wanted->outputs = group.port->outputs;
        }
        ending.groups.push_back({digestOf({group.lds, group.ldsBytes}), std::exchange(registerDigests[group.rank], 0),
                                 group.port ? digestOfOutputs(group.port->outputs) : 0});
    };
    ending.fault = runDispatch(subject.space, counted, subject.dispatch,
                               {.cancel = &cancel,
                                .timeout = roundLimit ? std::nullopt : subject.timeout,
                                .onWorkgroupEnd = onWorkgroupEnd,
                                .firstGroup = firstGroup,
                                .endGroup = endGroup,
                                .shared = shared.data()});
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

Bench::Remains Bench::remainsOf(Engine& engine, size_t index) {
    Remains remains{index};
    wanted = &remains;
    run(engine);
    wanted = nullptr;
    return remains;
}

WorkgroupDifference Bench::compareGroup(Engine& engine, size_t index) {
    const Remains interpreted = remainsOf(*interpreter, index);
    Remains compiled = remainsOf(engine, index);
    WorkgroupDifference difference{.id = interpreted.id,
                                   .output = compareOutputs(interpreted.outputs, compiled.outputs)};
    if (interpreted.lds != compiled.lds) {
        const RegionDifference lds =
            compareRegion({0, compiled.lds.size(), compiled.lds.data()}, interpreted.lds.data(), 4);
        difference.lds = {fmt::format("LDS offset {:#x}", 4 * lds.firstElement), RdnaType::B32, lds.interpreted,
                          lds.compiled};
    }
    for (const auto& [wave, state] : compiled.waves) {
        difference.wave = wave;
        difference.registers =
            compareRegisters(interpreted.waves.at(wave), state, allRegisters(state), lowBits(subject.program.waveSize));
        if (!difference.registers.empty()) break;
    }
    return difference;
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
