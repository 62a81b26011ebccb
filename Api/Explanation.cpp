#include "Api/Explanation.hpp"

#include "Api/SourceLines.hpp"

#include <fmt/core.h>

namespace wavelift {

std::string Explanation::text() {
    const auto held = guest.context.space.hold();
    const auto [x, y, z] = fault.workgroup;
    std::string text = fmt::format("kernel '{}' {}\n  at {}\n  workgroup ({},{},{}), wave {}, lane {}",
                                   demangled(guest.name()), headline(), place(), x, y, z, fault.wave, fault.lane);
    if (fault.kind == FaultKind::Load || fault.kind == FaultKind::Store || fault.kind == FaultKind::Misaligned)
        text +=
            fmt::format(": {} byte{} at {:#x}{}", fault.size, fault.size == 1 ? "" : "s", fault.address, whereabouts());
    if (fault.kind == FaultKind::BadJump) text += fmt::format(": to {:#x}", fault.address);
    return note.empty() ? text : text + "\nnote: " + note;
}

std::string Explanation::headline() const {
    const Region* region = guest.context.space.find(fault.address);
    switch (fault.kind) {
    case FaultKind::Load: return "loaded from outside guest memory";
    case FaultKind::Store:
        return region && !region->writable ? "stored to read-only memory" : "stored outside guest memory";
    case FaultKind::Misaligned: return "made a misaligned atomic access";
    case FaultKind::Deadlock: return "waits at a barrier that cannot complete";
    case FaultKind::Cancelled: return "was cancelled";
    case FaultKind::TimedOut: return "timed out";
    default: return "faulted";
    }
}

std::string Explanation::whereabouts() {
    if (fault.address > AddressSpace::limit + nearBytes) return "";

    const Region* region = guest.context.space.findBelow(fault.address + nearBytes);
    if (const Region* below = guest.context.space.findBelow(fault.address);
        below && (region == below || fault.address - below->base <= below->size + (region->base - fault.address)))
        region = below;
    if (!region || (region->base <= fault.address && fault.address - region->base > region->size + nearBytes))
        return "";
    return fmt::format(", {} {}", relationTo(*region), nameOf(*region));
}

std::string Explanation::relationTo(const Region& region) {
    if (region.contains(fault.address, fault.size)) return "inside";
    if (fault.address < region.base) return fmt::format("{} bytes before the start of", region.base - fault.address);
    if (launch) {
        const auto [x, y, z] = launch->globalSize;
        const auto items = y == 1 && z == 1 ? fmt::format("{}", x) : fmt::format("{}x{}x{}", x, y, z);
        note = fmt::format("the grid has {} work-items; does the kernel check its index?", items);
    }
    const u64 end = region.base + region.size;
    if (fault.address < end) return "across the end of";
    return fault.address == end ? "just past the end of" : fmt::format("{} bytes past the end of", fault.address - end);
}

std::string Explanation::nameOf(const Region& region) const {
    return fmt::format("the buffer at {:#x} ({} bytes)", region.base, region.size);
}

} // namespace wavelift
