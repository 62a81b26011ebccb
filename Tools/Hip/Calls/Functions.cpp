// Calls that describe a kernel, and how many of its workgroups fit on the device. A kernel's host stub serves as its
// hipFunction_t too, so each "module" form is the same call.
#include "Device.hpp"

#include <algorithm>

namespace wavelift::hip {
namespace {

/// hipFuncAttributes.
struct FunctionAttributes {
    int binaryVersion, cachesInL1;
    size_t constantBytes, localBytes;
    int maxDynamicSharedBytes, maxBlockSize, registers, preferredCarveOut, ptxVersion;
    size_t sharedBytes;
};

const wavelift_kernel_info& infoOf(const void* function) {
    return *wavelift_kernel_get_info(device().programs.kernel(function));
}

FunctionAttributes attributesOf(const void* function) {
    const wavelift_kernel_info& info = infoOf(function);
    return {.localBytes = info.scratch_bytes,
            .maxDynamicSharedBytes = static_cast<int>(maxSharedBytes - std::min(info.lds_bytes, maxSharedBytes)),
            .maxBlockSize = static_cast<int>(info.max_block_size),
            .registers = static_cast<int>(info.vgprs),
            .sharedBytes = info.lds_bytes};
}

const char* nameOf(const void* function) {
    const char* name = nullptr;
    call([&] { name = infoOf(function).name; });
    return name;
}

Status countActiveBlocks(int* blocks, const void* function, int blockSize, size_t sharedBytes) {
    return call([&] {
        require(blockSize > 0);
        at(blocks) = static_cast<int>(occupancyOf(infoOf(function), blockSize, sharedBytes));
    });
}

/// The largest of the sizes that keep the most threads active, and a grid that fills the device with it.
Status chooseBlockSize(int* gridSize, int* blockSize, const void* function, size_t sharedBytes, int limit) {
    return call([&] {
        require(limit >= 0);
        const wavelift_kernel_info& info = infoOf(function);
        const auto threadsWith = [&](uint32_t size) { return size * occupancyOf(info, size, sharedBytes); };
        uint32_t best = std::clamp<uint32_t>(info.max_block_size, 1, limit == 0 ? maxBlockSize : limit);
        for (uint32_t size = best / info.wave_size * info.wave_size; size != 0; size -= info.wave_size)
            if (threadsWith(size) > threadsWith(best)) best = size;
        at(blockSize) = static_cast<int>(best);
        at(gridSize) = static_cast<int>(device().settings.threads * occupancyOf(info, best, sharedBytes));
    });
}

Status acceptHint(const void* function) {
    return call([&] { infoOf(function); });
}

} // namespace

extern "C" {

Status hipFuncGetAttributes(FunctionAttributes* attributes, const void* function) {
    return call([&] { at(attributes) = attributesOf(function); });
}

Status hipFuncGetAttribute(int* value, unsigned which, const void* function) {
    return call([&] {
        const FunctionAttributes all = attributesOf(function);
        const int values[] = {all.maxBlockSize,
                              static_cast<int>(all.sharedBytes),
                              static_cast<int>(all.constantBytes),
                              static_cast<int>(all.localBytes),
                              all.registers,
                              all.ptxVersion,
                              all.binaryVersion,
                              all.cachesInL1,
                              all.maxDynamicSharedBytes,
                              all.preferredCarveOut};
        require(which < std::size(values));
        at(value) = values[which];
    });
}

Status hipFuncSetAttribute(const void* function, int which, int value) {
    return call([&] {
        enum : uint8_t { MaxDynamicSharedBytes = 8, PreferredCarveOut };
        const int most = attributesOf(function).maxDynamicSharedBytes;
        require(which == MaxDynamicSharedBytes ? value >= 0 && value <= most
                                               : which == PreferredCarveOut && value >= -1 && value <= 100);
    });
}

Status hipFuncSetCacheConfig(const void* function) { return acceptHint(function); }
Status hipFuncSetSharedMemConfig(const void* function) { return acceptHint(function); }
const char* hipKernelNameRef(const void* function) { return nameOf(function); }
const char* hipKernelNameRefByPtr(const void* function) { return nameOf(function); }

// No flag changes the answer.
#define ACTIVE_BLOCKS(name)                                                                                            \
    Status name(int* blocks, const void* function, int blockSize, size_t sharedBytes) {                                \
        return countActiveBlocks(blocks, function, blockSize, sharedBytes);                                            \
    }
ACTIVE_BLOCKS(hipOccupancyMaxActiveBlocksPerMultiprocessor)
ACTIVE_BLOCKS(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
ACTIVE_BLOCKS(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor)
ACTIVE_BLOCKS(hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)

#define BLOCK_SIZE(name)                                                                                               \
    Status name(int* gridSize, int* blockSize, const void* function, size_t sharedBytes, int limit) {                  \
        return chooseBlockSize(gridSize, blockSize, function, sharedBytes, limit);                                     \
    }
BLOCK_SIZE(hipOccupancyMaxPotentialBlockSize)
BLOCK_SIZE(hipModuleOccupancyMaxPotentialBlockSize)
BLOCK_SIZE(hipModuleOccupancyMaxPotentialBlockSizeWithFlags)

} // extern "C"
} // namespace wavelift::hip
