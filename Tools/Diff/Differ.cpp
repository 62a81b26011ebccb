#include "Diff/Search.hpp"

namespace wavelift {

JitFactory jitOn(std::shared_ptr<HostCompiler> compiler) {
    return [compiler = std::move(compiler)](const RdnaProgram& program, const RdnaWaveHooks& hooks,
                                            const JitOptions& options) {
        return createJitEngine(compiler, program, hooks, options);
    };
}

DiffReport diffEngines(const DiffCase& diffCase) {
    differ::Bench bench(diffCase);
    DiffReport report{.interpreterFault = bench.expected().fault};
    if (report.interpreterFault && report.interpreterFault->kind == FaultKind::TimedOut) return report;
    for (const Region& region : bench.regions) report.bytesCompared += region.base != sharedWindow ? region.size : 0;

    std::unique_ptr<Engine> jit = bench.createJit();
    bench.compare(*jit, report);
    if (report.agrees() && diffCase.comparesRegisters && !report.jitFault) {
        bench.keepsRegisters = true;
        jit = bench.createJit();
        bench.compare(*jit, report);
    }
    if (report.differs && diffCase.localises) {
        bench.narrow(*jit);
        report.stage = findStage(bench);
        findInstruction(bench, {.passLimit = report.stage->passLimit}, report);
    }
    report.compilations = bench.compilations;
    return report;
}

} // namespace wavelift
