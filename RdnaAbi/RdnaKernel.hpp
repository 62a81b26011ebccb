// From what a driver knows about a kernel and a launch, to what engines and the runtime need.
#pragma once

#include "RdnaAbi/RdnaProgram.hpp"

#include <optional>
#include <string_view>

namespace wavelift {

struct ImageHooks;

/// What the HSA ABI can put in user SGPRs, in the order of both the registers and the descriptor's enable bits.
enum class RdnaUserValue : u8 {
    PrivateSegmentBuffer,
    DispatchPointer,
    QueuePointer,
    ArgumentsPointer,
    DispatchId,
    FlatScratchInit,
    PrivateSegmentSize,
    Count
};

/// A kernel argument that the runtime supplies.
struct RdnaHiddenArgument {
    enum class Kind : u8 {
        BlockCount,
        GroupSize,
        Remainder,
        GridDimensions,
        DynamicLdsSize,
        PrivateBase,
        SharedBase,
        QueuePointer,
    };

    Kind kind{};
    u32 axis = 0;
    u32 offset = 0; // `size` bytes from here lie in the argument segment
    u32 size = 0;   // at most 8

    /// From the metadata's `.value_kind`. Absent for those that stay zero, such as the global offsets.
    static std::optional<RdnaHiddenArgument> named(std::string_view valueKind, u32 offset, u32 size);
};

struct RdnaKernel {
    static constexpr u32 maxArgumentBytes = 1 << 20;
    static constexpr u32 defaultStackBytes = 16 << 10;

    RdnaTarget target;
    u32 waveSize = 32;
    u32 rsrc1 = 0; // COMPUTE_PGM_RSRC1
    u32 rsrc2 = 0;
    /// Absent for raw code, whose user SGPRs come with each launch.
    std::optional<std::vector<RdnaUserValue>> userValues;
    u32 ldsBytes = 0;
    u32 scratchBytesPerLane = 0;
    bool hasDynamicStack = false;
    bool isShader = false; // every entry register comes from the launch's stage
    u32 argumentBytes = 0;
    std::vector<RdnaHiddenArgument> hiddenArguments;
    u32 namedBarriers = 0;
    Dim3 requiredClusterSize{}; // zeros if the kernel takes any

    /// Dwords of the argument segment that follow the other user SGPRs.
    struct Preload {
        u32 first = 0;
        u32 count = 0;
    } preload;

    u32 userSgprCount() const { return bitField(rsrc2, 1, target.features().userSgprBits); }
    u32 ldsLimit() const { return target.features().ldsLimit; }
    u32 vgprCount() const;
    u32 mode() const;

    /// Code as a command processor launches it. The LDS size is the one in RSRC2.
    static RdnaKernel raw(const RdnaTarget& target, u32 waveSize, u32 rsrc1, u32 rsrc2, u32 scratchBytesPerLane);
    /// For assembly without a descriptor: the arguments' address in s[0:1], every id, and clang's default MODE.
    static RdnaKernel bare(const RdnaTarget& target, u32 waveSize);
};

/// Fails if the registers contradict each other.
RdnaProgram makeProgram(const RdnaKernel& kernel, std::span<const u8> code, u64 entryPc);

struct RdnaLaunch {
    Dim3 globalSize{1, 1, 1}; // in work-items
    Dim3 groupSize{1, 1, 1};
    u32 dimensions = 0;            // 0 means up to the last axis with more than one work-item
    std::span<const u8> arguments; // the start of the argument segment
    std::span<const u32> userSgprs;
    u32 dynamicLdsBytes = 0;
    u32 stackBytes = 0;                 // per lane, for a kernel with a dynamic stack; 0 means the default
    MessageHandler* messages = nullptr; // hears s_sendmsg: its immediate as the code, and M0 as the payload
    const Stage* stage = nullptr;
    Dim3 clusterSize{};         // in workgroups; zeros mean the size that the kernel requires, or no clusters
    u32 ldsBarrierWidth = 0;    // bits in an LDS barrier's pending count; 0 means 29
    bool isCooperative = false; // all workgroups run at once, and the first global wave sync barrier counts them
};

/// A dispatch and the constants that it points to.
class RdnaDispatch {
public:
    /// Fails, naming the limit, unless the hardware could run this launch.
    RdnaDispatch(const RdnaKernel& kernel, u64 codeAddress, u64 entryPc, const RdnaLaunch& launch,
                 const ImageHooks* images = nullptr);
    RdnaDispatch(const RdnaDispatch&) = delete;
    RdnaDispatch& operator=(const RdnaDispatch&) = delete;

    const Dispatch& get() const { return dispatch; }

private:
    void writeConstants(const RdnaKernel& kernel, u64 codeAddress, const RdnaLaunch& launch);

    std::array<u8, 5 << 10> usualRoom; // for the 4 KiB of arguments that runtimes allow, without allocating
    std::vector<u8> largerRoom;
    std::span<u8> constants;
    Dispatch dispatch;
};

} // namespace wavelift
