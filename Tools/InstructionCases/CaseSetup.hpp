// The surroundings in which an instruction case runs, and the assignments that spell them.
#pragma once

#include "InstructionCases/CaseState.hpp"

namespace wavelift {

struct CaseSetup {
    /// A launch's arguments are a copy of this much of the case's memory.
    static constexpr u32 argumentBytes = 128;

    u32 ldsBytes = CaseState::ldsBytes;
    u32 vgprCount = RdnaWaveState::vectorCount;
    u32 repeat = 1; // workgroups, unless this is a launch
    bool observesOnlyMemory = false;
    std::optional<Dim3> groupSize;
    std::optional<Dim3> globalSize; // one workgroup if absent
    Dim3 clusterSize{};
    u32 ldsBarrierWidth = 0;
    u32 cutInterval = 0; // if not 0, for JitOptions

    /// Waves start as the hardware starts them, not from given registers.
    bool isLaunch() const { return groupSize.has_value(); }
    bool observesRegisters() const { return !observesOnlyMemory && !isLaunch(); }

    /// The state before `given`.
    CaseState blankState(u32 waveSize) const;

    /// Applies one assignment, such as "lds=1024". Fails with BadInput.
    void assign(std::string_view assignment);
    /// Those that turn the default into this.
    std::vector<std::string> assignments() const;
};

} // namespace wavelift
