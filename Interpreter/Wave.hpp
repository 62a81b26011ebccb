// A running wave: its registers, and all that an instruction may reach from them.
#pragma once

#include "Interpreter/Arithmetic.hpp"
#include "RdnaAbi/RdnaWaveState.hpp"
#include "RdnaDecoder/RdnaOperand.hpp"
#include "Runtime/BarrierRequest.hpp"

#include <cstring>
#include <optional>

namespace wavelift {
struct InstructionObserver;
}

namespace wavelift::interpreter {

struct Step;

/// One dword for each lane, as in a VGPR.
using LaneRow = std::array<u32, RdnaWaveState::maxLanes>;

/// What the wave does after an instruction.
enum class Flow : u8 {
    Next,
    Branch, // to the instruction's target
    Jump,   // to `jumpPc`
    Relink, // to the next instruction, whose VGPR numbers may differ from last time
    End,
    Barrier,
    Signal,
    Request, // to a barrier; see `Wave::request`
    Wait,
    Sleep,
    Message, // to the host: the instruction's immediate, and M0
    Retry,   // yields, then runs the instruction again
};

/// Thrown by an instruction that faults. The runner adds the place.
struct GuestFault {
    FaultKind kind;
    u32 lane = 0;
    u64 address = 0;
    u32 size = 0;
};

inline bool hasLane(u64 lanes, u32 lane) { return ((lanes >> lane) & 1) != 0; }

/// Or lane 0, if there is none.
inline u32 lowestLane(u64 lanes) { return lanes == 0 ? 0 : std::countr_zero(lanes); }

/// In ascending order.
template <class Body>
void forEachLane(u64 lanes, Body body) {
    forEachBit(lanes, body);
}

struct Wave {
    Wave(const RdnaProgram& program, const Dispatch& dispatch, const Workgroup& group)
        : laneCount(program.waveSize), allLanes(lowBits(laneCount)), generation(program.target.generation),
          program(program), dispatch(dispatch), group(group) {}

    u64 scalarPair(u32 first) const { return state.scalars[first] | u64{state.scalars[first + 1]} << 32; }
    u64 exec() const { return scalarPair(ScalarIndex::execLo) & allLanes; }
    u64 vcc() const { return scalarPair(ScalarIndex::vccLo) & allLanes; }
    u32 m0() const { return state.scalars[ScalarIndex::m0]; }

    LaneRow& row(const RdnaOperand& vgprs, u32 dword = 0) { return state.vectors[vgprs.index + dword]; }
    const LaneRow& row(const RdnaOperand& vgprs, u32 dword = 0) const { return state.vectors[vgprs.index + dword]; }

    void setMode(u32 mode) {
        state.mode = mode;
        arithmetic = GuestArithmetic(mode, generation);
    }
    u64 readClock() { return state.clock += RdnaWaveState::clockStep; }

    /// The guest address of pc 0.
    u64 codeAddress() const {
        u64 address = 0;
        if (dispatch.constants.size() >= codeAddressOffset + sizeof address)
            std::memcpy(&address, &dispatch.constants[codeAddressOffset], sizeof address);
        return address;
    }

    const RdnaFeatures& features() const { return featuresOf(generation); }
    bool isGfx1250() const { return generation == RdnaGeneration::Gfx1250; }
    /// Where lane 0's scratch starts, as a flat address on gfx1250.
    u64 flatScratchBase() const { return sharedScratchAperture + u64{index} * dispatch.scratchBytesPerLane; }

    void ask(BarrierOp op, u32 payload) {
        request = {op, payload};
        flow = Flow::Request;
    }

    [[noreturn]] void fault(FaultKind kind, u64 address = 0) const {
        throw GuestFault{kind, lowestLane(exec()), address};
    }

    RdnaWaveState state;
    Flow flow = Flow::Next;
    GuestArithmetic arithmetic; // follows state.mode
    const u32 laneCount;
    const u64 allLanes;
    const RdnaGeneration generation;
    const RdnaProgram& program;
    const Dispatch& dispatch;
    const Workgroup& group;
    u32 index = 0; // in the workgroup
    /// Null unless someone wants to hear of accesses (see AccessReports.hpp).
    const InstructionObserver* accessObserver = nullptr;

    u64 jumpPc = 0;
    Step* resumeAt = nullptr;
    bool isPaused = false; // by an observer, who may change its pc and MODE
    struct {
        BarrierOp op;
        u32 payload;
    } request{};
    bool answerToScc = false; // these take a barrier's answer when the wave resumes
    const RdnaOperand* answerTo = nullptr;
    bool arrivesAtWait = false;           // its last signal was put off until the wait
    std::optional<u32> awaitedGeneration; // of a global wave sync resource
    /// VGPRs from here up are zero, but for those that instructions name.
    u32 touchedVgprs = 0;
    /// Where recent accesses went, by a hash of their pc.
    std::array<const Region*, 64> recentRegions{};
    u64 mapVersion = 0; // of those
};

} // namespace wavelift::interpreter
