#include "Translation/ModeRegister.hpp"

namespace wavelift {
namespace {

constexpr unsigned roundingShift = 0;
constexpr unsigned denormalShift = 4;
constexpr unsigned dx10ClampBit = 8;
constexpr unsigned ieeeBit = 9;
constexpr unsigned fp16OverflowBit = 23;

/// `width` is 0 for f32, and 1 for f16 and f64.
IrFloatRule ruleFor(u32 mode, unsigned width, bool quiets) {
    const auto denormals = [&](unsigned bit) {
        return bitField(mode, denormalShift + 2 * width + bit, 1) != 0 ? IrDenormals::Keep : IrDenormals::Flush;
    };
    return {.rounding = static_cast<IrRounding>(bitField(mode, roundingShift + 2 * width, 2)),
            .inputs = denormals(0),
            .results = denormals(1),
            .nans = quiets ? IrNans::Quieted : IrNans::Unchanged};
}

} // namespace

FloatMode::FloatMode(u32 bits, RdnaGeneration generation) : bits(bits) {
    const bool isFixed = !featuresOf(generation).hasIeeeMode;
    quietsNans = isFixed || bitField(bits, ieeeBit, 1) != 0;
    clampsNansToZero = isFixed || bitField(bits, dx10ClampBit, 1) != 0;
    saturatesHalves = bitField(bits, fp16OverflowBit, 1) != 0;
    f32 = ruleFor(bits, 0, quietsNans);
    f64 = ruleFor(bits, 1, quietsNans);
    scalesF32 = isFixed || (!quietsNans && f32.results == IrDenormals::Flush);
    scalesF64 = isFixed || (!quietsNans && f64.results == IrDenormals::Flush);
}

std::optional<ModeWrite> modeWriteOf(const RdnaInstruction& inst) {
    using enum RdnaOpcode;
    switch (inst.opcode) {
    case S_ROUND_MODE: return ModeWrite{roundingShift, 0xfU << roundingShift};
    case S_DENORM_MODE: return ModeWrite{denormalShift, 0xfU << denormalShift};
    case S_SETREG_B32:
    case S_SETREG_IMM32_B32:
        if (const HardwareField field(inst.src[1].value); field.id == HardwareField::modeId)
            return ModeWrite{field.shift, field.mask};
        return std::nullopt;
    default: return std::nullopt;
    }
}

} // namespace wavelift
