// The launch that an analysis runs.
#pragma once

#include "Interpreter/Observer.hpp"
#include "RdnaAbi/RdnaKernel.hpp"

#include <optional>

namespace wavelift::analysis {

struct Subject {
    const RdnaKernel& kernel;
    const RdnaProgram& program;
    const Dispatch& dispatch;
    u64 codeBytes; // of the kernel, without what it calls
    /// Interprets the dispatch on the caller's thread.
    std::function<std::optional<Fault>(InstructionObserver)> run;

    /// How many workgroups run interleaved: one, a cluster's, or a cooperative grid's. Each has a seat among them.
    u32 seats() const {
        const auto [x, y, z] = dispatch.groupCount();
        return dispatch.cooperativeCounter ? x * y * z : dispatch.groupsPerCluster();
    }
    u32 seatOf(const Workgroup& group) const {
        if (!dispatch.cooperativeCounter) return group.rank;
        const Dim3 count = dispatch.groupCount();
        return group.id[0] + count[0] * (group.id[1] + count[1] * group.id[2]);
    }

    /// Whether a workgroup spreads over both compute units of a workgroup processor (COMPUTE_PGM_RSRC1.WGP_MODE).
    bool isInWgpMode() const { return kernel.target.features().hasWgpMode && bitField(kernel.rsrc1, 29, 1) != 0; }
};

} // namespace wavelift::analysis
