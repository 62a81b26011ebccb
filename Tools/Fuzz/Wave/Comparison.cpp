#include "Fuzz/Wave/Comparison.hpp"

#include "Diff/Snapshot.hpp"
#include "Fuzz/HandOver.hpp"

#include <cstring>

namespace wavelift::wave::fuzzing {
namespace {

using differ::digestOf;

constexpr u32 gapBytes = 64;

} // namespace

Machine::Machine(const RandomProgram& source)
    : setup(source.setup), program(source.link(&places)),
      host((setup.memoryBytes() + (setup.regions.size() + 1) * gapBytes) / 4) {
    u8* next = reinterpret_cast<u8*>(host.data()) + gapBytes;
    for (const auto& [base, size] : setup.regions) {
        space.map({base, size, next, true});
        next += size + gapBytes;
    }
}

Launch Machine::load(const Input& input) {
    const u32* next = input.memory.data();
    for (const auto& [base, size] : setup.regions) {
        std::memcpy(space.find(base)->host, next, size);
        next += size / 4;
    }
    const auto [x, y, z] = program.declared.groupSize;
    return {.globalSize = {x * setup.grid[0], y * setup.grid[1], z * setup.grid[2]},
            .groupSize = {x, y, z},
            .arguments = {reinterpret_cast<const u8*>(input.arguments.data()), 4 * input.arguments.size()}};
}

std::optional<Fault> Machine::run(Engine& engine, const Input& input, const DispatchOptions& options) {
    return runDispatch(space, engine, KernelDispatch(program, load(input)).get(), options);
}

bool Machine::watch(const Input& input, const std::function<bool(const Instruction&, const State&)>& onStep) {
    struct Stop : std::exception {};
    const auto before = [&](const Workgroup&, u32, const Instruction& instruction, const State& state) {
        if (!onStep(instruction, state)) throw Stop();
    };
    try {
        return !run(*createInterpreter(program, {}, {.before = before}), input);
    } catch (const Stop&) {
        return false;
    }
}

WaveJitFactory jitFor(const Setup& setup, WaveJitFactory createJit) {
    return [createJit = std::move(createJit), cutInterval = setup.cutInterval,
            rounds = setup.handOver](const Program& program, const Hooks& hooks, JitOptions options) {
        options.verify = true;
        if (cutInterval != 0) options.cutInterval = cutInterval;
        std::unique_ptr<Engine> engine = createJit(program, hooks, options);
        if (rounds == 0 || dynamic_cast<JitEngine*>(engine.get()) == nullptr) return engine;
        std::unique_ptr<JitEngine> compiled(static_cast<JitEngine*>(engine.release()));
        return fuzz::handOver(createInterpreter(program, hooks), std::move(compiled), [rounds] { return rounds; });
    };
}

Comparison::Comparison(Machine& machine, const WaveJitFactory& createJit)
    : machine(machine), interpreter(createInterpreter(machine.program, hooksFor(expected))),
      jit(jitFor(machine.setup, createJit)(machine.program, hooksFor(actual), {})) {}

Hooks Comparison::hooksFor(Outcome& outcome) const {
    if (machine.setup.observesOnlyMemory) return {};
    return {.onEnd = [&outcome, &program = machine.program](const Workgroup& group, u32 wave, const State& state) {
        u64 digest = digestOf(state.predicates, digestOf(group.id, wave));
        for (u32 row = 0; row < program.rowCount(); ++row)
            digest = digestOf(std::span(state.rows[row]).first(program.laneCount), digest);
        outcome.digest += digest;
    }};
}

void Comparison::run(Engine& engine, const Input& input, Outcome& outcome) {
    outcome.digest = 0;
    const auto onWorkgroupEnd = [&](const Workgroup& group) {
        outcome.digest += digestOf(std::span(group.lds, group.ldsBytes), digestOf(group.id));
    };
    outcome.fault = machine.run(engine, input, {.onWorkgroupEnd = onWorkgroupEnd});
    outcome.memory = machine.host;
}

bool Comparison::agreesOn(const Input& input) {
    run(*interpreter, input, expected);
    run(*jit, input, actual);
    return expected.fault ? expected.fault == actual.fault : expected == actual;
}

} // namespace wavelift::wave::fuzzing
