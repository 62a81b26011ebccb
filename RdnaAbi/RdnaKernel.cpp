// The state in which hardware starts a compute wave: "Initial Wave State" in each ISA manual, and "Initial Kernel
// Execution State" in LLVM's AMDGPU guide.
#include "RdnaAbi/RdnaKernel.hpp"

#include "RdnaAbi/RdnaConstants.hpp"
#include "RdnaDecoder/RdnaOperand.hpp"
#include "Runtime/BarrierRequest.hpp"
#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum RdnaEntrySource;

namespace Rsrc1 {
constexpr unsigned floatMode = 12, dx10Clamp = 21, ieee = 23, fp16Overflow = 26;
}
namespace Rsrc2 {
constexpr unsigned userSgprCount = 1, groupIdX = 7, groupInfo = 10, lastWorkItemAxis = 11, ldsSize = 15;
constexpr unsigned dynamicVgprs = 6, exceptions = 24;
} // namespace Rsrc2

class EntryState {
public:
    explicit EntryState(const RdnaKernel& kernel)
        : kernel(kernel), generation(kernel.target.generation), chip(featuresOf(generation)) {}

    std::vector<RdnaEntryTerm> build() {
        addUserSgprs();
        addGroupIds();
        if (bitField(kernel.rsrc2, Rsrc2::groupInfo, 1) != 0) addGroupInfo();
        // On gfx10 the wave's scratch offset comes next. It is zero, as the addresses above are the wave's own.
        addWorkItemIds();
        return std::move(terms);
    }

private:
    void add(u16 index, RdnaEntrySource source, u32 argument = 0, u8 shift = 0) {
        terms.push_back({.index = index, .source = source, .argument = argument, .shift = shift});
    }

    void addPointer(u32 offset) {
        add(next++, ConstantsAddressLow, offset);
        add(next++, ConstantsAddressHigh, offset);
    }

    // The wave's scratch with its lanes' dwords interleaved, and no range check.
    void addScratchDescriptor() {
        constexpr u32 identitySelects = 4 | 5 << 3 | 6 << 6 | 7 << 9;
        constexpr u32 format32Uint = 20 << 12, addLaneId = 1 << 23, resourceLevel = 1 << 24, unchecked = 2 << 28;
        const bool isGfx10 = generation < RdnaGeneration::Rdna3;
        const u32 swizzleDwords = isGfx10 ? 1U << 31 : 1U << 30;
        const u32 indexStride = (kernel.waveSize == 64 ? 3 : 2) << 21;
        add(next++, ScratchAddressLow);
        add(next, ScratchAddressHigh);
        add(next++, Immediate, swizzleDwords);
        add(next++, Immediate, ~0U);
        add(next++, Immediate,
            identitySelects | format32Uint | indexStride | addLaneId | (isGfx10 ? resourceLevel : 0) | unchecked);
    }

    void addUserValue(RdnaUserValue value) {
        switch (value) {
        case RdnaUserValue::PrivateSegmentBuffer: return addScratchDescriptor();
        case RdnaUserValue::DispatchPointer: return addPointer(RdnaConstants::packet);
        case RdnaUserValue::QueuePointer: return addPointer(RdnaConstants::queue);
        case RdnaUserValue::ArgumentsPointer: return addPointer(RdnaConstants::arguments);
        case RdnaUserValue::DispatchId: next += 2; return;
        case RdnaUserValue::FlatScratchInit: add(next++, ScratchAddressLow); return add(next++, ScratchAddressHigh);
        case RdnaUserValue::PrivateSegmentSize: return add(next++, ConstantWord, RdnaConstants::packetScratchBytes);
        case RdnaUserValue::Count: return;
        }
    }

    void addUserSgprs() {
        const u32 count = kernel.userSgprCount();
        constexpr u32 limit = 32;
        if (count > limit)
            fail(ErrorCode::BadInput, "the kernel counts {} user SGPRs, but there are only {}", count, limit);
        if (kernel.userValues) {
            for (const RdnaUserValue value : *kernel.userValues) addUserValue(value);
            for (u32 dword = 0; dword < kernel.preload.count; ++dword)
                add(next++, ConstantWord, RdnaConstants::arguments + 4 * (kernel.preload.first + dword));
            if (next > count)
                fail(ErrorCode::BadInput, "the kernel descriptor enables {} user SGPRs but counts only {}", next,
                     count);
        } else {
            for (u32 index = 0; index < count; ++index) add(index, ConstantWord, RdnaConstants::userSgprs + 4 * index);
        }
        next = count;
    }

    bool wantsGroupId(u32 axis) const { return bitField(kernel.rsrc2, Rsrc2::groupIdX + axis, 1) != 0; }

    void addPlaceInCluster() {
        constexpr u16 ttmp6 = ScalarIndex::ttmp0 + 6;
        add(ttmp6, ConstantWord, RdnaConstants::clusterShape);
        for (u32 axis = 0; axis < 3; ++axis) add(ttmp6, IdInCluster, axis, 4 * axis);
    }

    void addGroupIds() {
        if (!chip.hasGroupIdsInTtmps) {
            for (u32 axis = 0; axis < 3; ++axis)
                if (wantsGroupId(axis)) add(next++, GroupId, axis);
            return;
        }
        constexpr u16 ttmp7 = ScalarIndex::ttmp0 + 7, ttmp8 = ttmp7 + 1, ttmp9 = ttmp7 + 2;
        const RdnaEntrySource position = chip.hasClusters ? ClusterId : GroupId;
        if (chip.hasClusters) addPlaceInCluster();
        add(ttmp9, position, 0);
        add(ttmp8, WaveIndex, 0, 25);
        if (!wantsGroupId(1) && !wantsGroupId(2)) return;
        constexpr u32 gridYzValid = 1 << 30;
        add(ttmp8, Immediate, gridYzValid);
        add(ttmp7, position, 1);
        if (wantsGroupId(2)) add(ttmp7, position, 2, 16);
    }

    void addGroupInfo() {
        add(next, WaveCount);
        if (generation < RdnaGeneration::Rdna4) add(next, IsFirstWave, 0, 31);
        if (generation == RdnaGeneration::Rdna2 || generation == RdnaGeneration::Rdna3) add(next, WaveIndex, 0, 20);
        ++next;
    }

    void addWorkItemIds() {
        const bool packed = chip.hasPackedWorkItemIds;
        const u32 lastAxis = std::min<u32>(bitField(kernel.rsrc2, Rsrc2::lastWorkItemAxis, 2), 2);
        for (u32 axis = 0; axis <= lastAxis; ++axis)
            terms.push_back({.isVector = true,
                             .index = static_cast<u16>(packed ? 0 : axis),
                             .source = WorkItemId,
                             .argument = axis,
                             .shift = static_cast<u8>(packed ? 10 * axis : 0)});
    }

    const RdnaKernel& kernel;
    RdnaGeneration generation;
    const RdnaFeatures& chip;
    std::vector<RdnaEntryTerm> terms;
    u16 next = 0; // SGPR
};

} // namespace

u32 RdnaKernel::vgprCount() const {
    // Such a wave asks for its VGPRs as it runs, and here always has them.
    if (target.generation == RdnaGeneration::Rdna4 && bitField(rsrc2, Rsrc2::dynamicVgprs, 1) != 0)
        return maxVgprs(target.generation);
    const u32 block = target.features().vgprBlock * 32 / waveSize;
    return std::min<u32>((bitField(rsrc1, 0, 6) + 1) * block, maxVgprs(target.generation));
}

u32 RdnaKernel::mode() const {
    u32 mode = bitField(rsrc1, Rsrc1::floatMode, 8) | bitField(rsrc1, Rsrc1::fp16Overflow, 1) << 23;
    if (target.features().hasIeeeMode)
        mode |= bitField(rsrc1, Rsrc1::dx10Clamp, 1) << 8 | bitField(rsrc1, Rsrc1::ieee, 1) << 9;
    // gfx12 keeps the exception enables in another register.
    if (target.generation < RdnaGeneration::Rdna4) mode |= bitField(rsrc2, Rsrc2::exceptions, 7) << 12;
    return mode;
}

RdnaKernel RdnaKernel::raw(const RdnaTarget& target, u32 waveSize, u32 rsrc1, u32 rsrc2, u32 scratchBytesPerLane) {
    return {.target = target,
            .waveSize = waveSize,
            .rsrc1 = rsrc1,
            .rsrc2 = rsrc2,
            .ldsBytes = static_cast<u32>(bitField(rsrc2, Rsrc2::ldsSize, 9)) * target.features().ldsUnit,
            .scratchBytesPerLane = scratchBytesPerLane};
}

RdnaKernel RdnaKernel::bare(const RdnaTarget& target, u32 waveSize) {
    constexpr u32 allVgprs = 0x3f, keepDenormals = 0xf0;
    return {.target = target,
            .waveSize = waveSize,
            .rsrc1 = allVgprs | keepDenormals << Rsrc1::floatMode | 1 << Rsrc1::dx10Clamp | 1 << Rsrc1::ieee,
            .rsrc2 = 2 << Rsrc2::userSgprCount | 7 << Rsrc2::groupIdX | 2 << Rsrc2::lastWorkItemAxis,
            .userValues = {{RdnaUserValue::ArgumentsPointer}},
            .namedBarriers = target.features().hasNamedBarriers ? maxNamedBarriers : 0};
}

RdnaProgram makeProgram(const RdnaKernel& kernel, std::span<const u8> code, u64 entryPc) {
    RdnaProgram program{.target = kernel.target,
                        .waveSize = kernel.waveSize,
                        .code = code,
                        .entryPc = entryPc,
                        .vgprCount = kernel.vgprCount(),
                        .mode = kernel.mode(),
                        .entryTerms = kernel.isShader ? std::vector<RdnaEntryTerm>() : EntryState(kernel).build(),
                        .hasStageInputs = kernel.isShader};
    for (u32 axis = 0; axis < 3; ++axis)
        program.groupSizeFields.push_back({RdnaConstants::packetGroupSize + 2 * axis, axis});
    for (const RdnaHiddenArgument& hidden : kernel.hiddenArguments)
        if (hidden.kind == RdnaHiddenArgument::Kind::GroupSize && hidden.size == 2)
            program.groupSizeFields.push_back({RdnaConstants::arguments + hidden.offset, hidden.axis});
    return program;
}

} // namespace wavelift
