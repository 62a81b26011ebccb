// Reads the 64 bytes that describe a kernel to the hardware.
#include "Api/Loader/Loader.hpp"

#include <llvm/Support/AMDHSAKernelDescriptor.h>

#include <cstring>

namespace wavelift {

KernelDescriptor readKernelDescriptor(const RdnaTarget& target, const u8* bytes) {
    using namespace llvm::amdhsa;
    kernel_descriptor_t descriptor{};
    static_assert(sizeof descriptor == kernelDescriptorBytes);
    std::memcpy(&descriptor, bytes, sizeof descriptor);
    const u32 properties = descriptor.kernel_code_properties;
    std::vector<RdnaUserValue> userValues;
    for (u8 bit = 0; bit < static_cast<u8>(RdnaUserValue::Count); ++bit)
        if (bitField(properties, bit, 1) != 0) userValues.push_back(static_cast<RdnaUserValue>(bit));
    const RdnaFeatures& chip = target.features();
    const bool isWave32 = !chip.hasWave64 || (properties & KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32) != 0;
    const u32 barrierBlocks = AMDHSA_BITS_GET(descriptor.compute_pgm_rsrc3, COMPUTE_PGM_RSRC3_GFX125_NAMED_BAR_CNT);
    const u32 preload = chip.hasArgumentPreload ? descriptor.kernarg_preload : 0;
    // gfx1250 keeps this bit in RSRC3, which goes no further than here.
    if (target.generation == RdnaGeneration::Gfx1250 &&
        (descriptor.compute_pgm_rsrc3 & COMPUTE_PGM_RSRC3_GFX125_ENABLE_DYNAMIC_VGPR) != 0)
        descriptor.compute_pgm_rsrc1 |= COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT;
    return {.entryOffset = descriptor.kernel_code_entry_byte_offset,
            .abi = {.target = target,
                    .waveSize = isWave32 ? 32U : 64U,
                    .rsrc1 = descriptor.compute_pgm_rsrc1,
                    .rsrc2 = descriptor.compute_pgm_rsrc2,
                    .userValues = std::move(userValues),
                    .ldsBytes = descriptor.group_segment_fixed_size,
                    .scratchBytesPerLane = descriptor.private_segment_fixed_size,
                    .hasDynamicStack = (properties & KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK) != 0,
                    .argumentBytes = descriptor.kernarg_size,
                    .namedBarriers = chip.hasNamedBarriers ? 4 * barrierBlocks : 0,
                    .preload = {AMDHSA_BITS_GET(preload, KERNARG_PRELOAD_SPEC_OFFSET),
                                AMDHSA_BITS_GET(preload, KERNARG_PRELOAD_SPEC_LENGTH)}}};
}

} // namespace wavelift
