// Hardware registers, clocks and messages.
#include "RdnaAbi/Stages/StagePort.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Runtime/BarrierRequest.hpp"
#include "Translation/Graphics.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using enum GuestRegisters::Special;
using Context = TranslationContext;

enum class HardwareRegister : u8 {
    Unknown,
    Zero, // identity, and exception flags and masks
    Mode,
    Status,
    PrivateState,
    Apertures,
    ScratchLow,
    ScratchHigh,
    CyclesLow,
    CyclesHigh,
    Cluster, // IB_STS2
};

HardwareRegister hardwareRegister(const Context& context, u32 id) {
    using enum HardwareRegister;
    const bool isRdna4 = context.isAtLeast(RdnaGeneration::Rdna4);
    switch (id) {
    case HardwareField::modeId: return Mode;
    case 2: return Status;
    case 3: return isRdna4 ? Unknown : Zero;
    case 4: return isRdna4 ? PrivateState : context.isAtLeast(RdnaGeneration::Rdna3) ? Unknown : Zero;
    case 15: return isRdna4 ? Unknown : Apertures;
    case 17:
    case 18:
    case 19: return isRdna4 ? Zero : Unknown;
    case 20: return ScratchLow;
    case 21: return ScratchHigh;
    case 23:
    case 24: return Zero;
    case 28: return isRdna4 ? Cluster : Unknown;
    case 29: return CyclesLow;
    case 30: return isRdna4 ? CyclesHigh : Unknown;
    default: return Unknown;
    }
}

IrU64 readClock(Context& context) {
    GuestRegisters& registers = context.registers;
    const IrU32 lowHalf = registers.special(ClockLow);
    const IrU64 now = pack(lowHalf, registers.special(ClockHigh)) + RdnaWaveState::clockStep;
    registers.setSpecial(ClockLow, low(now));
    registers.setSpecial(ClockHigh, high(now));
    return now;
}

/// SCRATCH_EN, which is there from RDNA3 on.
u32 scratchFlag(const Context& context) {
    return context.isAtLeast(RdnaGeneration::Rdna3) && context.options.scratchBytesPerLane != 0 ? 1 : 0;
}

/// Before RDNA3 the program sets it. Later it is 0 unless the wave has scratch (RDNA4 manual 3.4.8).
IrU32 readScratchBase(Context& context, GuestRegisters::Special half) {
    const bool isSet = !context.isAtLeast(RdnaGeneration::Rdna3) || scratchFlag(context) != 0;
    return isSet ? context.registers.special(half) : context.constant(0U);
}

IrU32 readStatus(Context& context) {
    constexpr u32 execZero = 1 << 9, vccZero = 1 << 10, inWorkgroup = 1 << 11, valid = 1 << 16, wave64 = 1 << 29;
    IrU32 status = select(context.isMaskEmpty(ScalarIndex::execLo), execZero | valid, valid);
    status = status | select(context.isMaskEmpty(ScalarIndex::vccLo), vccZero, 0U);
    status = status | select(context.waveCount() > 1, inWorkgroup, 0U);
    if (!context.isAtLeast(RdnaGeneration::Rdna4))
        return status | convert<u32>(context.registers.scc()) | scratchFlag(context) << 29;
    return context.waveSize() == 64 ? status | wave64 : status;
}

IrU32 clusterStatus(Context& context) {
    constexpr u32 firstCluster = 1 << 6;
    constexpr unsigned rankShift = 21;
    return context.isInCluster() ? (context.rankInCluster() << rankShift) | firstCluster : context.constant(0U);
}

IrU32 readHardware(Context& context, u32 id) {
    using enum HardwareRegister;
    switch (hardwareRegister(context, id)) {
    case Mode: return context.constant(context.mode.bits);
    case Status: return readStatus(context);
    case PrivateState: return (convert<u32>(context.registers.scc()) << 9) | scratchFlag(context) << 18;
    case Apertures: return context.constant(static_cast<u32>(sharedAperture >> 48 << 16 | privateAperture >> 48));
    case ScratchLow: return readScratchBase(context, FlatScratchLow);
    case ScratchHigh: return readScratchBase(context, FlatScratchHigh);
    case CyclesLow: return field(low(readClock(context)), 0, context.isAtLeast(RdnaGeneration::Rdna4) ? 32 : 20);
    case CyclesHigh: return high(readClock(context));
    case Cluster: return clusterStatus(context);
    case Unknown: context.reject(); break;
    case Zero: break;
    }
    return context.constant(0U);
}

IrU32 getRegister(Context& context) {
    const HardwareField place(context.inst().src[0].value);
    return (readHardware(context, place.id) & place.mask) >> place.shift;
}

void setRegister(Context& context, IrU32 value) {
    if (const std::optional<ModeWrite> write = modeWriteOf(context.inst())) {
        context.outcome.mode = write->apply(context.mode.bits, value);
        return;
    }
    const HardwareField place(context.inst().src[1].value);
    const HardwareRegister which = hardwareRegister(context, place.id);
    if (which == HardwareRegister::Unknown) return context.reject();
    // Only a trap handler may write the others.
    const bool isScratch = which == HardwareRegister::ScratchLow || which == HardwareRegister::ScratchHigh;
    if (!isScratch || context.isAtLeast(RdnaGeneration::Rdna3)) return;
    const auto half = which == HardwareRegister::ScratchLow ? FlatScratchLow : FlatScratchHigh;
    const IrU32 old = context.registers.special(half);
    context.registers.setSpecial(half, withField(old, place.shift, std::popcount(place.mask), value));
}

void sendMessage(Context& context) {
    constexpr u32 interrupt = 1, releaseVgprs = 3;
    const bool isRdna3 = context.isAtLeast(RdnaGeneration::Rdna3);
    const u32 message = bitField(context.inst().src[0].value, 0, isRdna3 ? 8 : 4);
    if (isRdna3 && message == releaseVgprs) return;
    if (isPipelineMessage(context.inst().generation, context.inst().src[0].value)) return sendToPipeline(context);
    if (message != interrupt) return context.reject();
    context.builder.sendMessage(context.inst().src[0].value, context.registers.scalar(ScalarIndex::m0));
}

IrU64 replyToMessage(Context& context) {
    enum : u8 { Doorbell = 0x80, DispatchId, TrapMemory, RealTime, TrapBase = 0x85, EngineId = 0x87, ClusterBarrier };
    switch (bitField(context.inst().src[0].value, 0, 8)) {
    case RealTime: return readClock(context);
    case ClusterBarrier:
        if (!context.features().hasClusters) {
            context.reject();
            break;
        }
        return convert<u64>(context.builder.request(static_cast<u16>(BarrierOp::State),
                                                    context.constant(u32{static_cast<u8>(BarrierRequest::cluster)})));
    case Doorbell:
    case DispatchId:
    case TrapMemory:
    case TrapBase:
    case EngineId: break;
    default: context.reject();
    }
    return context.constant(u64{0});
}

} // namespace

void addHardwareStateRules(Rules& rules) {
    rules.add({S_GETREG_B32}, getRegister);
    rules.add({S_SETREG_B32, S_SETREG_IMM32_B32, S_ROUND_MODE, S_DENORM_MODE}, setRegister);
    rules.add({S_MEMTIME, S_MEMREALTIME, S_GET_SHADER_CYCLES_U64}, readClock);
    rules.add({S_SENDMSG}, sendMessage);
    rules.add({S_SENDMSG_RTN_B32}, [](Context& context) { return low(replyToMessage(context)); });
    rules.add({S_SENDMSG_RTN_B64}, replyToMessage);
    rules.add({S_GET_WAVEID_IN_WORKGROUP}, [](Context& context) { return context.waveIndex(); });
    rules.add({S_ALLOC_VGPR}, [](Context& context, IrU32 count) {
        const unsigned limit = maxVgprs(context.program.target.generation);
        return field(count, 0, std::bit_width(limit)) <= limit;
    });
    rules.add({S_SET_VGPR_MSB}, [](Context& context) {
        context.outcome.mode = context.constant(VgprMsbs::set(context.mode.bits, context.inst().src[0].value));
    });
}

} // namespace wavelift
