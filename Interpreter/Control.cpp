// Branches, calls, traps, messages and exports, and the instructions that have no effect here.
#include "Interpreter/Operands.hpp"
#include "RdnaAbi/Stages/StagePort.hpp"

#include <atomic>

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

u32 immediate(const Wave& wave, const Step& step) { return readScalar<u32>(wave, step.inst.src[0]); }

template <Flow flow>
void continueWith(Wave& wave, const Step&) {
    wave.flow = flow;
}

template <class Condition>
Handler branchIf(Condition) {
    return [](Wave& wave, const Step&) { wave.flow = Condition{}(wave) ? Flow::Branch : Flow::Next; };
}

void saveReturnAddress(Wave& wave, const Step& step) {
    writeScalar(wave, step.inst.dst[0], wave.codeAddress() + step.inst.nextPc());
}

void call(Wave& wave, const Step& step) {
    saveReturnAddress(wave, step);
    wave.flow = Flow::Branch;
}

/// The PC has no two low bits (RDNA4 manual, 3.2.1).
void jumpTo(Wave& wave, u64 pc) {
    wave.jumpPc = pc - pc % 4;
    wave.flow = Flow::Jump;
}

/// s_setpc has no destination to save the return address in.
void jump(Wave& wave, const Step& step) {
    jumpTo(wave, readScalar<u64>(wave, step.inst.src[0]) - wave.codeAddress());
    saveReturnAddress(wave, step);
}

// A subvector loop runs its body for the low half of EXEC and then for the high half (RDNA1 manual, 12.2).
void beginSubvectorLoop(Wave& wave, const Step& step) {
    const u32 low = wave.state.scalars[ScalarIndex::execLo];
    u32& high = wave.state.scalars[ScalarIndex::execHi];
    if (low == 0 && high == 0)
        wave.flow = Flow::Branch;
    else if (low == 0)
        writeScalar(wave, step.inst.dst[0], 0);
    else {
        writeScalar(wave, step.inst.dst[0], high);
        high = 0;
    }
}

void endSubvectorLoop(Wave& wave, const Step& step) {
    u32& low = wave.state.scalars[ScalarIndex::execLo];
    u32& high = wave.state.scalars[ScalarIndex::execHi];
    const u32 saved = readScalar<u32>(wave, step.inst.dst[0]);
    if (high != 0) {
        low = saved;
    } else if (saved != 0) {
        high = saved;
        writeScalar(wave, step.inst.dst[0], low);
        low = 0;
        wave.flow = Flow::Branch;
    }
}

void sendToPipeline(Wave& wave, const Step& step) {
    std::array<const u32*, 4> sources{};
    for (size_t channel = 0; channel < sources.size(); ++channel)
        if (const RdnaOperand& source = step.inst.src[channel]; source.isVector())
            sources[channel] = wave.row(source).data();
    if (!sendOutput(wave.group, wave.index, RdnaOutput::Header::of(step.inst), wave.exec(), wave.m0(), sources))
        refuse(wave, step);
}

void sendMessage(Wave& wave, const Step& step) {
    constexpr u32 interrupt = 1;
    constexpr u32 deallocateVgprs = 3;
    const bool isRdna3 = wave.generation >= RdnaGeneration::Rdna3;
    const u32 message = bitField(immediate(wave, step), 0, isRdna3 ? 8 : 4);
    if (isRdna3 && message == deallocateVgprs) return;
    if (isPipelineMessage(wave.generation, immediate(wave, step))) return sendToPipeline(wave, step);
    if (message != interrupt) refuse(wave, step);
    wave.flow = Flow::Message;
}

void sendQuery(Wave& wave, const Step& step) {
    enum Query : u8 {
        Doorbell = 0x80,
        DispatchId,
        TrapMemory,
        RealTime,
        TrapBase = 0x85,
        EngineId = 0x87,
        ClusterBarrier
    };
    switch (static_cast<u8>(immediate(wave, step))) {
    case RealTime: writeScalar(wave, step.inst.dst[0], wave.readClock()); break;
    case ClusterBarrier:
        if (!wave.features().hasClusters) refuse(wave, step);
        wave.ask(BarrierOp::State, static_cast<u8>(BarrierRequest::cluster));
        wave.answerTo = &step.inst.dst[0];
        break;
    case Doorbell:
    case DispatchId:
    case TrapMemory:
    case TrapBase:
    case EngineId: writeScalar(wave, step.inst.dst[0], 0); break;
    default: refuse(wave, step);
    }
}

void addTrapsAndMessages(OpcodeTable& table) {
    table.add({S_TRAP}, [](Wave& wave, const Step& step) {
        // With no debugger, the HSA trap handler returns from llvm.debugtrap (LLVM's AMDGPU guide, "Trap Handler ABI").
        constexpr u32 debugTrap = 3;
        if (const u32 number = immediate(wave, step) & 0xff; number != debugTrap) wave.fault(FaultKind::Trap, number);
    });
    table.add({S_SETHALT, S_SETKILL}, [](Wave& wave, const Step& step) {
        if ((immediate(wave, step) & 1) != 0) wave.fault(FaultKind::Trap);
    });
    table.add({S_SENDMSGHALT}, [](Wave& wave, const Step&) { wave.fault(FaultKind::Trap); });
    table.add({S_CODE_END, V_ILLEGAL}, refuse);
    table.add({S_SENDMSG}, sendMessage);
    table.add({EXPORT}, sendToPipeline);
    table.add({S_SENDMSG_RTN_B32, S_SENDMSG_RTN_B64}, sendQuery);
}

void addIdle(OpcodeTable& table) {
    // Every instruction completes before the next starts.
    table.add({S_WAITCNT, S_WAITCNT_EXPCNT, S_WAITCNT_LGKMCNT, S_WAITCNT_VMCNT, S_WAIT_ALU, S_WAIT_BVHCNT, S_WAIT_DSCNT,
               S_WAIT_EVENT, S_WAIT_EXPCNT, S_WAIT_KMCNT, S_WAIT_LOADCNT, S_WAIT_LOADCNT_DSCNT, S_WAIT_SAMPLECNT,
               S_WAIT_ASYNCCNT, S_WAIT_TENSORCNT, S_WAIT_XCNT},
              doNothing);
    table.add({S_NOP, V_NOP, DS_NOP, V_PIPEFLUSH, S_DELAY_ALU, S_CLAUSE, S_SETPRIO, S_SETPRIO_INC_WG, S_WAKEUP,
               S_WAKEUP_BARRIER, S_VERSION},
              doNothing);
    // There are no caches, counters, exception flags or debugger.
    table.add({S_ICACHE_INV, S_SET_INST_PREFETCH_DISTANCE, S_PREFETCH_INST, S_PREFETCH_INST_PC_REL, S_PREFETCH_DATA,
               S_PREFETCH_DATA_PC_REL, S_BUFFER_PREFETCH_DATA, S_ATC_PROBE, S_ATC_PROBE_BUFFER, S_DCACHE_DISCARD,
               S_DCACHE_DISCARD_X2, GLOBAL_PREFETCH_B8, FLAT_PREFETCH_B8},
              doNothing);
    table.add({S_INCPERFLEVEL, S_DECPERFLEVEL, S_TTRACEDATA, S_TTRACEDATA_IMM, V_CLREXCP}, doNothing);
    table.add({S_CBRANCH_CDBGSYS, S_CBRANCH_CDBGUSER, S_CBRANCH_CDBGSYS_OR_USER, S_CBRANCH_CDBGSYS_AND_USER},
              doNothing);
}

} // namespace

void addControl(OpcodeTable& table) {
    table.add({S_ENDPGM, S_ENDPGM_SAVED, S_ENDPGM_ORDERED_PS_DONE}, continueWith<Flow::End>);
    table.add({S_SLEEP, S_SLEEP_VAR, S_MONITOR_SLEEP}, continueWith<Flow::Sleep>);
    table.add({S_BRANCH}, continueWith<Flow::Branch>);
    table.add({S_CBRANCH_SCC0}, branchIf([](const Wave& wave) { return wave.state.scc == 0; }));
    table.add({S_CBRANCH_SCC1}, branchIf([](const Wave& wave) { return wave.state.scc != 0; }));
    table.add({S_CBRANCH_VCCZ}, branchIf([](const Wave& wave) { return wave.vcc() == 0; }));
    table.add({S_CBRANCH_VCCNZ}, branchIf([](const Wave& wave) { return wave.vcc() != 0; }));
    table.add({S_CBRANCH_EXECZ}, branchIf([](const Wave& wave) { return wave.exec() == 0; }));
    table.add({S_CBRANCH_EXECNZ}, branchIf([](const Wave& wave) { return wave.exec() != 0; }));
    table.add({S_GETPC_B64}, saveReturnAddress);
    table.add({S_CALL_B64}, call);
    table.add({S_SETPC_B64, S_SWAPPC_B64, S_RFE_B64}, jump);
    table.add({S_ADD_PC_I64}, [](Wave& wave, const Step& step) {
        jumpTo(wave, step.inst.nextPc() + readScalar<u64>(wave, step.inst.src[0]));
    });
    table.add({S_SUBVECTOR_LOOP_BEGIN}, beginSubvectorLoop);
    table.add({S_SUBVECTOR_LOOP_END}, endSubvectorLoop);

    // Cache maintenance is how a guest orders its accesses against other workgroups', which run on other threads.
    table.add(
        {BUFFER_GL0_INV, BUFFER_GL1_INV, GLOBAL_INV, GLOBAL_WB, GLOBAL_WBINV, S_GL1_INV, S_DCACHE_INV, S_DCACHE_WB},
        [](Wave&, const Step&) { std::atomic_thread_fence(std::memory_order_acq_rel); });

    // And waiting for its stores is how it keeps a later load from overtaking them.
    table.add({S_WAITCNT_VSCNT, S_WAIT_STORECNT, S_WAIT_STORECNT_DSCNT, S_WAIT_IDLE},
              [](Wave&, const Step&) { std::atomic_thread_fence(std::memory_order_seq_cst); });

    addTrapsAndMessages(table);
    addIdle(table);
}

} // namespace wavelift::interpreter
