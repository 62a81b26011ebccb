// What the scheduler needs from something that runs guest code.
#pragma once

#include "Runtime/Workgroup.hpp"

#include <memory>
#include <optional>
#include <span>

namespace wavelift {

class MessageHandler;

/// The base of whatever a guest's built-in routines need from the embedder. The runtime only carries it.
struct BuiltinHooks {};

/// Feeds a dispatch's workgroups and takes their outputs, as a pipeline does. It does the same each time that a
/// workgroup starts.
class Stage {
public:
    virtual ~Stage() = default;
    /// Fills the workgroup's LDS, and readies `port` for it. The scheduler keeps that for its next workgroup.
    virtual void begin(Workgroup& group, std::unique_ptr<StagePort>& port) const = 0;
};

/// The shape of one launch. Work-items fill waves in x, then y, then z order of their own workgroup's size.
struct Dispatch {
    static constexpr u32 maxLdsBytes = 512 << 10;
    static constexpr u32 maxScratchBytesPerLane = 256 << 10;
    static constexpr u32 maxCooperativeGroups = 4096;

    Dim3 globalSize{1, 1, 1}; // in work-items
    Dim3 groupSize{1, 1, 1};
    u32 laneCount = 32; // a power of two from 8 to 64
    u64 entryPc = 0;    // names the place of a workgroup that was stopped before it started
    u32 ldsBytes = 0;
    u32 scratchBytesPerLane = 0;
    /// Bytes that stay the same during the dispatch, such as its arguments. The guest reads them at
    /// `constantsAddress`, which is `constantsWindow` unless the caller maps them itself.
    std::span<const u8> constants;
    u64 constantsAddress = 0;
    MessageHandler* messages = nullptr; // without one, messages are dropped
    const Stage* stage = nullptr;
    /// In workgroups. Those of a cluster run together on one thread, and share a barrier.
    Dim3 clusterSize{1, 1, 1};
    u32 namedBarriers = 0; // of each workgroup
    const BuiltinHooks* builtinHooks = nullptr;
    /// Set if one thread is to hold every workgroup at once, so that any may wait for any other. The dword at this
    /// offset of the shared window then starts as their number, less one.
    std::optional<u32> cooperativeCounter;
    u32 hostThreads = 1; // set by the dispatcher, and including those that have yet to start

    Dim3 groupCount() const;
    /// Without clusters, the same as groupCount(). A cooperative grid is one.
    Dim3 clusterCount() const;
    u32 groupsPerCluster() const { return clusterSize[0] * clusterSize[1] * clusterSize[2]; }
    u32 wavesPerGroup() const { return divideRoundingUp(groupSize[0] * groupSize[1] * groupSize[2], laneCount); }
    /// Fails, naming the limit, unless this can run.
    void validate() const;
};

/// Holds the waves of one workgroup at a time, on one thread. It may throw Error.
class WaveRunner {
public:
    virtual ~WaveRunner() = default;
    /// Puts every wave at the program's entry.
    virtual void start() = 0;
    /// Gives each Ready wave a turn, in ascending order, and sets its status. Stops at the first fault.
    virtual void runRound() = 0;
    /// Called after a dispatch has ended well, before another, perhaps on another thread. The Dispatch is the same
    /// object, with a new grid size, stage, message handler and bytes of constants. False asks for a new runner.
    virtual bool restart() { return false; }
};

/// One program, ready to run. Dispatches may share it across threads.
class Engine {
public:
    virtual ~Engine() = default;
    /// Called on the thread that will use the runner, whose floating-point state is then the IEEE default.
    /// Both arguments outlive the runner; `group` is refilled before each `start`.
    virtual std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) = 0;
};

} // namespace wavelift
