// The way that every access to global memory goes when its site's cached region does not hold it.
#include "Backend/WaveContext.hpp"

#include <bit>
#include <optional>

namespace wavelift {
namespace {

void refill(WaveContext& context, u32 index, u64 address) {
    const AccessSite& site = context.sites[index];
    const Region* region = context.group->memory->find(address);
    if (region && region->size >= site.span && (region->writable || site.kind == AccessSite::Kind::Load))
        context.caches[index] = {region->base, region->size - site.span + 1, region->host};
}

/// Nothing if the lane's access succeeded.
std::optional<FaultKind> accessLane(WaveContext& context, const AccessSite& site, u64 address, unsigned lane) {
    const WorkgroupMemory& memory = *context.group->memory;
    const u32 bytes = site.access.bytes;
    std::array<u32, maxAccessDwords> dwords{};
    switch (site.kind) {
    case AccessSite::Kind::Load:
        if (!(site.access.padded ? memory.readPadded(address, dwords.data(), bytes)
                                 : memory.read(address, dwords.data(), bytes)))
            return FaultKind::Load;
        for (unsigned index = 0; index < site.access.dwords(); ++index) context.data[index][lane] = dwords[index];
        break;
    case AccessSite::Kind::Store:
        for (unsigned index = 0; index < site.access.dwords(); ++index) dwords[index] = context.data[index][lane];
        if (!memory.write(address, dwords.data(), bytes)) return FaultKind::Store;
        break;
    case AccessSite::Kind::Atomic:
        if (address % bytes != 0) return FaultKind::Misaligned;
        if (!memory.pointer(address, bytes, Access::Write)) return FaultKind::Store;
        break;
    }
    return std::nullopt;
}

} // namespace

bool slowAccess(WaveContext* context, u32 index, u32 lanes) {
    const AccessSite& site = context->sites[index];
    const auto addressOf = [&](unsigned lane) { return context->addresses[site.isUniform ? 0 : lane]; };
    const auto report = [&](FaultKind kind, unsigned lane) {
        context->group->fault = {.kind = kind,
                                 .pc = site.pc,
                                 .lane = site.access.firstLane + lane,
                                 .address = addressOf(lane),
                                 .size = site.access.bytes};
        return false;
    };
    if (lanes != 0 || site.isUniform) refill(*context, index, addressOf(std::countr_zero(lanes)));

    // Another part of the wave may need this data even when no lane of this part is active.
    if (site.isUniform && site.kind == AccessSite::Kind::Load)
        return !accessLane(*context, site, addressOf(0), 0) || lanes == 0 ||
               report(FaultKind::Load, std::countr_zero(lanes));
    for (; lanes != 0; lanes &= lanes - 1) {
        const unsigned lane = std::countr_zero(lanes);
        if (const auto fault = accessLane(*context, site, addressOf(lane), lane)) return report(*fault, lane);
    }
    return true;
}

} // namespace wavelift
