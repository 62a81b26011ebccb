// The IR's reasons for ending a wave's turn, in the runtime's terms.
#pragma once

#include "Ir/IrFunction.hpp"
#include "Runtime/Workgroup.hpp"

namespace wavelift {

/// Of a Suspend or a Leave, by its IrSuspendReason.
inline WaveStatus statusAfterSuspend(const IrInst& inst) {
    constexpr WaveStatus statuses[] = {WaveStatus::Barrier, WaveStatus::Yielded, WaveStatus::Signal,
                                       WaveStatus::Wait,    WaveStatus::Message, WaveStatus::Request};
    return statuses[static_cast<u8>(inst.immediate)];
}

/// Of a Fault, by its IrFaultKind.
inline FaultKind faultKindOf(const IrInst& inst) {
    constexpr FaultKind kinds[] = {FaultKind::Trap, FaultKind::BadInstruction, FaultKind::BadJump};
    return kinds[inst.immediate];
}

} // namespace wavelift
