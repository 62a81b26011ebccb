// Everything that an instruction case can give or expect, and the assignments that spell it.
#pragma once

#include "RdnaAbi/Stages/StagePort.hpp"

#include <optional>
#include <string>

namespace wavelift {

struct CaseState {
    static constexpr u32 ldsBytes = 64 << 10;
    static constexpr u32 memoryBytes = 8 << 10;
    static constexpr u32 scratchBytesPerLane = 256;
    /// Fills what a case does not name, so that a stray write of zero shows.
    static constexpr u32 background = 0xcdcdcdcd;
    static constexpr u32 sccIndex = RdnaWaveState::scalarCount;
    static constexpr u32 modeIndex = sccIndex + 1;

    /// The state before `given`.
    explicit CaseState(u32 waveSize, u32 vgprs = RdnaWaveState::vectorCount);

    /// Of an element of `scalars`.
    static std::string scalarName(u32 index);

    /// Applies one assignment, such as "v2[0..3]=lane+1". Fails with BadInput.
    void assign(std::string_view assignment);
    /// The assignments that turn `before`, of the same wave size, into this.
    std::vector<std::string> changesFrom(const CaseState& before) const;

    void copyTo(RdnaWaveState& wave) const;
    void copyFrom(const RdnaWaveState& wave);
    void add(const RdnaOutput& output);

    u32 vgprCount() const { return vectors.size() / waveSize; }

    bool operator==(const CaseState&) const = default;

    u32 waveSize;
    std::vector<u32> scalars; // in the decoder's numbering, then SCC and MODE
    std::vector<u32> vectors; // waveSize lanes for each VGPR
    std::vector<u32> lds;
    std::vector<u32> memory;
    /// For each export or message: its target, channels, flags, M0 and EXEC, and then four channels of lanes.
    std::vector<std::vector<u32>> outputs;
    std::optional<Fault> fault;
};

} // namespace wavelift
