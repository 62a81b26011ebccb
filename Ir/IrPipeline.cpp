#include "Ir/IrPipeline.hpp"

#include "Ir/IrVerifier.hpp"
#include "Ir/Passes/Passes.hpp"
#include "Support/Error.hpp"

namespace wavelift {
namespace {

template <void (*... Steps)(IrFunction&)>
void steps(IrFunction& function, const IrHost& /*host*/) {
    (Steps(function), ...);
}

constexpr IrPass pipeline[] = {
    {"clean", steps<cleanBlocks, removeDeadCode>, false},
    {"simplify", steps<simplify>},
    {"join-uniform-halves", steps<joinUniformHalves>},
    {"promote-masks", steps<promoteMasks>},
    {"simplify", steps<simplify>},
    {"fold-masks", steps<foldMasks>},
    {"simplify", steps<simplify>},
    {"drop-blends", steps<dropBlends>},
    {"simplify", steps<simplify>},
    {"narrow-integers", steps<narrowIntegers>},
    {"simplify", steps<simplify>},
    {"merge-fields", steps<mergeFields>},
    {"fold-divisions", steps<foldDivisions>},
    {"join-halves", steps<joinHalves>},
    {"expand-carries", steps<expandCarries>, false},
    {"simplify", steps<simplify>},
    {"split-lanes", splitLanes, false},
    {"simplify-shapes", steps<simplifyShapes>},
    {"reduce-inductions", steps<reduceInductions>},
    {"simplify-shapes", steps<simplifyShapes>},
    {"merge-inductions", steps<mergeInductions>},
    {"shape-accesses", shapeAccesses},
    {"split-wide-integers", steps<splitWideIntegers>},
    {"simplify-shapes", steps<simplifyShapes>},
    {"prefetch-next-groups", steps<prefetchNextGroups, removeDeadCode>},
    {"mark-read-ahead", steps<markReadAhead>},
    {"sink-into-rare-blocks", steps<sinkIntoRareBlocks>},
    {"skip-empty-latches", steps<skipEmptyLatches>},
    {"sink-broadcasts", steps<sinkBroadcasts>},
    {"hoist-invariants", steps<hoistInvariants>},
    {"checkpoint-before-loops", steps<checkpointBeforeLoops>},
    {"cut-before-yields", cutBeforeYields},
    {"cut-long-code", cutLongCode},
    {"place-guards", steps<placeGuards>, false},
    {"place-checkpoints", steps<placeCheckpoints, removeDeadCode>, false},
};

void check(const IrFunction& function, const IrPipelineOptions& options, std::string_view pass) {
    if (options.afterPass) options.afterPass();
    if (!options.verify) return;
    const std::vector<std::string> problems = verify(function);
    if (!problems.empty()) fail(ErrorCode::Internal, "invalid IR after pass '{}': {}", pass, problems[0]);
}

} // namespace

std::span<const IrPass> irPipeline() { return pipeline; }

void optimise(IrFunction& function, const IrPipelineOptions& options) {
    u32 optionalRun = 0;
    for (const IrPass& pass : pipeline) {
        if (pass.isOptional && options.passLimit && optionalRun++ >= *options.passLimit) continue;
        pass.run(function, options.host);
        check(function, options, pass.name);
    }
}

IrFunction makeVariant(IrFunction function, IrVariant variant, const IrPipelineOptions& options) {
    lowerSuspends(function, variant);
    check(function, options, "lower-suspends");
    resolveSpeculation(function, variant);
    // Resuming gave loops a second way in; merging it with the first lets invariants be seen as such again.
    hoistInvariants(function);
    check(function, options, "resolve-speculation");
    return function;
}

} // namespace wavelift
