#include "Diff/IrActivation.hpp"

#include "Backend/TurnEndings.hpp"
#include "Diff/IrArithmetic.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift::differ {
namespace {

using enum IrOpcode;

class Activation {
public:
    Activation(const IrFunction& function, std::span<const Builtin> builtins, const Dispatch& dispatch,
               Workgroup& group, u32 wave, void* state)
        : function(function), builtins(builtins), dispatch(dispatch), group(group), wave(wave), state(state),
          call(dispatch, group), places(function.values.size()) {
        size_t size = 0;
        for (IrValue value = 0; value < places.size(); ++value) {
            places[value] = size;
            size += countOf(value) * (function[value].type == IrType::Tuple ? function[value].access().dwords() : 1);
        }
        bits.resize(size);
        for (IrValue value = 0; value < places.size(); ++value)
            if (function[value].isConstant()) define(value, [&](u32 lane) { return function.laneBits(value, lane); });
    }

    WaveStatus operator()() {
        WaveControl& control = group.waves[wave];
        if (suspend != irNone) define(suspend, [&](u32) { return control.result; });
        while (true) {
            const IrValue value = function.blocks[block].insts[next++];
            const IrInst& inst = function[value];
            switch (inst.op) {
            case Jump: enter(0); break;
            case Branch: enter(argument(inst, 0) != 0 ? 0 : 1); break;
            case Exit:
                return static_cast<IrExitReason>(inst.immediate) == IrExitReason::End ? WaveStatus::Done
                                                                                      : WaveStatus::Ready;
            case Fault: {
                group.fault = {faultKindOf(inst), inst.pc, {}, 0, static_cast<u32>(argument(inst, 0)),
                               argument(inst, 1)};
                return WaveStatus::Faulted;
            }
            case Suspend: {
                suspend = value;
                control.pc = inst.pc;
                control.lane = control.messagePayload = argument(inst, 0);
                control.messageCode = inst.immediate >> irMessageCodeShift;
                return statusAfterSuspend(inst);
            }
            case Load:
            case Store:
            case Atomic:
                if (!access(value)) return WaveStatus::Faulted;
                break;
            case PutArgument:
            case PutArgumentLanes:
                for (u32 lane = 0; lane < (inst.op == PutArgument ? 1 : function.laneCount); ++lane)
                    putWord(callAt(inst, lane), argument(inst, 0, lane));
                break;
            case Call:
                if (!runBuiltin(inst)) return WaveStatus::Faulted;
                break;
            case StoreState:
            case StoreStateLanes:
                for (u32 lane = 0; lane < (inst.op == StoreState ? 1 : function.laneCount); ++lane)
                    putWord(stateAt(inst, lane), argument(inst, 0, lane));
                break;
            default:
                if (inst.type != IrType::Void) define(value, [&](u32 lane) { return compute(inst, lane); });
            }
        }
    }

private:
    static u32 wordAt(const u8* place) {
        u32 word = 0;
        std::memcpy(&word, place, sizeof word);
        return word;
    }
    static void putWord(u8* place, u32 word) { std::memcpy(place, &word, sizeof word); }

    u8* stateAt(const IrInst& inst, u32 lane) const {
        const bool isLanes = inst.op == IrOpcode::LoadStateLanes || inst.op == IrOpcode::StoreStateLanes;
        return (isLanes ? *static_cast<u8**>(state) : static_cast<u8*>(state)) + inst.immediate + 4 * lane;
    }
    u8* callAt(const IrInst& inst, u32 lane) { return reinterpret_cast<u8*>(&call) + inst.immediate + 4 * lane; }
    u32 countOf(IrValue value) const { return function[value].varying ? function.laneCount : 1; }
    u64& at(IrValue value, u32 lane, u32 dword = 0) {
        return bits[places[value] + dword * countOf(value) + (function[value].varying ? lane : 0)];
    }
    u64 argument(const IrInst& inst, size_t index, u32 lane = 0) {
        return index < inst.args.size() ? at(inst.args[index], lane) : 0;
    }

    template <class OfLane>
    void define(IrValue value, OfLane ofLane) {
        const u64 mask = lowBits(bitWidth(function[value].type));
        for (u32 lane = 0; lane < countOf(value); ++lane) at(value, lane) = ofLane(lane) & mask;
    }

    void enter(unsigned successor) {
        const IrBlockId target = function.blocks[block].successors[successor];
        const unsigned edge = function.predecessorIndex(block, target);
        std::vector<u64> incoming;
        for (const IrValue phi : function.blocks[target].phis)
            for (u32 lane = 0; lane < countOf(phi); ++lane) incoming.push_back(argument(function[phi], edge, lane));
        size_t taken = 0;
        for (const IrValue phi : function.blocks[target].phis) define(phi, [&](u32) { return incoming[taken++]; });
        block = target;
        next = 0;
    }

    u64 parameter(IrParam which) const {
        if (which == IrParam::WaveIndex) return wave;
        if (which == IrParam::ConstantsAddress) return dispatch.constantsAddress;
        return (which < IrParam::GroupSizeX ? group.id : group.size)[static_cast<u32>(which) % 3];
    }

    u64 compute(const IrInst& inst, u32 lane) {
        const u32 lanes = function.laneCount;
        u64 mask = 0;
        switch (inst.op) {
        case Param: return parameter(static_cast<IrParam>(inst.immediate));
        case ConstantWord: return wordAt(&dispatch.constants[inst.immediate]);
        case LoadState:
        case LoadStateLanes: return wordAt(stateAt(inst, lane));
        case GetResultLanes: return wordAt(callAt(inst, lane));
        case Extract: return at(inst.args[0], lane, inst.immediate);
        case Ballot:
        case AnyLane:
            for (const IrValue source : inst.args)
                for (u32 each = 0; each < lanes; ++each) mask |= at(source, each) << each;
            return inst.op == AnyLane ? std::min<u64>(mask, 1) : mask;
        case Unballot: return argument(inst, 0) >> lane;
        case ReadLane:
        case Shuffle: {
            const u64 index = argument(inst, 0, lane) % (lanes * (inst.args.size() - 1));
            return argument(inst, 1 + index / lanes, index % lanes);
        }
        default:
            return evaluateLane(inst, function[inst.args[0]].type,
                                {argument(inst, 0, lane), argument(inst, 1, lane), argument(inst, 2, lane)});
        }
    }

    /// False after a fault.
    bool runBuiltin(const IrInst& inst) {
        call.wave = wave;
        call.lanes = argument(inst, 0);
        const auto fault = builtins[inst.immediate].run(call);
        if (!fault) return true;
        group.fault = *fault;
        group.fault.pc = inst.pc;
        return false;
    }

    /// False after a fault.
    bool access(IrValue value) {
        const IrInst& inst = function[value];
        for (u32 lane = 0; lane < function.laneCount; ++lane) {
            if (argument(inst, 1, lane) == 0) continue;
            const u64 address = argument(inst, 0, lane) + (inst.access().space == IrSpace::StrictLocal ? ldsWindow : 0);
            if (const std::optional<FaultKind> kind = accessLane(value, lane, address)) {
                group.fault = {*kind, inst.pc, {}, 0, lane, address, inst.access().bytes};
                return false;
            }
        }
        return true;
    }

    void accessLocalBytes(IrValue value, u32 lane, u32 address) {
        const IrInst& inst = function[value];
        for (u32 byte = 0; byte < inst.access().bytes; ++byte) {
            u8* place = address + byte < group.ldsBytes ? group.lds + (address + byte) : nullptr;
            const unsigned shift = byte % 4 * 8;
            if (inst.op == Load) {
                u64& dword = at(value, lane, byte / 4);
                dword = (dword & lowBits(shift)) | (place ? u64{*place} << shift : 0);
            } else if (place) {
                *place = argument(inst, 2 + byte / 4, lane) >> shift;
            }
        }
    }

    std::optional<FaultKind> accessLane(IrValue value, u32 lane, u64 address) {
        const IrInst& inst = function[value];
        const IrAccess access = inst.access();
        const WorkgroupMemory& memory = *group.memory;
        const bool isLocal = access.space == IrSpace::Local;
        if (isLocal && access.padded) {
            accessLocalBytes(value, lane, address);
            return std::nullopt;
        }
        if (isLocal && inst.op == Atomic) address -= address % access.bytes;
        const bool isDropped = isLocal && address + access.bytes > group.ldsBytes;
        if (isLocal) address += ldsWindow;

        std::array<u32, 16> dwords{};
        if (inst.op == Load) {
            const auto read = access.padded ? &WorkgroupMemory::readPadded : &WorkgroupMemory::read;
            if (!isDropped && !(memory.*read)(address, dwords.data(), access.bytes)) return FaultKind::Load;
            for (u32 dword = 0; dword < access.dwords(); ++dword) at(value, lane, dword) = dwords[dword];
        } else if (inst.op == Store) {
            for (u32 dword = 0; dword < access.dwords(); ++dword) dwords[dword] = argument(inst, 2 + dword, lane);
            if (!isDropped && !memory.write(address, dwords.data(), access.bytes)) return FaultKind::Store;
        } else {
            u64& old = at(value, lane) = 0;
            if (isDropped) return std::nullopt;
            if (address % access.bytes != 0) return FaultKind::Misaligned;
            u8* host = memory.pointer(address, access.bytes, Access::Write);
            if (!host) return FaultKind::Store;
            std::memcpy(&old, host, access.bytes);
            const u64 result = evaluateAtomic(access, old, argument(inst, 2, lane), argument(inst, 3, lane));
            std::memcpy(host, &result, access.bytes);
        }
        return std::nullopt;
    }

    const IrFunction& function;
    std::span<const Builtin> builtins;
    const Dispatch& dispatch;
    Workgroup& group;
    const u32 wave;
    void* state;
    BuiltinCall call;

    std::vector<size_t> places; // of each value in `bits`
    std::vector<u64> bits;
    IrBlockId block = 0;
    size_t next = 0;
    IrValue suspend = irNone; // the last
};

} // namespace

std::function<WaveStatus()> activate(const IrFunction& function, std::span<const Builtin> builtins,
                                     const Dispatch& dispatch, Workgroup& group, u32 wave, void* state) {
    return Activation(function, builtins, dispatch, group, wave, state);
}

} // namespace wavelift::differ
