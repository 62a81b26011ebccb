// The barriers of a workgroup and, on gfx1250, its named barriers and its cluster's: CDNA5 manual 5.6.
#include "RdnaAbi/SplitBarrier.hpp"
#include "Runtime/BarrierRequest.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

constexpr i16 workgroupBarrier = -1;
constexpr i16 trapBarrier = -2;

bool isM0(const RdnaOperand& id) { return id.isScalar() && id.index == ScalarIndex::m0; }

bool namesWorkgroupBarrier(const RdnaOperand& id) {
    return id.isConstant() && static_cast<i16>(id.value) == workgroupBarrier;
}

/// Whether the instruction has any effect. Barrier 0 and the trap handler's have none, and the rest do not exist.
bool checkBarrier(Context& context) {
    const RdnaOperand& id = context.inst().src[0];
    if (namesWorkgroupBarrier(id)) return true;
    if (id.isConstant()) {
        if (static_cast<i16>(id.value) != 0 && static_cast<i16>(id.value) != trapBarrier) context.reject();
        return false;
    }
    if (!isM0(id)) {
        context.reject();
        return false;
    }
    const auto fault = [&] {
        context.builder.fault(IrFaultKind::BadInstruction, context.firstActiveLane(), context.constant(u64{0}));
    };
    context.builder.when(field(context.fetch(id), 0, 5) != 0, fault, true);
    return false;
}

/// Whether the scheduler must be asked: on gfx1250, for all but a signal or wait that names the workgroup's barrier.
bool needsRequest(const Context& context) {
    return context.features().hasNamedBarriers && !namesWorkgroupBarrier(context.inst().src[0]);
}

IrU32 request(Context& context, BarrierOp op, IrU32 payload) {
    return context.builder.request(static_cast<u16>(op), payload);
}

/// Sends the barrier's number and, from M0, its count of members, along with `flags`.
IrU32 requestByName(Context& context, BarrierOp op, std::optional<IrU32> flags = std::nullopt) {
    const RdnaOperand& id = context.inst().src[0];
    if (!id.isConstant() && !isM0(id)) {
        context.reject();
        return context.constant(0U);
    }
    constexpr u32 members = lowBits(BarrierRequest::membersBits) << BarrierRequest::membersShift;
    const IrU32 name = context.fetch(id) & (id.isConstant() ? 0xff : members | 0x1f);
    return request(context, op, flags ? name | *flags : name);
}

/// Any number from 0 up means the named barrier that the wave has joined.
void waitByRequest(Context& context) {
    constexpr i16 lowestBarrier = -4;
    const auto id = static_cast<i16>(context.inst().src[0].value);
    if (id < lowestBarrier) return context.reject();
    request(context, BarrierOp::Wait, context.constant(id >= 0 ? 0U : u32{static_cast<u8>(id)}));
}

/// Earlier chips have these instructions, but no named barriers.
void addNamedBarriers(Rules& rules) {
    for (const auto& [opcode, op] : {std::pair{S_BARRIER_INIT, BarrierOp::Init}, {S_BARRIER_JOIN, BarrierOp::Join}})
        rules.custom({opcode}, [op](Context& context) {
            if (context.features().hasNamedBarriers) requestByName(context, op);
        });
    rules.add({S_BARRIER_LEAVE}, [](Context& context) {
        if (context.features().hasNamedBarriers)
            context.registers.setScc(request(context, BarrierOp::Leave, context.constant(0U)) != 0);
    });
    rules.ignore({S_WAKEUP_BARRIER});
}

} // namespace

void addBarrierRules(Rules& rules) {
    rules.add({S_BARRIER}, [](Context& context) { context.suspend(IrSuspendReason::Barrier); });
    rules.add({S_BARRIER_SIGNAL}, [](Context& context) {
        if (needsRequest(context)) {
            requestByName(context, BarrierOp::Signal);
            return;
        }
        if (!checkBarrier(context)) return;
        if (arrivesAtWait(context.program, context.inst()))
            context.builder.write(context.arrivesAtWait, context.constant(true));
        else
            context.suspend(IrSuspendReason::Signal);
    });
    rules.add({S_BARRIER_SIGNAL_ISFIRST}, [](Context& context) {
        if (needsRequest(context)) {
            const IrU32 unchanged = convert<u32>(context.registers.scc()) << BarrierRequest::fallbackBit;
            return requestByName(context, BarrierOp::Signal, unchanged) != 0;
        }
        return checkBarrier(context) ? context.suspend(IrSuspendReason::Signal) != 0 : context.constant(false);
    });
    rules.add({S_BARRIER_WAIT}, [](Context& context) {
        if (needsRequest(context)) return waitByRequest(context);
        if (!checkBarrier(context)) return;
        // This is a constant, unless something jumps in between the signal and the wait.
        const IrBool arrives = context.builder.read(context.arrivesAtWait);
        context.builder.when(arrives, [&] { context.suspend(IrSuspendReason::Barrier); });
        context.builder.when(!arrives, [&] { context.suspend(IrSuspendReason::Wait); });
        context.builder.write(context.arrivesAtWait, context.constant(false));
    });
    rules.add({S_GET_BARRIER_STATE}, [](Context& context) {
        if (context.features().hasNamedBarriers) return requestByName(context, BarrierOp::State);
        constexpr u32 valid = 1;
        return namesWorkgroupBarrier(context.inst().src[0]) ? (context.waveCount() << 4) | valid : context.constant(0U);
    });
    addNamedBarriers(rules);
}

} // namespace wavelift
