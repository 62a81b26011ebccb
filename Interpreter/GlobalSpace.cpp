// Global, scratch and flat addressing.
#include "Interpreter/LaneCopies.hpp"
#include "Interpreter/MemorySpaces.hpp"

namespace wavelift::interpreter {
namespace {

const Region* regionAt(Wave& wave, u64 pc, u64 address, Access access) {
    const Region*& recent = wave.recentRegions[pc / 8 % wave.recentRegions.size()];
    if (recent == nullptr || !recent->contains(address, 1)) recent = wave.group.memory->find(address, access);
    return recent;
}

u32 rowsFor(u32 bytes) { return (bytes + 3) / 4; }

/// The lane whose scratch a flat address with this high dword is in.
u32 ownerOf(u32 high) { return bitField(high, sharedScratchLaneShift - 32, 5); }

} // namespace

u8* findRange(Wave& wave, u64 pc, u64 address, u64 bytes, Access access) {
    const Region* region = regionAt(wave, pc, address, access);
    return region && region->allows(access) && region->contains(address, bytes) ? region->at(address) : nullptr;
}

u8* locateAtomic(Wave& wave, u64 pc, u32 lane, u64 address, u32 bytes) {
    if ((address & (bytes - 1)) != 0) throw GuestFault{FaultKind::Misaligned, lane, address, bytes};
    u8* host = findRange(wave, pc, address, bytes, Access::Write);
    if (host == nullptr) throw GuestFault{FaultKind::Store, lane, address, bytes};
    return host;
}

GlobalSpace::GlobalSpace(Wave& wave, const RdnaInstruction& inst, u32 accessBytes)
    : GlobalSpace(wave, inst.pc, wave.exec()) {
    const RdnaMemory& memory = inst.memory;
    const u64 base = readScalar<u64>(wave, memory.base) + memory.offset;
    const auto baseLow = static_cast<u32>(base);
    const auto baseHigh = static_cast<u32>(base >> 32);
    const auto add = [&](auto addendLow, auto addendHigh) {
        for (size_t first = 0; first < wave.laneCount; first += passLanes) {
            Lanes sumLow;
            Lanes sumHigh;
            for (size_t lane = 0; lane < passLanes; ++lane) {
                sumLow[lane] = baseLow + addendLow(first + lane);
                sumHigh[lane] = baseHigh + addendHigh(first + lane) + u32{sumLow[lane] < baseLow};
            }
            setAddresses(first, sumLow, sumHigh);
        }
    };
    const auto zero = [](size_t) { return 0U; };
    const auto dwordOf = [&](u32 dword) {
        return [row = wave.row(memory.address, dword).data()](size_t lane) { return row[lane]; };
    };
    // On gfx1250 the offset in a VGPR is signed (CDNA5 manual, 10.2).
    const auto scaled = [&, scale = memory.scaleOffset ? static_cast<i32>(accessBytes) : 1](size_t lane) {
        return i64{static_cast<i32>(wave.row(memory.address)[lane])} * scale;
    };
    if (!memory.address.isVector())
        add([](size_t lane) { return static_cast<u32>(4 * lane); }, zero);
    else if (memory.address.dwords == 2)
        add(dwordOf(0), dwordOf(1));
    else if (!wave.isGfx1250())
        add(dwordOf(0), zero);
    else
        add([&](size_t lane) { return static_cast<u32>(scaled(lane)); },
            [&](size_t lane) { return static_cast<u32>(scaled(lane) >> 32); });
}

void GlobalSpace::advance(u32 bytes) {
    for (u32 lane = 0; lane < wave.laneCount; ++lane) setAddress(lane, address(lane) + bytes);
}

u64 GlobalSpace::lanesWithin(u64 start, u64 size) const {
    const auto first = static_cast<u32>(start >> 32);
    const auto count = static_cast<u32>(size >> 32);
    return lanesWhere(wave.laneCount, [&](size_t lane) { return high[lane] - first < count; });
}

u8* GlobalSpace::findConsecutive(u32 bytes, Access access) const {
    const u32 leader = lowestLane(lanes);
    const u64 start = address(leader) - leader * bytes;
    const auto startLow = static_cast<u32>(start);
    const auto startHigh = static_cast<u32>(start >> 32);
    const u32 span = wave.laneCount * bytes;
    const u64 inPlace = lanesWhere(wave.laneCount, [&](size_t lane) {
        return ((low[lane] - startLow - static_cast<u32>(lane) * bytes) | (high[lane] ^ startHigh)) == 0;
    });
    if (lanes == 0 || (lanes & ~inPlace) != 0 || startLow + span < startLow) return nullptr;
    const Region* region = regionAt(wave, pc, address(leader), access);
    return region && region->allows(access) && region->contains(start, span) ? region->at(start) : nullptr;
}

/// The usual case: all lanes are in one region and one aligned 4 GiB. Other lanes get the first one's offset.
u8* GlobalSpace::findBlock(u32 bytes, Access access, LaneRow& offsets) const {
    const u32 leader = lowestLane(lanes);
    const Region* region = regionAt(wave, pc, address(leader), access);
    if (region == nullptr || !region->allows(access) || !region->contains(address(leader), bytes)) return nullptr;

    const u32 leaderHigh = high[leader];
    const u64 start = std::max(region->base, u64{leaderHigh} << 32);
    const auto startLow = static_cast<u32>(start);
    const auto lastOffset = static_cast<u32>(std::min<u64>(region->base + region->size - bytes - start, ~startLow));
    const u32 leaderOffset = low[leader] - startLow;
    u32 strays = 0;
    for (size_t first = 0; first < wave.laneCount; first += passLanes) {
        const auto active = static_cast<u32>(lanes >> first);
        Lanes chosen;
        for (size_t lane = 0; lane < passLanes; ++lane) {
            const u32 taken = -u32{(active & laneBits[lane]) != 0};
            chosen[lane] = ((low[first + lane] - startLow) & taken) | (leaderOffset & ~taken);
            strays |= ((high[first + lane] ^ leaderHigh) & taken) | (std::max(chosen[lane], lastOffset) ^ lastOffset);
        }
        std::memcpy(&offsets[first], chosen.data(), sizeof chosen);
    }
    return strays == 0 ? region->at(start) : nullptr;
}

void GlobalSpace::load(u32 bytes, LaneRow* out) const {
    report(AccessKind::Load, bytes);
    if (lanes == 0) return;
    if (const u8* start = findConsecutive(bytes, Access::Read))
        return readConsecutive(start, wave.laneCount, bytes, out);
    alignas(32) LaneRow offsets;
    if (const u8* block = findBlock(bytes, Access::Read, offsets)) {
        gatherLanes(block, offsets, wave.laneCount, bytes, out);
        return;
    }
    forEachLane(lanes, [&](u32 lane) {
        std::array<u32, 4> dwords{};
        if (!wave.group.memory->read(address(lane), dwords.data(), bytes))
            throw GuestFault{FaultKind::Load, lane, address(lane), bytes};
        for (u32 row = 0; row < rowsFor(bytes); ++row) out[row][lane] = dwords[row];
    });
}

void GlobalSpace::store(u32 bytes, const LaneRow* data) const {
    report(AccessKind::Store, bytes);
    if (lanes == 0) return;
    if (u8* start = findConsecutive(bytes, Access::Write))
        return writeConsecutive(start, wave.laneCount, lanes, bytes, data);
    alignas(32) LaneRow offsets;
    if (u8* block = findBlock(bytes, Access::Write, offsets)) {
        scatterLanes(block, offsets, wave.laneCount, lanes, bytes, data);
        return;
    }
    forEachLane(lanes, [&](u32 lane) {
        std::array<u32, 4> dwords{};
        for (u32 row = 0; row < rowsFor(bytes); ++row) dwords[row] = data[row][lane];
        if (!wave.group.memory->write(address(lane), dwords.data(), bytes))
            throw GuestFault{FaultKind::Store, lane, address(lane), bytes};
    });
}

void GlobalSpace::locate(u32 bytes, LanePlaces& places) const {
    report(AccessKind::Atomic, bytes);
    forEachLane(lanes, [&](u32 lane) { places[lane] = locateAtomic(wave, pc, lane, address(lane), bytes); });
}

ScratchSpace::ScratchSpace(Wave& wave, u64 lanes, const GlobalSpace& flatAddresses) : lanes(lanes), wave(wave) {
    offsets = {};
    for (u32 lane = 0; lane < wave.laneCount; ++lane) offsets[lane] = static_cast<u32>(flatAddresses.address(lane));
    if (!wave.features().hasSharedScratch) return;
    highs.emplace();
    for (u32 lane = 0; lane < wave.laneCount; ++lane) (*highs)[lane] = flatAddresses.address(lane) >> 32;
}

ScratchSpace::ScratchSpace(Wave& wave, const RdnaInstruction& inst, u32 accessBytes) : lanes(wave.exec()), wave(wave) {
    const RdnaMemory& memory = inst.memory;
    offsets = memory.address.isVector() ? wave.row(memory.address) : LaneRow{};
    if (memory.scaleOffset)
        for (u32& offset : offsets) offset *= accessBytes;
    advance(readScalar<u32>(wave, memory.base) + memory.offset);
}

void ScratchSpace::advance(u32 bytes) {
    for (u32& offset : offsets) offset += bytes;
}

/// The dwords of all lanes are interleaved.
u8* ScratchSpace::byteAt(u32 lane, u32 offset) const {
    if (highs)
        return wave.group.scratch + (u64{offset} / 4 * wave.laneCount + ownerOf((*highs)[lane])) * 4 + offset % 4;
    const u64 waveStart = u64{wave.index} * wave.laneCount * wave.dispatch.scratchBytesPerLane;
    return wave.group.scratch + waveStart + (u64{offset} / 4 * wave.laneCount + lane) * 4 + offset % 4;
}

u64 ScratchSpace::flatAddress(u32 lane, u32 offset) const {
    return (highs ? u64{(*highs)[lane]} << 32 : privateAperture) + offset;
}

void ScratchSpace::check(u32 lane, u32 offset, u32 bytes, FaultKind kind) const {
    const u64 address = flatAddress(lane, offset);
    const u64 end = (highs ? bitField(address, 0, sharedScratchLaneShift) : offset) + bytes;
    if (end > u64{wave.dispatch.scratchBytesPerLane} * (highs ? wave.group.waveCount : 1))
        throw GuestFault{kind, lane, address, bytes};
}

/// An observer hears only of what a lane does to its own scratch.
void ScratchSpace::report(AccessKind kind, u32 bytes) const {
    if (wave.accessObserver == nullptr) [[likely]]
        return;
    LaneRow own = offsets;
    u64 reported = lanes;
    for (u32 lane = 0; highs && lane < wave.laneCount; ++lane) {
        const u64 offset =
            flatAddress(lane, own[lane]) - wave.flatScratchBase() - (u64{lane} << sharedScratchLaneShift);
        own[lane] = static_cast<u32>(offset);
        if (offset >= wave.dispatch.scratchBytesPerLane) reported &= ~(u64{1} << lane);
    }
    reportOffsets(wave, MemorySpace::Scratch, kind, bytes, reported, own);
}

/// The usual case: every lane is at the same whole dwords of its own scratch, which are then rows like a VGPR's.
u8* ScratchSpace::findRows(u32 bytes) const {
    const u32 leader = lowestLane(lanes);
    const u32 offset = offsets[leader];
    const u64 alike = lanesWhere(wave.laneCount, [&](size_t lane) { return offsets[lane] == offset; });
    if (lanes == 0 || (offset | bytes) % 4 != 0 || (lanes & ~alike) != 0) return nullptr;
    if (!highs) return u64{offset} + bytes <= wave.dispatch.scratchBytesPerLane ? byteAt(0, offset) : nullptr;
    const u64 own = lanesWhere(passLanes, [&](size_t lane) {
        return (*highs)[lane] == static_cast<u32>((sharedScratchAperture | lane << sharedScratchLaneShift) >> 32);
    });
    const bool fits = u64{offset} + bytes <= u64{wave.dispatch.scratchBytesPerLane} * wave.group.waveCount;
    return fits && (lanes & ~own) == 0 ? byteAt(leader, offset) - 4 * leader : nullptr;
}

/// Calls `copy(host, row, lane, skipped, count)` for `count` bytes of a row's dword, after `skipped` of them.
template <class Copy>
void ScratchSpace::forEachPiece(u32 bytes, FaultKind kind, Copy copy) const {
    const u32 size = std::min(bytes, 4U);
    for (u32 row = 0; row < rowsFor(bytes); ++row)
        forEachLane(lanes, [&](u32 lane) {
            const u32 offset = offsets[lane] + 4 * row;
            check(lane, offset, size, kind);
            if (size == 4 && offset % 4 == 0)
                copy(byteAt(lane, offset), row, lane, 0, 4);
            else
                for (u32 byte = 0; byte < size; ++byte) copy(byteAt(lane, offset + byte), row, lane, byte, 1);
        });
}

void ScratchSpace::load(u32 bytes, LaneRow* out) const {
    report(AccessKind::Load, bytes);
    if (const u8* rows = findRows(bytes)) {
        for (u32 row = 0; row < rowsFor(bytes); ++row)
            copyDwords(&out[row], rows + 4 * row * wave.laneCount, wave.laneCount, lanes);
        return;
    }
    forEachPiece(bytes, FaultKind::Load, [out](const u8* host, u32 row, u32 lane, u32 skipped, u32 count) {
        u32 piece = 0;
        std::memcpy(&piece, host, count);
        out[row][lane] = skipped == 0 ? piece : out[row][lane] | piece << (8 * skipped);
    });
}

void ScratchSpace::store(u32 bytes, const LaneRow* data) const {
    report(AccessKind::Store, bytes);
    if (u8* rows = findRows(bytes)) {
        for (u32 row = 0; row < rowsFor(bytes); ++row)
            copyDwords(rows + 4 * row * wave.laneCount, &data[row], wave.laneCount, lanes);
        return;
    }
    forEachPiece(bytes, FaultKind::Store, [data](u8* host, u32 row, u32 lane, u32 skipped, u32 count) {
        const u32 piece = data[row][lane] >> (8 * skipped);
        std::memcpy(host, &piece, count);
    });
}

void ScratchSpace::locate(u32 bytes, LanePlaces& places) const {
    report(AccessKind::Atomic, bytes);
    forEachLane(lanes, [&](u32 lane) {
        const u32 offset = offsets[lane];
        if (offset % bytes != 0) throw GuestFault{FaultKind::Misaligned, lane, flatAddress(lane, offset), bytes};
        // Scratch takes only 4-byte atomics (RDNA3 manual, 11.1.1).
        if (bytes > 4) throw GuestFault{FaultKind::Store, lane, flatAddress(lane, offset), bytes};
        check(lane, offset, bytes, FaultKind::Store);
        places[lane] = byteAt(lane, offset);
    });
}

FlatSpace::FlatSpace(Wave& wave, const RdnaInstruction& inst, u32 accessBytes)
    : lanes(wave.exec()), global(wave, inst, accessBytes) {
    const u64 start = wave.features().hasSharedScratch ? sharedScratchAperture : privateAperture;
    const u64 size = wave.features().hasSharedScratch ? u64{passLanes} << sharedScratchLaneShift : apertureBytes;
    const u64 privateLanes = global.lanesWithin(start, size);
    global.lanes &= ~privateLanes;
    if ((lanes & privateLanes) != 0) scratch.emplace(wave, lanes & privateLanes, global);
}

void FlatSpace::load(u32 bytes, LaneRow* out) const {
    global.load(bytes, out);
    if (scratch) scratch->load(bytes, out);
}

void FlatSpace::store(u32 bytes, const LaneRow* data) const {
    global.store(bytes, data);
    if (scratch) scratch->store(bytes, data);
}

void FlatSpace::locate(u32 bytes, LanePlaces& places) const {
    global.locate(bytes, places);
    if (scratch) scratch->locate(bytes, places);
}

} // namespace wavelift::interpreter
