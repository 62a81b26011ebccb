// The workgroup's barrier, named barriers and the cluster's barrier (RDNA4 and CDNA5 manuals, 5.6).
#include "Interpreter/Operands.hpp"
#include "RdnaAbi/SplitBarrier.hpp"

#include <utility>

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

bool isM0(const RdnaOperand& source) { return source.isScalar() && source.index == ScalarIndex::m0; }

/// Only a constant or M0 can name one.
std::optional<i32> barrierNamed(const Wave& wave, const Step& step) {
    const RdnaOperand& source = step.inst.src[0];
    if (source.isConstant()) return static_cast<i16>(source.value);
    if (isM0(source)) return wave.m0() % 32;
    return std::nullopt;
}

/// Before gfx1250 the only others are the null barrier and the trap handler's, which a shader may name to no effect.
bool namesWorkgroupBarrier(const Wave& wave, const Step& step) {
    constexpr i32 trapBarrier = -2;
    const std::optional<i32> id = barrierNamed(wave, step);
    const bool exists = id == BarrierRequest::workgroup || id == trapBarrier || id == 0;
    if (!exists && !wave.features().hasNamedBarriers) wave.fault(FaultKind::BadInstruction);
    return id == BarrierRequest::workgroup;
}

/// Before gfx1250 there is nothing to ask for.
void request(Wave& wave, const Step& step, BarrierOp op) {
    if (!wave.features().hasNamedBarriers) return;
    constexpr u32 numberAndMembers = 0x1f | lowBits(BarrierRequest::membersBits) << BarrierRequest::membersShift;
    const RdnaOperand& source = step.inst.src[0];
    if (!source.isConstant() && !isM0(source)) wave.fault(FaultKind::BadInstruction);
    wave.ask(op, source.isConstant() ? source.value & 0xff : wave.m0() & numberAndMembers);
}

void sendSignal(Wave& wave, const Step& step) {
    if (!namesWorkgroupBarrier(wave, step)) return request(wave, step, BarrierOp::Signal);
    if (!step.arrivesAtWait) step.arrivesAtWait = arrivesAtWait(wave.program, step.inst);
    wave.arrivesAtWait = *step.arrivesAtWait;
    if (!wave.arrivesAtWait) wave.flow = Flow::Signal;
}

void signalIsFirst(Wave& wave, const Step& step) {
    if (namesWorkgroupBarrier(wave, step)) {
        wave.flow = Flow::Signal;
    } else if (wave.features().hasNamedBarriers) {
        request(wave, step, BarrierOp::Signal);
        wave.request.payload |= wave.state.scc << BarrierRequest::fallbackBit;
    } else {
        wave.state.scc = 0;
        return;
    }
    wave.answerToScc = true;
}

void waitForBarrier(Wave& wave, const Step& step) {
    constexpr i32 lastBarrier = -4;
    const i32 id = static_cast<i16>(step.inst.src[0].value);
    if (namesWorkgroupBarrier(wave, step))
        wave.flow = std::exchange(wave.arrivesAtWait, false) ? Flow::Barrier : Flow::Wait;
    else if (id < lastBarrier)
        refuse(wave, step);
    else if (wave.features().hasNamedBarriers)
        wave.ask(BarrierOp::Wait, static_cast<u8>(std::min(id, 0)));
}

void getState(Wave& wave, const Step& step) {
    if (wave.features().hasNamedBarriers) {
        request(wave, step, BarrierOp::State);
        wave.answerTo = &step.inst.dst[0];
        return;
    }
    const bool exists = barrierNamed(wave, step) == BarrierRequest::workgroup;
    writeScalar(wave, step.inst.dst[0], exists ? BarrierStatus::of(wave.group.waveCount, 0) : 0);
}

} // namespace

void addBarriers(OpcodeTable& table) {
    table.add({S_BARRIER}, [](Wave& wave, const Step&) { wave.flow = Flow::Barrier; });
    table.add({S_BARRIER_SIGNAL}, sendSignal);
    table.add({S_BARRIER_SIGNAL_ISFIRST}, signalIsFirst);
    table.add({S_BARRIER_WAIT}, waitForBarrier);
    table.add({S_GET_BARRIER_STATE}, getState);
    table.add({S_BARRIER_INIT}, [](Wave& wave, const Step& step) { request(wave, step, BarrierOp::Init); });
    table.add({S_BARRIER_JOIN}, [](Wave& wave, const Step& step) { request(wave, step, BarrierOp::Join); });
    table.add({S_BARRIER_LEAVE}, [](Wave& wave, const Step&) {
        if (!wave.features().hasNamedBarriers) return;
        wave.ask(BarrierOp::Leave, 0);
        wave.answerToScc = true;
    });
}

} // namespace wavelift::interpreter
