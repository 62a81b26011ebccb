// The C API: one wave under the caller's control.
#include "Api/CApi.hpp"
#include "Api/Listing.hpp"

#include <cstring>

using namespace wavelift;

static_assert(WAVELIFT_VCC_LO == ScalarIndex::vccLo && WAVELIFT_TTMP0 == ScalarIndex::ttmp0 &&
              WAVELIFT_M0 == ScalarIndex::m0 && WAVELIFT_EXEC_LO == ScalarIndex::execLo);

namespace {

void markDestinations(const Kernel& kernel, wavelift_wave& wave) {
    const auto mark = [&](const RdnaOperand& operand) {
        if (operand.isScalar()) std::fill_n(&wave.scalar_written[operand.index], operand.dwords, true);
        if (operand.isVector()) std::fill_n(&wave.vector_written[operand.index], operand.dwords, true);
    };
    forEachInstruction(kernel.object, kernel.info.abi.waveSize, rangeOf(kernel), [&](u64, const auto& decoded, auto) {
        if (!decoded.ok()) return;
        for (const RdnaOperand& operand : decoded.instruction.dst) mark(operand);
        mark(decoded.instruction.dual.dst);
    });
}

void storeWave(const RdnaWaveState& state, u32 laneCount, wavelift_wave& wave) {
    for (u32 index = 0; index < RdnaWaveState::scalarCount; ++index)
        wave.scalar_written[index] = std::exchange(wave.scalars[index], state.scalars[index]) != state.scalars[index];
    for (u32 index = 0; index < RdnaWaveState::vectorCount; ++index) {
        const auto lanes = std::span(state.vectors[index]).first(laneCount);
        wave.vector_written[index] = !std::equal(lanes.begin(), lanes.end(), wave.vectors[index]);
        std::ranges::copy(lanes, wave.vectors[index]);
    }
    wave.scc = state.scc;
    wave.mode = state.mode;
}

} // namespace

wavelift_error* wavelift_run_wave(wavelift_kernel* kernel, wavelift_wave* wave, wavelift_engine engine,
                                  double timeout_seconds) {
    return guarded([&]() -> wavelift_error* {
        Kernel& running = required(kernel, "kernel").kernel;
        if (required(wave, "wave").scc > 1) fail(ErrorCode::BadInput, "SCC is 0 or 1, not {}", wave->scc);
        const auto state = std::make_unique<RdnaWaveState>();
        state->scalars = std::to_array(wave->scalars);
        state->scc = wave->scc;
        state->mode = wave->mode;
        std::memcpy(state->vectors.data(), wave->vectors, sizeof wave->vectors);
        if (const auto fault = running.runWave(*state, engineOf(engine), {.timeout = timeoutOf(timeout_seconds)}))
            return faultError(running, fault, nullptr);
        storeWave(*state, running.info.abi.waveSize, *wave);
        markDestinations(running, *wave);
        return nullptr;
    });
}
