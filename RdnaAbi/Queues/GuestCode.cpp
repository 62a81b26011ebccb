#include "RdnaAbi/Queues/GuestCode.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_set>

namespace wavelift {
namespace {

constexpr u64 longestInstruction = 20;

struct Extent {
    u64 start;
    u64 end;
    bool jumpsAnywhere = false;
    bool isCutShort = false;
};

Extent followBranches(const PacketMemory& memory, const RdnaTarget& target, u32 waveSize, u64 entry) {
    using enum RdnaOpcode;
    Extent extent{entry, entry + sizeof(u32)};
    std::unordered_set<u64> seen;
    std::vector<u64> pending{entry};
    while (!pending.empty()) {
        const u64 pc = pending.back();
        pending.pop_back();
        if (pc - (entry - GuestCode::maxReach) >= 2 * GuestCode::maxReach || !seen.insert(pc).second) continue;
        const std::vector<u8> bytes = memory.read(pc, 0, longestInstruction, {});
        extent.isCutShort |= bytes.size() < sizeof(u32);
        if (bytes.size() < sizeof(u32)) continue;
        const RdnaDecodeResult decoded = decode(target, waveSize, bytes, pc);
        const RdnaInstruction& inst = decoded.instruction;
        extent.start = std::min(extent.start, pc);
        extent.end = std::max(extent.end, pc + (decoded.ok() ? inst.length : bytes.size()));
        extent.isCutShort |= !decoded.ok() && bytes.size() < longestInstruction;
        if (!decoded.ok()) continue;

        const auto isAnyOf = [&](std::initializer_list<RdnaOpcode> opcodes) {
            return std::ranges::count(opcodes, inst.opcode) != 0;
        };
        if (inst.branchTarget) pending.push_back(*inst.branchTarget);
        extent.jumpsAnywhere |= !inst.branchTarget && isAnyOf({S_SETPC_B64, S_SWAPPC_B64, S_RFE_B64, S_ADD_PC_I64});
        if (!isAnyOf({S_ENDPGM, S_ENDPGM_SAVED, S_CODE_END, V_ILLEGAL, S_BRANCH, S_SETPC_B64, S_RFE_B64, S_ADD_PC_I64}))
            pending.push_back(inst.nextPc());
    }
    return extent;
}

/// Moves `edge` by `step` over blocks that may be code. No code is a whole block of zeros.
u64 extendToGap(const PacketMemory& memory, u64 edge, i64 step) {
    const u64 block = std::abs(step);
    for (u64 moved = 0; moved < GuestCode::maxReach; moved += block, edge += step) {
        const std::vector<u8> bytes = memory.read(step < 0 ? edge + step : edge, 0, block, {});
        if (bytes.size() < block) return step < 0 ? edge : edge + bytes.size();
        if (std::ranges::count(bytes, 0) == std::ssize(bytes)) break;
    }
    return edge;
}

} // namespace

GuestCode GuestCode::find(const PacketMemory& memory, const RdnaTarget& target, u32 waveSize, u64 entry) {
    memory.reach(entry, sizeof(u32), Access::Read, "the kernel's first instruction");
    Extent extent = followBranches(memory, target, waveSize, entry);
    if (extent.jumpsAnywhere) {
        constexpr i64 block = 64;
        extent.start = std::min(extent.start, extendToGap(memory, alignUp(extent.start, block), -block));
        extent.end = extendToGap(memory, extent.end, block);
    }
    const u64 size = extent.end - extent.start;
    return {extent.start, memory.read(extent.start, size, size, "the kernel's code"), extent.isCutShort};
}

bool GuestCode::isCurrent(const PacketMemory& memory) const {
    size_t compared = 0;
    for (const std::span<u8> piece : memory.reachable(address, bytes.size(), Access::Read)) {
        if (std::memcmp(piece.data(), &bytes[compared], piece.size()) != 0) return false;
        compared += piece.size();
    }
    return compared == bytes.size() && !isCutShort;
}

} // namespace wavelift
