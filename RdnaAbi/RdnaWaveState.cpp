#include "RdnaAbi/RdnaWaveState.hpp"

#include "RdnaAbi/Stages/StagePort.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift {
namespace {

constexpr unsigned execLow = 126;

u32 workItemId(const Dim3& size, u32 item, u32 axis) {
    for (u32 lower = 0; lower < axis; ++lower) item /= size[lower];
    return item % size[axis];
}

u32 uniformSource(const RdnaEntryTerm& term, const Dispatch& dispatch, const Workgroup& group, u32 wave,
                  u64 scratchAddress) {
    using enum RdnaEntrySource;
    switch (term.source) {
    case ConstantWord: {
        u32 word = 0;
        std::memcpy(&word, &dispatch.constants[term.argument], sizeof word);
        return word;
    }
    case ConstantsAddressLow: return dispatch.constantsAddress + term.argument;
    case ConstantsAddressHigh: return (dispatch.constantsAddress + term.argument) >> 32;
    case ScratchAddressLow: return scratchAddress;
    case ScratchAddressHigh: return scratchAddress >> 32;
    case GroupId: return group.id[term.argument];
    case ClusterId: return bitField(group.clusterId[term.argument], 0, term.argument == 1 ? 16 : 32);
    case IdInCluster: return group.idInCluster[term.argument];
    case WaveIndex: return wave;
    case WaveCount: return group.waveCount;
    case IsFirstWave: return wave == 0 ? 1 : 0;
    case Immediate:
    case WorkItemId: break;
    }
    return term.argument;
}

} // namespace

void initialiseWave(RdnaWaveState& state, const RdnaProgram& program, const Dispatch& dispatch, const Workgroup& group,
                    u32 wave) {
    const u32 firstItem = wave * program.waveSize;
    const u32 lanes = std::min(program.waveSize, group.size[0] * group.size[1] * group.size[2] - firstItem);
    state.vectors.growTo(maxVgprs(program.target.generation));
    state.scalars = {};
    state.scalars[execLow] = lowBits(lanes);
    state.scalars[execLow + 1] = lowBits(lanes) >> 32;
    state.scc = 0;
    state.mode = program.mode;
    state.backEdgesLeft = yieldInterval;
    state.pc = program.entryPc;
    state.clock = 0;
    state.flatScratch = scratchWindow + u64{firstItem} * dispatch.scratchBytesPerLane;

    for (const RdnaEntryTerm& term : program.entryTerms)
        if (term.isVector) state.vectors[term.index] = {};
    for (const RdnaEntryTerm& term : program.entryTerms) {
        if (!term.isVector) {
            state.scalars[term.index] |= uniformSource(term, dispatch, group, wave, state.flatScratch) << term.shift;
            continue;
        }
        if (group.size[term.argument] == 1) continue;
        for (u32 lane = 0; lane < lanes; ++lane)
            state.vectors[term.index][lane] |= workItemId(group.size, firstItem + lane, term.argument) << term.shift;
    }
    if (program.hasStageInputs) portOf(group).stage->loadInputs(group, wave, state);
}

} // namespace wavelift
