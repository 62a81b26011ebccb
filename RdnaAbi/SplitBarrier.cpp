#include "RdnaAbi/SplitBarrier.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"

#include <algorithm>

namespace wavelift {
namespace {

bool runsStraightThrough(const RdnaInstruction& inst) {
    using enum RdnaOpcode;
    // Writing a hardware register may change MODE, after which a wave goes on in other code.
    constexpr RdnaOpcode interrupting[] = {S_SETPC_B64,
                                           S_SWAPPC_B64,
                                           S_RFE_B64,
                                           S_SETREG_B32,
                                           S_SETREG_IMM32_B32,
                                           S_ROUND_MODE,
                                           S_DENORM_MODE,
                                           S_SLEEP,
                                           S_SLEEP_VAR,
                                           S_ENDPGM,
                                           S_ENDPGM_SAVED,
                                           S_BARRIER_SIGNAL,
                                           S_BARRIER_SIGNAL_ISFIRST,
                                           S_BARRIER_WAIT,
                                           S_BARRIER_INIT,
                                           S_BARRIER_JOIN,
                                           S_BARRIER_LEAVE,
                                           S_GET_BARRIER_STATE,
                                           S_MONITOR_SLEEP,
                                           S_ADD_PC_I64,
                                           S_SET_VGPR_MSB};
    return !inst.branchTarget && std::ranges::count(interrupting, inst.opcode) == 0;
}

} // namespace

bool arrivesAtWait(const RdnaProgram& program, const RdnaInstruction& signal) {
    constexpr unsigned reach = 256;
    u64 pc = signal.nextPc();
    for (unsigned count = 0; count < reach && pc < program.code.size(); ++count) {
        const RdnaDecodeResult next = decode(program.target, program.waveSize, program.code.subspan(pc), pc);
        if (!next.ok()) return false;
        const RdnaInstruction& inst = next.instruction;
        if (!runsStraightThrough(inst))
            return inst.opcode == RdnaOpcode::S_BARRIER_WAIT && static_cast<i16>(inst.src[0].value) == -1;
        pc = inst.nextPc();
    }
    return false;
}

} // namespace wavelift
