#include "Interpreter/AtomicAccess.hpp"

#include "Interpreter/Graphics.hpp"
#include "Interpreter/ScalarMemory.hpp"

namespace wavelift::interpreter {
namespace {

/// The low and high dword of a value in each lane.
using ValueRows = std::array<LaneRow, 2>;

class Atomic {
public:
    Atomic(Wave& wave, const RdnaInstruction& inst, u32 bytes, AtomicUpdate update)
        : wave(wave), inst(inst), memory(inst.memory), bytes(bytes), dwords(bytes / 4), update(update) {}

    template <class Space>
    void runIn(const Space& space) const {
        const LaneRow* data2 = nullptr;
        if (memory.data2.isVector())
            data2 = &wave.row(memory.data2);
        else if (memory.data.dwords >= 2 * dwords)
            data2 = &wave.row(memory.data, dwords);
        giveBack(space.lanes, 0, apply(space, &wave.row(memory.data), data2));
    }

    void runShared(AtomicForm form) const {
        switch (form) {
        case OneAddress: return runIn(SharedSpace(wave, inst));
        case TwoAddresses: return exchangeTwo(bytes);
        case TwoAddressesStride64: return exchangeTwo(64 * bytes);
        case DataFromMemory: return runWithDataFromMemory();
        case WithinFirst64KiB: break;
        }
        SharedSpace space(wave, inst);
        for (u32 lane = 0; lane < wave.laneCount; ++lane) space.addresses[lane] &= 0xffff;
        runIn(space);
    }

    void runScalar() const {
        const auto valueAt = [&](u32 first) {
            RdnaOperand part = memory.data;
            part.index += first;
            part.dwords = dwords;
            return first < memory.data.dwords ? readScalar<u64>(wave, part) : 0;
        };
        u64 old = 0;
        if (const auto address = scalarAddress(wave, inst, bytes)) {
            if (wave.accessObserver != nullptr)
                reportRange(wave, MemorySpace::Global, AccessKind::Atomic, *address, bytes);
            old = changeShared(locateAtomic(wave, inst.pc, 0, *address, bytes),
                               [&](u64 value) { return update(wave, inst, value, valueAt(0), valueAt(dwords)); });
        }
        RdnaOperand result = inst.dst[0];
        result.dwords = dwords;
        writeScalar(wave, result, old);
    }

private:
    template <class Space>
    ValueRows apply(const Space& space, const LaneRow* data, const LaneRow* data2) const {
        LanePlaces places{};
        space.locate(bytes, places);
        const auto valueOf = [&](const LaneRow* rows, u32 lane) -> u64 {
            if (rows == nullptr) return 0;
            return dwords == 2 ? laneValue<u64>(rows[0].data(), rows[1].data(), lane) : rows[0][lane];
        };
        const bool isLds = inst.encoding == RdnaEncoding::Ds && !memory.gds;
        ValueRows olds{};
        for (u64 left = space.lanes; left != 0;) {
            // Neighbours with one address change it in one step, since a locked instruction is slow.
            u8* host = places[lowestLane(left)];
            const u64 before = left;
            do left &= left - 1;
            while (left != 0 && places[lowestLane(left)] == host);
            const auto change = [&](u64 value) {
                forEachLane(before & ~left, [&](u32 lane) {
                    setLaneValue(olds[0].data(), olds[1].data(), lane, value);
                    value = update(wave, inst, value, valueOf(data, lane), valueOf(data2, lane));
                });
                return value;
            };
            if (host == nullptr) continue;
            if (!isLds)
                changeShared(host, change);
            else if (dwords == 2) // only this thread reaches the LDS
                updateUnshared<u64>(host, change);
            else
                updateUnshared<u32>(host, change);
        }
        return olds;
    }

    template <class Change>
    u64 changeShared(u8* host, Change change) const {
        return dwords == 2 ? updateShared<u64>(host, change) : updateShared<u32>(host, change);
    }

    void giveBack(u64 lanes, u32 first, const ValueRows& olds) const {
        for (u32 dword = 0; dword < dwords; ++dword) writeRow(wave, inst.dst[0], first + dword, lanes, olds[dword]);
    }

    /// All lanes make the first exchange before any makes the second (measured by AnyPS5).
    void exchangeTwo(u32 unit) const {
        const SharedSpace first(wave, memory.address, memory.offset * unit, memory.gds);
        const SharedSpace second(wave, memory.address, memory.offset2 * unit, memory.gds);
        const ValueRows firstOlds = apply(first, &wave.row(memory.data), nullptr);
        const ValueRows secondOlds = apply(second, &wave.row(memory.data2), nullptr);
        giveBack(first.lanes, 0, firstOlds);
        giveBack(second.lanes, dwords, secondOlds);
    }

    /// The data is a signed number of dwords away. That number is in the offset, or in the top of each address.
    void runWithDataFromMemory() const {
        constexpr unsigned addressBits = 17;
        const bool perLane = bitField(memory.offset, 15, 1) != 0;
        SharedSpace target(wave, memory.address, 0, memory.gds);
        SharedSpace source = target;
        for (u32 lane = 0; lane < wave.laneCount; ++lane) {
            u32& address = target.addresses[lane];
            const u32 distance = 4 * signExtend(perLane ? address >> addressBits : memory.offset, 15);
            if (perLane) address &= lowBits(addressBits);
            source.addresses[lane] = (address + distance) & ~(bytes - 1);
        }
        ValueRows data{};
        source.load(bytes, data.data());
        apply(target, data.data(), nullptr);
    }

    Wave& wave;
    const RdnaInstruction& inst;
    const RdnaMemory& memory;
    u32 bytes;
    u32 dwords;
    AtomicUpdate update;
};

} // namespace

void runAtomic(Wave& wave, const Step& step, u32 bytes, AtomicUpdate update) {
    const RdnaInstruction& inst = step.inst;
    const Atomic atomic(wave, inst, bytes, update);
    switch (inst.encoding) {
    case RdnaEncoding::Smem: return atomic.runScalar();
    case RdnaEncoding::Ds: return atomic.runShared(static_cast<AtomicForm>(step.parameter));
    case RdnaEncoding::Flat: return atomic.runIn(FlatSpace(wave, inst, bytes));
    case RdnaEncoding::Buffer: return atomic.runIn(BufferSpace(wave, inst));
    case RdnaEncoding::Image: return atomic.runIn(ImageSpace(wave, inst));
    default: return atomic.runIn(GlobalSpace(wave, inst, bytes));
    }
}

} // namespace wavelift::interpreter
