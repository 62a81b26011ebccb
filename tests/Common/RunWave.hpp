// Runs a kernel as one wave, from given registers.
#pragma once

#include "Api/LoneWave.hpp"
#include "RdnaDecoder/RdnaOperand.hpp"

namespace wavelift {

/// A wave with every lane active, clang's default MODE and all else zero.
inline std::unique_ptr<RdnaWaveState> makeWaveState(u32 waveSize) {
    auto state = std::make_unique<RdnaWaveState>();
    state->scalars[ScalarIndex::execLo] = ~0U;
    state->scalars[ScalarIndex::execHi] = waveSize == 64 ? ~0U : 0;
    state->mode = RdnaProgram().mode;
    return state;
}

/// From the kernel's entry with the registers, SCC and MODE of `state`, which then holds the final ones.
inline std::optional<Fault> runWave(Kernel& kernel, RdnaWaveState& state, EngineKind kind) {
    LoneWave wave(kernel, {.engine = kind});
    RdnaWaveState& entry = wave.state();
    entry.scalars = state.scalars;
    entry.vectors = state.vectors;
    entry.scc = state.scc;
    entry.mode = state.mode;
    std::optional<Fault> fault = wave.run(LoneWave::Stop::AtEnd);
    state = wave.state();
    return fault;
}

} // namespace wavelift
