// Instructions that read or set the state of a wave outside its general registers.
#include "Interpreter/Operands.hpp"
#include "RdnaAbi/RdnaConstants.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;
using enum RdnaGeneration;

enum RegisterId : u32 {
    Mode = 1,
    Status = 2,
    TrapStatus = 3,
    HardwareIdOrPrivateState = 4,
    MemoryBases = 15,
    PrivilegedExceptions = 17,
    UserExceptions = 18,
    TrapControl = 19,
    ScratchLow = 20,
    ScratchHigh = 21,
    HardwareId1 = 23,
    HardwareId2 = 24,
    ClusterStatus = 28, // IB_STS2
    CyclesLow = 29,
    CyclesHigh = 30,
};

/// The immediate of s_getreg and s_setreg.
struct RegisterField {
    explicit RegisterField(u32 immediate)
        : id(bitField(immediate, 0, 6)), offset(bitField(immediate, 6, 5)),
          mask(lowBits(bitField(immediate, 11, 5) + 1) << offset) {}

    u32 id;
    u32 offset;
    u32 mask;
};

bool isModelled(u32 id, RdnaGeneration generation) {
    switch (id) {
    case Mode:
    case Status:
    case ScratchLow:
    case ScratchHigh:
    case HardwareId1:
    case HardwareId2:
    case CyclesLow: return true;
    case TrapStatus:
    case MemoryBases: return generation < Rdna4;
    case HardwareIdOrPrivateState: return generation != Rdna3;
    case PrivilegedExceptions:
    case UserExceptions:
    case TrapControl:
    case ClusterStatus:
    case CyclesHigh: return generation >= Rdna4;
    default: return false;
    }
}

RegisterField fieldNamed(const Wave& wave, const RdnaOperand& immediate) {
    const RegisterField field(immediate.value);
    if (!isModelled(field.id, wave.generation)) wave.fault(FaultKind::BadInstruction);
    return field;
}

bool hasScratch(const Wave& wave) { return wave.dispatch.scratchBytesPerLane != 0; }

/// From RDNA3 on the hardware sets it, to 0 for a wave without scratch (RDNA4 manual, 3.4.8).
u64 scratchBaseOf(const Wave& wave) { return wave.generation < Rdna3 || hasScratch(wave) ? wave.state.flatScratch : 0; }

u32 statusOf(const Wave& wave) {
    constexpr u32 execZero = 1U << 9;
    constexpr u32 vccZero = 1U << 10;
    constexpr u32 inWorkgroup = 1U << 11;
    constexpr u32 valid = 1U << 16;
    constexpr u32 scratchEnabled = 1U << 29; // RDNA3
    constexpr u32 wave64 = 1U << 29;
    const u32 common = valid | (wave.exec() == 0 ? execZero : 0) | (wave.vcc() == 0 ? vccZero : 0) |
                       (wave.group.waveCount > 1 ? inWorkgroup : 0);
    if (wave.generation == Rdna3 && hasScratch(wave)) return common | wave.state.scc | scratchEnabled;
    if (wave.generation < Rdna4) return common | wave.state.scc;
    return common | (wave.laneCount == 64 ? wave64 : 0);
}

u32 clusterStatusOf(const Wave& wave) {
    constexpr unsigned rankShift = 21;
    u32 status = 0;
    std::memcpy(&status, &wave.dispatch.constants[RdnaConstants::clusterStatus], sizeof status);
    return status | wave.group.rank << rankShift;
}

u32 readRegister(Wave& wave, u32 id) {
    const bool isRdna4 = wave.generation >= Rdna4;
    switch (id) {
    case Mode: return wave.state.mode;
    case Status: return statusOf(wave);
    case HardwareIdOrPrivateState: return isRdna4 ? wave.state.scc << 9 | u32{hasScratch(wave)} << 18 : 0;
    case MemoryBases: return sharedAperture >> 48 << 16 | privateAperture >> 48;
    case ScratchLow: return static_cast<u32>(scratchBaseOf(wave));
    case ScratchHigh: return scratchBaseOf(wave) >> 32;
    case ClusterStatus: return clusterStatusOf(wave);
    case CyclesLow: return bitField(wave.readClock(), 0, isRdna4 ? 32 : 20);
    case CyclesHigh: return wave.readClock() >> 32;
    default: return 0;
    }
}

void getRegister(Wave& wave, const Step& step) {
    const RegisterField field = fieldNamed(wave, step.inst.src[0]);
    writeScalar(wave, step.inst.dst[0], (readRegister(wave, field.id) & field.mask) >> field.offset);
}

void setRegister(Wave& wave, const Step& step) {
    const RegisterField field = fieldNamed(wave, step.inst.src[1]);
    const u32 bits = (readScalar<u32>(wave, step.inst.src[0]) << field.offset) & field.mask;
    if (field.id == Mode) {
        wave.setMode((wave.state.mode & ~field.mask) | bits);
        if (wave.features().hasVgprMsbs && (field.mask & VgprMsbs::mask) != 0) wave.flow = Flow::Relink;
    } else if ((field.id == ScratchLow || field.id == ScratchHigh) && wave.generation < Rdna3) {
        const unsigned shift = field.id == ScratchHigh ? 32 : 0;
        wave.state.flatScratch = (wave.state.flatScratch & ~(u64{field.mask} << shift)) | u64{bits} << shift;
    }
}

/// The row's parameter is where the four bits go.
void setModeBits(Wave& wave, const Step& step) {
    const u32 mask = 0xfU << step.parameter;
    wave.setMode((wave.state.mode & ~mask) | ((step.inst.src[0].value << step.parameter) & mask));
}

} // namespace

void addHardwareRegisters(OpcodeTable& table) {
    table.add({S_GETREG_B32}, getRegister);
    table.add({S_SETREG_B32, S_SETREG_IMM32_B32}, setRegister);
    table.add({S_ROUND_MODE}, setModeBits, 0);
    table.add({S_DENORM_MODE}, setModeBits, 4);
    table.add({S_SET_VGPR_MSB}, [](Wave& wave, const Step& step) {
        wave.state.mode = VgprMsbs::set(wave.state.mode, step.inst.src[0].value);
    });
    table.add({S_MEMTIME, S_MEMREALTIME, S_GET_SHADER_CYCLES_U64},
              [](Wave& wave, const Step& step) { writeScalar(wave, step.inst.dst[0], wave.readClock()); });
    table.add({S_GET_WAVEID_IN_WORKGROUP},
              [](Wave& wave, const Step& step) { writeScalar(wave, step.inst.dst[0], wave.index); });
    // Every VGPR always exists, so any request that could succeed does.
    table.add({S_ALLOC_VGPR}, [](Wave& wave, const Step& step) {
        const u32 limit = maxVgprs(wave.generation);
        wave.state.scc = readScalar<u32>(wave, step.inst.src[0]) % (2 * limit) <= limit;
    });
}

} // namespace wavelift::interpreter
