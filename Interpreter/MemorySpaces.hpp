// Where each lane's access goes, for each kind of memory instruction.
//
// A space reads its address registers when it is made, and has:
//   lanes                    those that take part
//   load(bytes, out)         fills one row per dword; what it puts in other lanes means nothing
//   store(bytes, data)
//   locate(bytes, places)    for an atomic: sets the host address of each lane that is in range
// All three throw GuestFault, and report to the observer.
#pragma once

#include "Interpreter/AccessReports.hpp"
#include "Interpreter/Operands.hpp"

namespace wavelift::interpreter {

/// Where the lanes of an atomic act. A lane that is out of range stays null.
using LanePlaces = std::array<u8*, RdnaWaveState::maxLanes>;

/// The host address of the range, if it is in one region that allows the access. Each instruction remembers a region.
u8* findRange(Wave& wave, u64 pc, u64 address, u64 bytes, Access access);

/// The host address for an atomic in global memory.
u8* locateAtomic(Wave& wave, u64 pc, u32 lane, u64 address, u32 bytes);

/// The first of the `sharedWindowBytes` that stand for the GDS.
u8* globalDataShare(const Wave& wave);

class GlobalSpace {
public:
    /// With addresses still to be set.
    GlobalSpace(Wave& wave, u64 pc, u64 lanes) : lanes(lanes), wave(wave), pc(pc) {}
    GlobalSpace(Wave& wave, const RdnaInstruction& inst, u32 accessBytes);

    void load(u32 bytes, LaneRow* out) const;
    void store(u32 bytes, const LaneRow* data) const;
    void locate(u32 bytes, LanePlaces& places) const;

    void setAddress(u32 lane, u64 address) {
        low[lane] = static_cast<u32>(address);
        high[lane] = address >> 32;
    }
    void setAddresses(u32 first, const Lanes& lows, const Lanes& highs) {
        std::memcpy(&low[first], lows.data(), sizeof lows);
        std::memcpy(&high[first], highs.data(), sizeof highs);
    }
    u64 address(u32 lane) const { return low[lane] | u64{high[lane]} << 32; }
    void advance(u32 bytes);
    /// The lanes, active or not, whose address is in this range. Both are multiples of 4 GiB.
    u64 lanesWithin(u64 start, u64 size) const;

    void report(AccessKind kind, u32 bytes) const {
        if (wave.accessObserver != nullptr) [[unlikely]]
            reportAddresses(wave, kind, bytes, lanes, low, high);
    }

    u64 lanes;

private:
    /// Where lane 0 is on the host, if active lanes lie `bytes` apart and one region has room for the whole wave.
    u8* findConsecutive(u32 bytes, Access access) const;
    u8* findBlock(u32 bytes, Access access, LaneRow& offsets) const;

    alignas(32) LaneRow low;
    alignas(32) LaneRow high;
    Wave& wave;
    u64 pc;
};

class ScratchSpace {
public:
    ScratchSpace(Wave& wave, u64 lanes, const GlobalSpace& flatAddresses);
    ScratchSpace(Wave& wave, const RdnaInstruction& inst, u32 accessBytes);

    void load(u32 bytes, LaneRow* out) const;
    void store(u32 bytes, const LaneRow* data) const;
    void locate(u32 bytes, LanePlaces& places) const;
    void advance(u32 bytes);

    u64 lanes;

private:
    void report(AccessKind kind, u32 bytes) const;
    template <class Copy>
    void forEachPiece(u32 bytes, FaultKind kind, Copy copy) const;
    u8* findRows(u32 bytes) const;
    void check(u32 lane, u32 offset, u32 bytes, FaultKind kind) const;
    u8* byteAt(u32 lane, u32 offset) const;
    u64 flatAddress(u32 lane, u32 offset) const;

    alignas(32) LaneRow offsets;
    /// gfx1250's flat addresses reach any lane of the workgroup, so their high dwords matter.
    std::optional<LaneRow> highs;
    Wave& wave;
};

/// Global memory, which includes the LDS aperture, and the private aperture.
class FlatSpace {
public:
    FlatSpace(Wave& wave, const RdnaInstruction& inst, u32 accessBytes);

    void load(u32 bytes, LaneRow* out) const;
    void store(u32 bytes, const LaneRow* data) const;
    void locate(u32 bytes, LanePlaces& places) const;

    u64 lanes;

private:
    GlobalSpace global;
    std::optional<ScratchSpace> scratch;
};

/// The fields of a buffer descriptor that unformatted accesses use.
struct BufferDescriptor {
    BufferDescriptor(const Wave& wave, const RdnaOperand& registers);

    u64 base;
    u32 stride;
    u32 strideScale;
    u64 records;
    u32 elementBytes; // 0 unless swizzled
    u32 indexStride;
    u32 rangeRule; // OOB_SELECT
    bool addsLane;
    bool hasFormat = false;
    bool isBound;
};

class BufferSpace {
public:
    BufferSpace(Wave& wave, const RdnaInstruction& inst);

    void load(u32 bytes, LaneRow* out) const;
    void store(u32 bytes, const LaneRow* data) const;
    void locate(u32 bytes, LanePlaces& places) const;

    /// For a formatted access, which is in range as a whole or not at all.
    GlobalSpace elements(u32 bytes, bool isTyped) const;

    u64 lanes;

private:
    GlobalSpace piece(u32 skipped, u32 bytes) const;
    u64 lanesInRange(u32 skipped, u32 bytes) const;
    bool isWhole(u32 bytes) const;
    u64 addressOf(u32 index, u32 offset) const;
    u64 straddlingLanes(u32 size) const;

    BufferDescriptor descriptor;
    bool isScratch = false; // see RdnaAbi/ScratchBuffer.hpp
    u32 stride;
    u32 scalarOffset;
    alignas(32) LaneRow indices;
    alignas(32) LaneRow offsets;
    Wave& wave;
    u64 pc;
};

/// The LDS or the GDS. Out of range, a load gives zeros and a store is dropped.
class SharedSpace {
public:
    /// Without an address register, lanes address consecutive dwords from M0.
    SharedSpace(const Wave& wave, const RdnaOperand& address, u32 offset, bool gds);
    SharedSpace(const Wave& wave, const RdnaInstruction& inst)
        : SharedSpace(wave, inst.memory.address, inst.memory.offset, inst.memory.gds) {}

    void load(u32 bytes, LaneRow* out) const;
    void store(u32 bytes, const LaneRow* data) const;
    /// Ignores the low bits of each address.
    void locate(u32 bytes, LanePlaces& places) const;

    u64 lanes;
    alignas(32) LaneRow addresses;

private:
    void report(AccessKind kind, u32 bytes) const;
    u64 lanesInRange(u32 bytes) const;
    template <class Visit>
    void forEachByteInRange(u32 bytes, Visit visit) const;

    const Wave& wave;
    u8* block;
    u32 size;
    u32 laneCount;
    bool gds;
    bool clipsByBytes; // RDNA4 manual 3.3.5.1; earlier chips judge an access whole
};

/// Only some spaces can scale an offset by the size of the access.
template <class Space>
Space spaceOf(Wave& wave, const RdnaInstruction& inst, u32 accessBytes) {
    if constexpr (std::is_constructible_v<Space, Wave&, const RdnaInstruction&, u32>)
        return Space(wave, inst, accessBytes);
    else
        return Space(wave, inst);
}

} // namespace wavelift::interpreter
