// Bisects the optional passes. If the bug needs none of them, the IR is run without the backend.
#include "Diff/Search.hpp"
#include "Ir/IrPipeline.hpp"

namespace wavelift::differ {

JitStage findStage(Bench& bench) {
    std::vector<std::string_view> passes;
    for (const IrPass& pass : irPipeline())
        if (pass.isOptional) passes.push_back(pass.name);
    const auto differsWith = [&](const JitOptions& options) { return bench.differs(*bench.createJit(options)); };

    if (differsWith({.passLimit = 0})) {
        if (bench.differs(*bench.createEvaluator())) return {JitStage::Kind::Translation, "translation", 0};
        if (!differsWith({.passLimit = 0, .carefulOnly = true})) return {JitStage::Kind::Pass, "place-guards", 0};
        return {JitStage::Kind::Backend, "backend", 0};
    }
    u32 good = 0, bad = passes.size();
    while (bad - good > 1) {
        const u32 middle = good + (bad - good) / 2;
        (differsWith({.passLimit = middle}) ? bad : good) = middle;
    }
    return {JitStage::Kind::Pass, std::string(passes[bad - 1]), bad};
}

} // namespace wavelift::differ
