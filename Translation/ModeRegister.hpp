// The MODE register: what its bits mean for float arithmetic, and which of them an instruction sets.
#pragma once

#include "Ir/IrOpcode.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

namespace wavelift {

struct FloatMode {
    FloatMode() = default;
    FloatMode(u32 bits, RdnaGeneration generation);

    u32 bits = 0;
    IrFloatRule f32;
    IrFloatRule f64; // f16 follows it too
    bool quietsNans = true;
    bool clampsNansToZero = true;
    bool saturatesHalves = false; // FP16_OVFL
    bool scalesF32 = false;       // whether omod applies
    bool scalesF64 = false;
};

/// The operand of s_getreg and s_setreg.
struct HardwareField {
    static constexpr u32 modeId = 1;

    explicit HardwareField(u64 immediate)
        : id(bitField(immediate, 0, 6)), shift(bitField(immediate, 6, 5)),
          mask(lowBits(bitField(immediate, 11, 5) + 1) << shift) {}

    u32 id;
    u32 shift;
    u32 mask; // in place
};

/// The bits of MODE under `mask` become those of src[0] << `shift`.
struct ModeWrite {
    u32 shift = 0;
    u32 mask = 0;

    template <class Bits>
    Bits apply(u32 mode, Bits source) const {
        return ((source << shift) & mask) | (mode & ~mask);
    }
};

std::optional<ModeWrite> modeWriteOf(const RdnaInstruction& inst);

} // namespace wavelift
