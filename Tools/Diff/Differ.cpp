#include "Diff/Search.hpp"

namespace wavelift {

DiffReport diffEngines(const DiffCase& diffCase) {
    differ::Bench bench(diffCase);
    DiffReport report{.interpreterFault = bench.expected().fault};
    if (report.interpreterFault && report.interpreterFault->kind == FaultKind::TimedOut) return report;
    for (const Region& region : bench.regions) report.bytesCompared += region.base != sharedWindow ? region.size : 0;

    // First the code that users run, then code that keeps every register to the end.
    Engine* jit = &bench.usualJit();
    bench.compare(*jit, report);
    if (report.agrees() && !report.jitFault) {
        bench.keepsRegisters = true;
        jit = &bench.usualJit();
        bench.compare(*jit, report);
    }
    if (report.differs) {
        bench.narrow(*jit);
        report.stage = findStage(bench);
        findInstruction(bench, {.passLimit = report.stage->passLimit}, report);
    }
    report.compilations = bench.compilations;
    return report;
}

} // namespace wavelift
