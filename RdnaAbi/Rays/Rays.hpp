// Ray tracing's built-in routines. The manuals give neither the node formats nor the stacks' rules; they are those of
// AMD's GPURT library. Each routine serves a whole wave, in the host's default floating-point mode.
#pragma once

#include "RdnaAbi/AccessListener.hpp"
#include "RdnaDecoder/RdnaTarget.hpp"
#include "Runtime/Workgroup.hpp"

#include <optional>

namespace wavelift {

struct RdnaInstruction;

namespace rays {

using Row = std::array<u32, 64>;

/// What an image_bvh* instruction itself says. It fits a dword, so that generated code can pass it as a constant.
struct RayForm {
    enum Kind : u8 { Node32, Node64, Dual, Wide };

    Kind kind = Node32;
    RdnaGeneration generation{};
    bool a16 = false;
    u8 laneCount = 32;

    static RayForm of(const RdnaInstruction& inst);

    /// Dual and Wide give back the ray, which an instance node transforms.
    bool returnsRay() const { return kind >= Dual; }
    u32 resultRows() const { return returnsRay() ? 16 : 4; }
};

/// `address` has a row for each of the instruction's address VGPRs, in order, and `results` does not overlap it.
/// Its first 4 or 10 rows go to the destination. Any other 6 go back to address dwords 4 to 9, before that.
/// Inactive lanes of `results` mean nothing. A fault has its kind, lane, address and size.
std::optional<Fault> intersectRays(const WorkgroupMemory& memory, RayForm form, const std::array<u32, 4>& descriptor,
                                   u64 lanes, const Row* address, Row* results,
                                   const AccessListener* listener = nullptr);

/// The same for a ds_bvh_stack* instruction.
struct StackForm {
    enum Kind : u8 { Rdna3, Push4Pop1, Push8Pop1, Push8Pop2 };

    Kind kind = Rdna3;
    u8 entries = 0;
    bool pairsTriangles = false;
    bool hasPrimitiveRanges = false;

    /// Absent if the instruction is invalid: it names the GDS, or a stack without entries.
    static std::optional<StackForm> of(const RdnaInstruction& inst);
};

/// `operands` has the rows of `address`, `data` and the 4 or 8 of `data2`; `results` does not overlap it. Its first row
/// goes back to `address`, and then the next 1 or 2 to the destination. This reads and writes the LDS, and never
/// faults.
void stepStacks(const Workgroup& group, StackForm form, u64 lanes, const Row* operands, Row* results,
                const AccessListener* listener = nullptr);

} // namespace rays
} // namespace wavelift
