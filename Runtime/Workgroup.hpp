// One running workgroup, as the scheduler and an engine share it.
#pragma once

#include "Runtime/AddressSpace.hpp"
#include "Runtime/Fault.hpp"

namespace wavelift {

constexpr u32 maxWorkgroupSize = 1024;
constexpr u32 maxWavesPerWorkgroup = maxWorkgroupSize / 8;
constexpr u32 maxGroupsPerCluster = 16;

/// A wave yields on every this-many-th back-edge that it takes, counted from its start.
constexpr u32 yieldInterval = 4096;

/// Guest addresses at which a workgroup sees its own LDS and scratch.
constexpr u64 ldsWindow = u64{1} << 48;
constexpr u64 scratchWindow = AddressSpace::limit;
/// Guest address of 64 KiB that all workgroups of a dispatch share, zeroed at its start.
constexpr u64 sharedWindow = scratchWindow + (u64{1} << 39);
constexpr u32 sharedWindowBytes = 64 << 10;
/// A guest address for a dispatch's constants that needs no mapping.
constexpr u64 constantsWindow = sharedWindow + (u64{1} << 38);

/// Why a wave's turn ended.
enum class WaveStatus : u32 {
    Ready,   // it runs in the next round
    Done,    // it ended; barriers no longer count it
    Barrier, // Signal, then Wait
    Yielded, // it lets others run, and may be cancelled here
    Signal,  // it arrives at the barrier and goes on; `result` is 1 if it was the first to arrive
    Wait,    // it waits until the barrier has completed once more than at its last wait
    Faulted,
    Message, // it goes on once the host has handled its message
    Request, // a message to a barrier (see BarrierRequest.hpp), whose answer is `result`
    Blocked, // set by the scheduler: it waits for a named barrier or the cluster's
};

struct WaveControl {
    WaveStatus status = WaveStatus::Ready;
    u32 result = 0;
    // Of the instruction that yielded or waits. Engines set both with Yielded and Wait.
    u64 pc = 0;
    u32 lane = 0; // the lowest active one, or 0
    // Engines set these, and `pc`, with Message and Request.
    u32 messageCode = 0;
    u32 messagePayload = 0;
};

/// Global memory as one workgroup sees it: the address space and the windows above. For one thread.
class WorkgroupMemory {
public:
    WorkgroupMemory(const AddressSpace& space, const std::array<Region, 4>& windows)
        : space(&space), windows(windows) {}

    /// Valid for the rest of the wave's turn, and in later ones that start at the same `version`. The access is only
    /// passed on to AddressSpace::onUnmapped.
    const Region* find(u64 address, Access access = Access::Read) const;
    u64 version() const { return space->version(); }
    bool hasReachedShared() const { return reachedShared; }
    /// Null unless the whole range is in one region that allows the access.
    u8* pointer(u64 address, u64 size, Access access) const;

    /// These may span adjacent regions. False if any byte is out of reach.
    bool read(u64 address, void* out, u32 size) const;
    bool write(u64 address, const void* in, u32 size) const;
    /// Compilers widen scalar loads, so one that starts in a region reads zeros past its end, up to the load's
    /// natural alignment.
    bool readPadded(u64 address, void* out, u32 size) const;

private:
    template <class Copy>
    u32 forEachPiece(u64 address, u32 size, Access access, Copy copy) const;

    const AddressSpace* space;
    std::array<Region, 4> windows;
    mutable bool reachedShared = false;
    /// By a hash of the address. They spare the address space's lock.
    mutable std::array<const Region*, 64> recent{};
    mutable u64 recentVersion = 0;
};

/// What a Stage keeps for one workgroup. The runtime only carries it.
struct StagePort {
    virtual ~StagePort() = default;
};

/// Generated code reads this by offset, so it stays standard-layout.
struct Workgroup {
    /// Zeroed, readable bytes before and after the LDS, for engines that clamp an address rather than branch on it.
    static constexpr u32 ldsMargin = 4096;

    Dim3 id{};
    Dim3 size{};          // in work-items; smaller than the dispatch's at the grid's edge
    bool isWhole = false; // its size is the dispatch's
    Dim3 clusterId{};     // its cluster's position in the grid; outside a cluster, the same as `id`
    Dim3 idInCluster{};
    u32 rank = 0;         // numbers the cluster's workgroups in x, then y, then z order
    u32 clusterRanks = 0; // a bit for each of them; 0 outside a cluster
    u32 waveCount = 0;
    u32 ldsBytes = 0;
    u8* lds = nullptr;
    /// Wave w owns the laneCount * scratchBytesPerLane bytes from w times that size. Also at `scratchWindow`.
    u8* scratch = nullptr;
    const WorkgroupMemory* memory = nullptr;
    StagePort* port = nullptr;
    Fault fault; // the engine fills in all but `workgroup` and `wave`, and marks the wave Faulted
    std::array<WaveControl, maxWavesPerWorkgroup> waves{};
};

} // namespace wavelift
