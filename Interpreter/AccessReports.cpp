#include "Interpreter/AccessReports.hpp"

namespace wavelift::interpreter {
namespace {

using Addresses = std::array<u64, RdnaWaveState::maxLanes>;

void report(const Wave& wave, const MemoryAccess& access) {
    if (access.lanes != 0) wave.accessObserver->onAccess(wave.group, wave.index, access);
}

/// Turns the addresses that lie in a window into offsets, and gives their lanes.
u64 takeWindow(Addresses& addresses, u64 lanes, u64 start, u64 size) {
    u64 taken = 0;
    forEachLane(lanes, [&](u32 lane) {
        if (addresses[lane] - start >= size) return;
        addresses[lane] -= start;
        taken |= u64{1} << lane;
    });
    return taken;
}

void reportBySpace(const Wave& wave, AccessKind kind, u32 bytes, u64 lanes, Addresses& addresses) {
    const u64 waveBytes = u64{wave.laneCount} * wave.dispatch.scratchBytesPerLane;
    const u64 lds = takeWindow(addresses, lanes, ldsWindow, wave.group.ldsBytes);
    const u64 gds = takeWindow(addresses, lanes, sharedWindow, sharedWindowBytes);
    const u64 scratch = takeWindow(addresses, lanes, scratchWindow + wave.index * waveBytes, waveBytes);
    // The dwords of all lanes are interleaved there.
    forEachLane(scratch,
                [&](u32 lane) { addresses[lane] = addresses[lane] / 4 / wave.laneCount * 4 + addresses[lane] % 4; });
    report(wave, {MemorySpace::Global, kind, bytes, lanes & ~(lds | gds | scratch), addresses.data()});
    report(wave, {MemorySpace::Lds, kind, bytes, lds, addresses.data()});
    report(wave, {MemorySpace::Shared, kind, bytes, gds, addresses.data()});
    report(wave, {MemorySpace::Scratch, kind, bytes, scratch, addresses.data()});
}

} // namespace

void reportAddresses(const Wave& wave, AccessKind kind, u32 bytes, u64 lanes, const LaneRow& low, const LaneRow& high) {
    alignas(32) Addresses addresses;
    u32 highest = 0;
    for (size_t lane = 0; lane < wave.laneCount; ++lane) {
        addresses[lane] = low[lane] | u64{high[lane]} << 32;
        highest = std::max(highest, high[lane]);
    }
    if (highest < AddressSpace::limit >> 32)
        report(wave, {MemorySpace::Global, kind, bytes, lanes, addresses.data()});
    else
        reportBySpace(wave, kind, bytes, lanes, addresses);
}

void reportOffsets(const Wave& wave, MemorySpace space, AccessKind kind, u32 bytes, u64 lanes, const LaneRow& offsets) {
    alignas(32) Addresses addresses;
    std::copy_n(offsets.begin(), wave.laneCount, addresses.begin());
    report(wave, {space, kind, bytes, lanes, addresses.data()});
}

void reportRange(const Wave& wave, MemorySpace space, AccessKind kind, u64 address, u32 bytes, u32 lane) {
    Addresses addresses;
    addresses[lane] = address;
    if (space == MemorySpace::Global && address >= AddressSpace::limit)
        reportBySpace(wave, kind, bytes, u64{1} << lane, addresses);
    else
        report(wave, {space, kind, bytes, u64{1} << lane, addresses.data()});
}

} // namespace wavelift::interpreter
