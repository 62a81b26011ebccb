// What generated code is handed, and reads by offset. It holds every host address, so the code holds none.
#pragma once

#include "Backend/LanePattern.hpp"
#include "Runtime/BuiltinCall.hpp"

#include <functional>

namespace wavelift {

constexpr unsigned maxHostLanes = 16;
constexpr unsigned maxAccessDwords = 16;
constexpr unsigned maxPatternSpan = 4096;

/// One access to global memory in the code.
struct AccessSite {
    /// A plain call is made in the host's default floating-point mode.
    enum class Kind : u8 { Load, Store, Atomic, Notify, Call, CallInAnyMode };

    IrAccess access;
    Kind kind = Kind::Load;
    u32 pc = 0;
    u32 cache = irNone; // the site whose cache it uses; its own if none is given
    u32 span = 0;       // bytes that the fast paths of that cache's sites touch from the address that is tested
    /// Where each lane's data is in the staging area, and how far apart its dwords are there.
    LanePattern layout;
    u32 dwordStride = 4;
    /// Otherwise only the first address is given, and `layout` holds in guest memory too.
    bool hasAddressPerLane = false;
};

/// The region that a site last reached: an address is in it if `address - base < limit`. Zero reaches nothing.
struct SiteCache {
    u64 base = 0;
    u64 limit = 0;
    u8* host = nullptr;
};

struct WaveContext {
    struct Wave {
        u8* frame = nullptr;
        u8* state = nullptr;
        u32 resumePoint = 0;
    };

    Workgroup* group = nullptr;
    const u8* constants = nullptr;
    u64 constantsAddress = 0;
    const AccessSite* sites = nullptr;
    SiteCache* caches = nullptr;
    /// `slowAccess`, and a wrapper around it that preserves every register.
    bool (*slowAccess)(WaveContext*, u32 site, u32 lanes) = nullptr;
    void* slowAccessThunk = nullptr;
    const std::function<void(u32 wave, u32 pc)>* onNotify = nullptr;
    const Builtin* builtins = nullptr;
    u32 wave = 0; // the one that generated code stopped at

    /// Where lanes are laid out for a loop over them, here or in the slow path.
    alignas(64) std::array<u64, maxHostLanes> addresses{};
    std::array<std::array<u32, maxHostLanes>, maxAccessDwords> laneRows{};
    /// Stands in for guest memory on the slow path.
    std::array<u8, maxPatternSpan + 4 * (maxAccessDwords + maxHostLanes)> staging{};
    std::array<Wave, maxWavesPerWorkgroup> waves{};
    BuiltinCall call;
};

enum class RoundOutcome : u32 {
    Finished,
    Retry, // a guard failed; careful code must redo the wave from its resume point
    Transfer,
    Faulted,
};

/// Gives a turn to each Ready wave from `first` up to `end`. When every wave of the workgroup has then met a plain
/// barrier, it may go on to the next round by itself.
using RoundFunction = RoundOutcome (*)(WaveContext*, u32 first, u32 end);

/// Moves the given lanes between guest memory and the staging area, one by one, and refills the site's cache. For an
/// atomic it takes one lane, and only refills. For a call, `lanes` is the built-in's number. False after recording a
/// fault.
bool slowAccess(WaveContext* context, u32 site, u32 lanes);

} // namespace wavelift
