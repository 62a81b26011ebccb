// Which bits of a wave's registers hold nothing that the kernel wrote, and where they came from.
#pragma once

#include "Analysis/Check/CheckedWave.hpp"

namespace wavelift::analysis {

/// The read that first met something never written.
struct Origin {
    enum Source : u8 { Register, Lds, Scratch };

    const CheckedInstruction* reader = nullptr; // null until there has been one
    u32 index = 0;                              // of the register, or the offset
    Source source = Register;
};

/// Scalars are followed by the bit, as they hold lane masks; VGPRs by the byte in each lane.
class UndefinedRegisters {
public:
    using ByteLanes = std::array<u64, 4>; // the lanes in which each byte is undefined

    /// All are undefined but the scalars that `entry` has as zero.
    void reset(const std::array<u32, firstVgpr>& entry) {
        scalars = entry;
        vectors.clear();
        origins.assign(firstVgpr, {});
    }

    void reach(u16 registerEnd) {
        if (origins.size() >= registerEnd) return;
        vectors.resize(registerEnd - firstVgpr, {~u64{0}, ~u64{0}, ~u64{0}, ~u64{0}});
        origins.resize(registerEnd);
    }

    /// Of `lanes`, those in which the use meets undefined bits. For a scalar, that is all or none.
    u64 lanesOf(const RegisterUse& use, u64 lanes) const {
        if (!use.isVector()) return (scalars[use.index] & bitsOf(use.bytes)) != 0 ? ~u64{0} : 0;
        const ByteLanes& bytes = vector(use.index);
        const u64 any = (bytes[0] | bytes[1] | bytes[2] | bytes[3]) & lanes;
        if (any == 0 || use.bytes == 0xf) return any;
        u64 found = 0;
        forEachBit(use.bytes, [&](u32 byte) { found |= bytes[byte]; });
        return found & lanes;
    }

    void define(const RegisterUse& use, u64 lanes) {
        if (!use.isVector()) {
            scalars[use.index] = 0;
            origins[use.index].reader = nullptr;
            return;
        }
        ByteLanes& bytes = vector(use.index);
        for (u32 byte = 0; byte < 4; ++byte) bytes[byte] &= ~(lanes & -bitField(use.bytes, byte, 1));
    }

    /// Where a use's undefined bits came from, if `reader` is the one that uses them.
    Origin originOf(u16 index, const CheckedInstruction& reader) const {
        return origins[index].reader != nullptr ? origins[index] : Origin{&reader, index};
    }

    static u32 bitsOf(u8 bytes) { return (bytes * 0x204081U & 0x01010101U) * 0xff; }
    ByteLanes& vector(u16 index) { return vectors[index - firstVgpr]; }
    const ByteLanes& vector(u16 index) const { return vectors[index - firstVgpr]; }

    std::array<u32, firstVgpr> scalars{};
    std::vector<Origin> origins;

private:
    std::vector<ByteLanes> vectors;
};

} // namespace wavelift::analysis
