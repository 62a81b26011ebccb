#include "Analysis/Profile/AccessCosts.hpp"

#include <algorithm>
#include <utility>

namespace wavelift::analysis {
namespace {

constexpr u32 maxBanks = 64;
constexpr u32 maxLaneBytes = 16;

/// The most that one bank has to serve, for lanes that take `dwords` each.
u32 deepestBank(const u64* addresses, u64 lanes, u32 dwords, u32 banks, bool sharesDwords) {
    std::array<u8, maxBanks> depths{};
    std::array<std::array<u32, maxBanks>, maxBanks> served;
    u32 deepest = 1;
    forEachBit(lanes, [&](u32 lane) {
        for (u32 dword = addresses[lane] / 4, end = dword + dwords; dword != end; ++dword) {
            const u32 bank = dword & (banks - 1);
            u32 depth = sharesDwords ? 0 : depths[bank];
            while (depth < depths[bank] && served[depth][bank] != dword) ++depth;
            if (depth < depths[bank]) continue;
            served[depth][bank] = dword;
            deepest = std::max<u32>(deepest, ++depths[bank]);
        }
    });
    return deepest;
}

/// The usual case of a full pass, tested without a branch for each lane: no two dwords are a whole row apart.
bool fitsOneRow(const u64* addresses, u32 count, u32 bytes, u32 banks) {
    u32 lowest = ~0U, highest = 0;
    for (size_t lane = 0; lane < count; ++lane) {
        lowest = std::min(lowest, static_cast<u32>(addresses[lane]));
        highest = std::max(highest, static_cast<u32>(addresses[lane]));
    }
    return (highest + bytes - 1) / 4 - lowest / 4 < banks;
}

} // namespace

BankCycles bankCyclesOf(const MemoryAccess& access, u32 laneCount, u32 banks) {
    if (access.bytes > maxLaneBytes) return {static_cast<u32>(divideRoundingUp(access.bytes, 4 * banks)), 0};
    const u32 dwords = (access.bytes + 3) / 4;
    const u32 perPass = std::min(32U, banks >> std::bit_width(dwords - 1));
    const bool sharesDwords = access.kind != AccessKind::Atomic;
    BankCycles cycles;
    for (u32 first = 0; first < laneCount; first += perPass) {
        const u64 lanes = bitField(access.lanes, first, perPass);
        if (lanes == 0) continue;
        ++cycles.ideal;
        const u64* addresses = access.addresses + first;
        if (sharesDwords && lanes == lowBits(perPass) && fitsOneRow(addresses, perPass, access.bytes, banks)) continue;
        cycles.conflicts += deepestBank(addresses, lanes, dwords, banks, sharesDwords) - 1;
    }
    return cycles;
}

void LineCounter::insert(u64 line) {
    if (count >= capacity / 2) {
        ++count;
        return;
    }
    constexpr u64 golden = 0x9e3779b97f4a7c15;
    u32 slot = line * golden >> (64 - std::countr_zero(capacity));
    for (; generations[slot] == generation; slot = (slot + 1) % capacity)
        if (lines[slot] == line) return;
    generations[slot] = generation;
    lines[slot] = line;
    ++count;
}

void LineCounter::add(const MemoryAccess& access) {
    u64 recent = ~u64{0};
    const auto addRange = [&](u64 address, u64 bytes) {
        const u64 last = (address + bytes - 1) >> shift;
        for (u64 line = address >> shift; line <= last; ++line)
            if (std::exchange(recent, line) != line) insert(line);
    };
    const u64* addresses = access.addresses;
    if (access.space == MemorySpace::Scratch) {
        // The dwords of all lanes are interleaved, and lie apart from global memory.
        return forEachBit(access.lanes, [&](u32 lane) {
            for (u64 dword = addresses[lane] / 4; dword * 4 < addresses[lane] + access.bytes; ++dword)
                addRange(scratchWindow + 4 * (dword * laneCount + lane), 4);
        });
    }
    if (access.lanes == lowBits(laneCount)) {
        const u64 stride = addresses[1] == addresses[0] ? 0 : access.bytes;
        u64 strays = 0;
        for (size_t lane = 1; lane < laneCount; ++lane) strays |= (addresses[lane] - addresses[lane - 1]) ^ stride;
        if (strays == 0) return addRange(addresses[0], stride * (laneCount - 1) + access.bytes);
    }
    forEachBit(access.lanes, [&](u32 lane) { addRange(addresses[lane], access.bytes); });
}

u32 LineCounter::take() {
    ++generation;
    return std::exchange(count, 0);
}

} // namespace wavelift::analysis
