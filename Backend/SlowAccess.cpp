// The way that every access to global memory goes when its site's cached region does not hold it.
#include "Backend/WaveContext.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <xmmintrin.h>

namespace wavelift {
namespace {

constexpr u64 nearEnd = u64{1} << 32;

class SlowAccess {
public:
    SlowAccess(WaveContext& context, u32 index)
        : context(context), memory(*context.group->memory), site(context.sites[index]),
          cache(context.caches[site.cache == irNone ? index : site.cache]) {}

    bool run(u32 lanes) {
        if (site.kind == AccessSite::Kind::Notify) {
            (*context.onNotify)(context.wave, site.pc);
            return true;
        }
        // Only lanes that fail come here.
        if (site.access.isLocal()) return report(*accessLane(std::countr_zero(lanes)), std::countr_zero(lanes));
        // Another part of the wave may need a uniform load's data even when no lane of this part is active.
        if (site.kind == AccessSite::Kind::Load && site.layout.isUniform())
            return !accessLane(0) || lanes == 0 || report(FaultKind::Load, std::countr_zero(lanes));
        for (; lanes != 0; lanes &= lanes - 1) {
            const unsigned lane = std::countr_zero(lanes);
            if (const auto fault = accessLane(lane)) return report(*fault, lane);
        }
        return true;
    }

private:
    u64 addressOf(unsigned lane) const {
        const u64 address =
            site.hasAddressPerLane ? context.addresses[lane] : context.addresses[0] + site.layout.offsets[lane];
        return (site.access.isLocal() ? ldsWindow : 0) + (address & lowBits(bitWidth(site.access.addressType())));
    }

    /// Caches the region, or as much around the address as 32-bit addresses and signed 32-bit offsets reach.
    void refill(u64 address) {
        u64 start = region->base;
        u64 end = start + region->size;
        if (site.access.space == IrSpace::NearGlobal) {
            constexpr u64 reach = u64{1} << 31;
            if (region->size > reach) start = std::max(start + reach / 2, address) - reach / 2;
            end = std::min({end, start + reach, nearEnd});
        }
        if (end - start >= site.span) cache = {start, end - start - site.span + 1, region->at(start)};
    }

    /// Null unless one region holds the lane's whole access.
    u8* locate(u64 address) {
        if (!region || !region->contains(address, 1)) {
            const Access access = site.kind == AccessSite::Kind::Load ? Access::Read : Access::Write;
            region = memory.find(address, access);
            if (region && !region->allows(access)) region = nullptr;
            if (region) refill(address);
        }
        return region && region->contains(address, site.access.bytes) ? region->at(address) : nullptr;
    }

    /// Nothing if the lane's access succeeded.
    std::optional<FaultKind> accessLane(unsigned lane) {
        const u64 address = addressOf(lane);
        const u32 bytes = site.access.bytes;
        u8* host = locate(address);
        if (site.kind == AccessSite::Kind::Atomic)
            return address % bytes != 0 ? FaultKind::Misaligned : !host ? FaultKind::Store : std::optional<FaultKind>();

        std::array<u8, 4 * maxAccessDwords> pieced; // for an access that no one region holds
        const bool isLoad = site.kind == AccessSite::Kind::Load;
        if (site.access.space == IrSpace::NearGlobal && address + bytes > nearEnd)
            return isLoad ? FaultKind::Load : FaultKind::Store;
        if (!host && isLoad &&
            !(site.access.padded ? memory.readPadded(address, pieced.data(), bytes)
                                 : memory.read(address, pieced.data(), bytes)))
            return FaultKind::Load;
        for (size_t dword = 0; dword < site.access.dwords(); ++dword) {
            u8* staged = &context.staging[site.layout.offsets[lane] + dword * site.dwordStride];
            u8* guest = (host ? host : pieced.data()) + 4 * dword;
            if (bytes >= 4)
                std::memcpy(isLoad ? staged : guest, isLoad ? guest : staged, 4);
            else
                std::memcpy(isLoad ? staged : guest, isLoad ? guest : staged, bytes);
        }
        if (!host && !isLoad && !memory.write(address, pieced.data(), bytes)) return FaultKind::Store;
        return std::nullopt;
    }

    bool report(FaultKind kind, unsigned lane) const {
        context.group->fault = {.kind = kind,
                                .pc = site.pc,
                                .lane = site.access.firstLane + lane,
                                .address = addressOf(lane),
                                .size = site.access.bytes};
        return false;
    }

    WaveContext& context;
    const WorkgroupMemory& memory;
    const AccessSite& site;
    SiteCache& cache;
    const Region* region = nullptr;
};

bool callBuiltin(WaveContext& context, const AccessSite& site, const Builtin& builtin) {
    constexpr u32 defaultMode = 0x1f80;
    constexpr u32 exceptionFlags = 0x3f;
    const u32 mode = site.kind == AccessSite::Kind::Call ? defaultMode : _mm_getcsr();
    const bool switches = (mode & ~exceptionFlags) != defaultMode;
    if (switches) _mm_setcsr(defaultMode);
    context.call.wave = context.wave;
    const std::optional<Fault> fault = builtin.run(context.call);
    if (switches) _mm_setcsr(mode);
    if (!fault) return true;
    context.group->fault = *fault;
    context.group->fault.pc = site.pc;
    return false;
}

} // namespace

bool slowAccess(WaveContext* context, u32 site, u32 lanes) {
    if (context->sites[site].kind >= AccessSite::Kind::Call)
        return callBuiltin(*context, context->sites[site], context->builtins[lanes]);
    return SlowAccess(*context, site).run(lanes);
}

} // namespace wavelift
