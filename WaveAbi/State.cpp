#include "WaveAbi/State.hpp"

#include "WaveAbi/Launch.hpp"

#include <cstring>

namespace wavelift::wave {

void initialiseWave(State& state, const Program& program, const Dispatch& dispatch, u32 wave) {
    constexpr u32 fewestLanes = 8; // a constant count makes each fill one store
    const u32 laneCount = program.laneCount, rowCount = program.rowCount();
    state.rows.growTo(rowCount);
    for (u32 row = 0; row < rowCount; ++row) {
        u32 value = 0;
        if (row < program.registerCount) std::memcpy(&value, &dispatch.constants[Constants::registers + 4 * row], 4);
        u32* const lanes = state.rows[row].data();
        for (u32 lane = 0; lane < laneCount; lane += fewestLanes) std::fill_n(lanes + lane, fewestLanes, value);
    }
    const auto [x, y, z] = dispatch.groupSize;
    state.pc = program.entryPc();
    state.active = lowBits(std::min(x * y * z - wave * laneCount, laneCount));
    state.predicates = {};
    state.backEdgesLeft = yieldInterval;
}

} // namespace wavelift::wave
