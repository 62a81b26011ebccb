#include "Fuzz/Rdna/Comparison.hpp"

namespace wavelift::fuzz {
namespace {

EngineFactory interpreterWith(InstructionObserver observer) {
    return [observer = std::move(observer)](const RdnaProgram& program, RdnaWaveHooks hooks) {
        return createInterpreter(program, std::move(hooks), observer);
    };
}

} // namespace

JitFactory jitFor(const Program& program, JitFactory createJit) {
    return [createJit = std::move(createJit), cutInterval = program.setup.cutInterval](
               const RdnaProgram& code, const RdnaWaveHooks& hooks, JitOptions options) {
        options.verify = true;
        if (cutInterval != 0) options.cutInterval = cutInterval;
        return createJit(code, hooks, options);
    };
}

std::optional<CaseState> interpret(const Program& program, const CaseState& initial, InstructionObserver observer) {
    constexpr u32 maxSteps = 1 << 19;
    std::atomic<bool> isEndless = false;
    u32 steps = 0;
    observer.before = [&, inner = observer.before](const auto&... arguments) {
        if (++steps == maxSteps) isEndless = true;
        if (inner) inner(arguments...);
    };
    const std::vector<u8> code = program.link();
    CaseState final = initial;
    CaseRunner(code, program.target, program.mode, program.setup, interpreterWith(observer))
        .run(initial, final, {.cancel = &isEndless});
    return isEndless ? std::nullopt : std::optional(std::move(final));
}

Comparison::Comparison(const Program& program, const JitFactory& createJit)
    : expected(program.target.waveSize), actual(expected), code(program.link()),
      reference(code, program.target, program.mode, program.setup, interpreterWith({})),
      subject(code, program.target, program.mode, program.setup,
              [&](const RdnaProgram& linked, const RdnaWaveHooks& hooks) {
                  return jitFor(program, createJit)(linked, hooks, {});
              }) {}

bool Comparison::agreesOn(const CaseState& initial) {
    reference.run(initial, expected);
    subject.run(initial, actual);
    return expected.fault ? expected.fault == actual.fault : expected == actual;
}

} // namespace wavelift::fuzz
