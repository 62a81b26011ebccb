// Branches, calls, traps and waits. Where a branch goes is the business of ControlFlow.cpp.
#include "Translation/ControlFlow.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;
using ScalarIndex::execHi, ScalarIndex::execLo, ScalarIndex::vccLo;

Rule branchIf(IrBool (*condition)(Context&)) {
    return [condition](Context& context) { context.outcome.taken = condition(context); };
}

IrU64 returnAddress(Context& context) { return context.codeAddress(context.inst().nextPc()); }

// The two passes of a sub-vector loop run with half of EXEC each, and keep the other half in dst[0].

IrBool beginSubvectorLoop(Context& context) {
    GuestRegisters& registers = context.registers;
    const RdnaOperand& saved = context.inst().dst[0];
    const IrU32 lowHalf = registers.scalar(execLo);
    const IrU32 highHalf = registers.scalar(execHi);
    const IrU32 old = context.fetch(saved);
    const IrBool skip = (lowHalf | highHalf) == 0;
    const IrBool highOnly = lowHalf == 0;
    context.put(saved, 0, select(skip, old, select(highOnly, lowHalf, highHalf)));
    registers.setScalar(execHi, select(highOnly, registers.scalar(execHi), 0));
    return skip;
}

IrBool endSubvectorLoop(Context& context) {
    GuestRegisters& registers = context.registers;
    const RdnaOperand& saved = context.inst().dst[0];
    const IrU32 lowHalf = registers.scalar(execLo);
    const IrU32 highHalf = registers.scalar(execHi);
    const IrU32 other = context.fetch(saved);
    const IrBool ranHigh = highHalf != 0;
    const IrBool ranLow = !ranHigh;
    const IrBool again = ranLow & (other != 0);
    registers.setScalar(execHi, select(again, other, highHalf));
    context.put(saved, 0, select(again, lowHalf, context.fetch(saved)));
    const IrU32 afterLow = select(again, 0, registers.scalar(execLo));
    registers.setScalar(execLo, select(ranHigh, other, afterLow));
    return again;
}

void addBranches(Rules& rules) {
    rules.ignore({S_BRANCH, S_ENDPGM, S_ENDPGM_SAVED, S_ENDPGM_ORDERED_PS_DONE});
    rules.custom({S_CBRANCH_SCC0}, branchIf([](Context& context) { return !context.registers.scc(); }));
    rules.custom({S_CBRANCH_SCC1}, branchIf([](Context& context) { return context.registers.scc(); }));
    rules.custom({S_CBRANCH_VCCZ}, branchIf([](Context& context) { return context.isMaskEmpty(vccLo); }));
    rules.custom({S_CBRANCH_VCCNZ}, branchIf([](Context& context) { return !context.isMaskEmpty(vccLo); }));
    rules.custom({S_CBRANCH_EXECZ}, branchIf([](Context& context) { return context.isMaskEmpty(execLo); }));
    rules.custom({S_CBRANCH_EXECNZ}, branchIf([](Context& context) { return !context.isMaskEmpty(execLo); }));
    // No debugger is attached.
    rules.custom({S_CBRANCH_CDBGSYS, S_CBRANCH_CDBGUSER, S_CBRANCH_CDBGSYS_AND_USER, S_CBRANCH_CDBGSYS_OR_USER},
                 branchIf([](Context& context) { return context.constant(false); }));
    rules.custom({S_SUBVECTOR_LOOP_BEGIN}, branchIf(beginSubvectorLoop));
    rules.custom({S_SUBVECTOR_LOOP_END}, branchIf(endSubvectorLoop));

    rules.add({S_GETPC_B64, S_CALL_B64}, returnAddress);
    rules.add({S_SETPC_B64, S_RFE_B64}, [](Context& context, IrU64 target) { context.outcome.target = target; });
    rules.add({S_ADD_PC_I64},
              [](Context& context, IrU64 distance) { context.outcome.target = returnAddress(context) + distance; });
    rules.add({S_SWAPPC_B64}, [](Context& context, IrU64 target) {
        context.outcome.target = target;
        return returnAddress(context);
    });
}

void addTraps(Rules& rules) {
    rules.add({S_TRAP}, [](Context& context) {
        if (isDebugTrap(context.inst())) return;
        context.outcome.fault = IrFaultKind::Trap;
        context.outcome.trapNumber = bitField(context.inst().src[0].value, 0, 8);
    });
    rules.add({S_SENDMSGHALT}, [](Context& context) { context.outcome.fault = IrFaultKind::Trap; });
    rules.add({S_SETHALT, S_SETKILL}, [](Context& context) {
        if ((context.inst().src[0].value & 1) != 0) context.outcome.fault = IrFaultKind::Trap;
    });
    rules.add({S_CODE_END, V_ILLEGAL}, [](Context& context) { context.outcome.fault = IrFaultKind::BadInstruction; });
}

/// Every instruction here completes before the next starts, and there are no caches.
void addHints(Rules& rules) {
    rules.ignore({S_NOP, V_NOP, DS_NOP, S_CLAUSE, S_DELAY_ALU, S_SETPRIO, S_SETPRIO_INC_WG, S_WAKEUP, S_VERSION,
                  V_PIPEFLUSH, V_CLREXCP});
    rules.add({S_SLEEP, S_SLEEP_VAR, S_MONITOR_SLEEP},
              [](Context& context) { context.suspend(IrSuspendReason::Yield); });
    rules.ignore({S_INCPERFLEVEL, S_DECPERFLEVEL, S_TTRACEDATA, S_TTRACEDATA_IMM});
    rules.ignore({S_WAITCNT, S_WAITCNT_EXPCNT, S_WAITCNT_LGKMCNT, S_WAITCNT_VMCNT, S_WAIT_ALU, S_WAIT_BVHCNT,
                  S_WAIT_DSCNT, S_WAIT_EVENT, S_WAIT_EXPCNT, S_WAIT_KMCNT, S_WAIT_LOADCNT, S_WAIT_LOADCNT_DSCNT,
                  S_WAIT_SAMPLECNT, S_WAIT_XCNT});
    // Except as other host threads see it: a store may still be in this core's buffer.
    rules.custom(
        {S_WAITCNT_VSCNT, S_WAIT_STORECNT, S_WAIT_STORECNT_DSCNT, S_WAIT_IDLE, S_WAIT_ASYNCCNT, S_WAIT_TENSORCNT},
        [](Context& context) { context.builder.drainStores(); });
    rules.ignore({S_ICACHE_INV, S_DCACHE_WB, S_DCACHE_DISCARD, S_DCACHE_DISCARD_X2, GLOBAL_WB});
    rules.custom({S_DCACHE_INV, S_GL1_INV, BUFFER_GL0_INV, BUFFER_GL1_INV, GLOBAL_INV, GLOBAL_WBINV},
                 [](Context& context) { context.builder.acquire(); });
    rules.ignore({S_SET_INST_PREFETCH_DISTANCE, S_PREFETCH_DATA, S_PREFETCH_DATA_PC_REL, S_PREFETCH_INST,
                  S_PREFETCH_INST_PC_REL, S_BUFFER_PREFETCH_DATA, S_ATC_PROBE, S_ATC_PROBE_BUFFER});
}

} // namespace

void addProgramFlowRules(Rules& rules) {
    addBranches(rules);
    addTraps(rules);
    addHints(rules);
}

} // namespace wavelift
