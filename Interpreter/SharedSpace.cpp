// LDS and GDS addressing.
#include "Interpreter/LaneCopies.hpp"
#include "Interpreter/MemorySpaces.hpp"

namespace wavelift::interpreter {

u8* globalDataShare(const Wave& wave) {
    return wave.group.memory->pointer(sharedWindow, sharedWindowBytes, Access::Write);
}

SharedSpace::SharedSpace(const Wave& wave, const RdnaOperand& address, u32 offset, bool gds)
    : lanes(wave.exec()), wave(wave), block(wave.group.lds), size(wave.group.ldsBytes), laneCount(wave.laneCount),
      gds(gds), clipsByBytes(wave.generation >= RdnaGeneration::Rdna4) {
    if (gds) {
        const u32 start = wave.m0() >> 16;
        block = globalDataShare(wave) + start;
        size = std::min(wave.m0() & 0xffff, sharedWindowBytes - start);
        // RDNA3's GDS is one lane wide (its manual, 13.4.2).
        if (wave.generation >= RdnaGeneration::Rdna3) lanes &= -lanes;
    }
    if (!address.isVector()) {
        const u32 start = bitField(wave.m0(), 0, wave.isGfx1250() ? 20 : 16);
        for (u32 lane = 0; lane < laneCount; ++lane) addresses[lane] = start + offset + 4 * lane;
        return;
    }
    for (size_t first = 0; first < wave.laneCount; first += passLanes) {
        Lanes sums;
        for (size_t lane = 0; lane < passLanes; ++lane) sums[lane] = wave.row(address)[first + lane] + offset;
        std::memcpy(&addresses[first], sums.data(), sizeof sums);
    }
}

u64 SharedSpace::lanesInRange(u32 bytes) const {
    if (size < bytes) return 0;
    const u32 last = size - bytes;
    return lanes & lanesWhere(laneCount, [&](size_t lane) { return addresses[lane] <= last; });
}

void SharedSpace::report(AccessKind kind, u32 bytes) const {
    SharedSpace reached = *this;
    if (kind == AccessKind::Atomic)
        for (u32 lane = 0; lane < laneCount; ++lane) reached.addresses[lane] &= ~(bytes - 1);
    const u64 inRange = reached.lanesInRange(bytes);
    if (gds)
        for (u32 lane = 0; lane < laneCount; ++lane) reached.addresses[lane] += block - globalDataShare(wave);
    reportOffsets(wave, gds ? MemorySpace::Shared : MemorySpace::Lds, kind, bytes, inRange, reached.addresses);
}

template <class Visit>
void SharedSpace::forEachByteInRange(u32 bytes, Visit visit) const {
    forEachLane(lanes, [&](u32 lane) {
        for (u32 byte = 0; byte < bytes; ++byte)
            if (const u32 address = addresses[lane] + byte; address < size) visit(block[address], lane, byte);
    });
}

void SharedSpace::load(u32 bytes, LaneRow* out) const {
    if (wave.accessObserver != nullptr) [[unlikely]]
        report(AccessKind::Load, bytes);
    if (clipsByBytes && lanesInRange(bytes) != lanes) {
        std::fill_n(out, (bytes + 3) / 4, LaneRow{});
        return forEachByteInRange(
            bytes, [&](u8 stored, u32 lane, u32 byte) { out[byte / 4][lane] |= u32{stored} << byte % 4 * 8; });
    }
    if (gds || size < bytes) {
        std::fill_n(out, (bytes + 3) / 4, LaneRow{});
        forEachLane(lanesInRange(bytes), [&](u32 lane) {
            for (u32 done = 0; done < bytes; done += 4)
                std::memcpy(&out[done / 4][lane], block + addresses[lane] + done, std::min(bytes, 4U));
        });
        return;
    }
    // Lanes that are out of range read the zeros that follow the LDS.
    const u32 last = size - bytes;
    const u32 zeros = size;
    alignas(32) LaneRow offsets;
    for (size_t first = 0; first < laneCount; first += passLanes) {
        Lanes chosen;
        for (size_t lane = 0; lane < passLanes; ++lane)
            chosen[lane] = addresses[first + lane] <= last ? addresses[first + lane] : zeros;
        std::memcpy(&offsets[first], chosen.data(), sizeof chosen);
    }
    gatherLanes(block, offsets, laneCount, bytes, out);
}

void SharedSpace::store(u32 bytes, const LaneRow* data) const {
    if (wave.accessObserver != nullptr) [[unlikely]]
        report(AccessKind::Store, bytes);
    const u64 inRange = lanesInRange(bytes);
    if (clipsByBytes && inRange != lanes)
        forEachByteInRange(bytes,
                           [&](u8& stored, u32 lane, u32 byte) { stored = data[byte / 4][lane] >> byte % 4 * 8; });
    else
        scatterLanes(block, addresses, laneCount, inRange, bytes, data);
}

void SharedSpace::locate(u32 bytes, LanePlaces& places) const {
    if (wave.accessObserver != nullptr) [[unlikely]]
        report(AccessKind::Atomic, bytes);
    // M0 may start the GDS at any byte, and the host's atomics need alignment too.
    u8* start = block - (gds ? reinterpret_cast<std::uintptr_t>(block) % bytes : 0);
    forEachLane(lanes, [&](u32 lane) {
        const u32 address = addresses[lane] & ~(bytes - 1);
        if (u64{address} + bytes <= size) places[lane] = start + address;
    });
}

} // namespace wavelift::interpreter
