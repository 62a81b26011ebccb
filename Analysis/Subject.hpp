// The launch that an analysis runs.
#pragma once

#include "Interpreter/Observer.hpp"
#include "RdnaAbi/RdnaKernel.hpp"

#include <bit>
#include <optional>

namespace wavelift::analysis {

struct Subject {
    const RdnaKernel& kernel;
    const RdnaProgram& program;
    const Dispatch& dispatch;
    u64 codeBytes; // of the kernel, without what it calls
    /// Interprets the dispatch on the caller's thread.
    std::function<std::optional<Fault>(InstructionObserver)> run;

    /// Whether a workgroup spreads over both compute units of a workgroup processor (COMPUTE_PGM_RSRC1.WGP_MODE).
    bool isInWgpMode() const { return !kernel.target.isGfx1250() && bitField(kernel.rsrc1, 29, 1) != 0; }
};

/// In ascending order.
template <class Body>
void forEachBit(u64 bits, Body body) {
    for (; bits != 0; bits &= bits - 1) body(static_cast<u32>(std::countr_zero(bits)));
}

} // namespace wavelift::analysis
