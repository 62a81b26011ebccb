// What an instruction does to which barrier.
#pragma once

#include "RdnaDecoder/RdnaInstruction.hpp"
#include "Runtime/BarrierRequest.hpp"

namespace wavelift::analysis {

struct BarrierUse {
    enum Kind : u8 { Workgroup, Named, Cluster, Grid };

    explicit BarrierUse(const RdnaInstruction& inst) {
        using enum RdnaOpcode;
        if (opcodeName(inst.opcode).starts_with("ds_gws_")) {
            kind = Grid;
            signals = waits = true;
            return;
        }
        const auto id = static_cast<i8>(inst.src[0].value);
        const bool isSplit = inst.opcode != S_BARRIER;
        if (isSplit && (!inst.src[0].isConstant() || id != BarrierRequest::workgroup))
            kind = inst.src[0].isConstant() && id == BarrierRequest::cluster ? Cluster : Named;
        if (kind != Workgroup && !featuresOf(inst.generation).hasNamedBarriers) return;
        signals = !isSplit || inst.opcode == S_BARRIER_SIGNAL || inst.opcode == S_BARRIER_SIGNAL_ISFIRST;
        waits = !isSplit || inst.opcode == S_BARRIER_WAIT;
    }

    Kind kind = Workgroup;
    bool signals = false;
    bool waits = false;
};

} // namespace wavelift::analysis
