// The tensor data mover, which copies a tile between global memory and LDS (CDNA5 manual, 10.11), and the rule for
// who receives a multicast load. Both engines call these. A copy is complete when the call returns.
#pragma once

#include "RdnaAbi/AccessListener.hpp"
#include "Runtime/Workgroup.hpp"

#include <optional>
#include <span>

namespace wavelift {

/// The four groups of SGPRs in order: 4, 8, 4 and 4 dwords. An absent group is zeros.
constexpr u32 tensorDescriptorDwords = 20;
using TensorDescriptor = std::span<const u32, tensorDescriptorDwords>;

/// A descriptor whose iterations move more than this is refused. It is many times the largest LDS.
constexpr u64 maxTensorBytes = 4 << 20;

enum class TensorDirection : u8 { Load, Store };

/// A fault has its kind, and the address and size of the first element out of reach. Its lane is 0.
std::optional<Fault> moveTensor(const Workgroup& group, TensorDirection direction, TensorDescriptor descriptor,
                                u32 ldsBarrierWidth, const AccessListener* listener = nullptr);

/// Whether a load into LDS with this mask of ranks, from M0 or a descriptor, delivers anything. A workgroup gets data
/// only for its own request; the mask merely lets hardware merge requests (CDNA5 manual, 10.7).
constexpr bool receivesMulticast(const Workgroup& group, u32 mask) {
    mask &= group.clusterRanks;
    return mask == 0 || bitField(mask, group.rank, 1) != 0;
}

} // namespace wavelift
