// Conversions of 8 or 16 values at once, to and from formats of 8 bits or fewer, with a power of two as their scale
// (CDNA5 manual, 7.6.3). They ignore MODE, but for FP16_OVFL.
#include "Interpreter/PackedFields.hpp"
#include "Interpreter/SmallFloats.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

constexpr u32 countOf(SmallFloat format) { return bitsIn(format) == 6 ? 16 : 8; }

/// Tables 36 and 37. Both halves of the wave take their scales from one half.
u32 scaleOf(const Wave& wave, const RdnaInstruction& inst, SmallFloat format, u32 lane) {
    const auto bit = [&](unsigned index) { return static_cast<u32>(bitField(inst.scaleSelect, index, 1)); };
    const u32 half = lane / 16;
    u32 byte = 2 * bit(1) + half;
    if (bitsIn(format) == 8 && bit(3) == 0) byte = 2 * bit(1) + bit(2);
    if (bitsIn(format) < 8 && bit(2) != 0) byte = bit(1) + 2 * half;
    return PackedFields(wave, inst.src[1], lane % 16 + 16 * bit(0)).get(byte, 8);
}

/// The product is exact in an f32, unless it overflows.
u32 scaleUp(F32 value, F32 scale, RdnaType type, bool saturates) {
    F32 product = fromHost<F32>(toHost(value) * toHost(scale));
    if (product.isNan()) product = {value.sign() | positiveNan};
    if (type == RdnaType::F32) return product.bits;
    if (product.isInfinite() && value.isFinite()) product = {product.sign() | F32::largest};
    return type == RdnaType::PackedF16 ? narrowToHalf<F16>(product, saturates).bits
                                       : narrowToHalf<BF16>(product, saturates).bits;
}

template <SmallFloat format>
void widenAll(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    const RdnaType type = inst.dst[0].type;
    const bool saturates = wave.arithmetic.rules<F16>().saturate;
    writeFields(wave, inst.dst[0], wave.exec(), [&](u32 lane) {
        const PackedFields source(wave, inst.src[0], lane);
        const F32 scale = widen<SmallFloat::E8M0>(scaleOf(wave, inst, format, lane));
        PackedFields result;
        for (u32 index = 0; index < countOf(format); ++index)
            result.set(index, bitWidth(type),
                       scaleUp(widen<format>(source.get(index, bitsIn(format))), scale, type, saturates));
        return result;
    });
}

F32 elementOf(const PackedFields& source, u32 index, RdnaType type) {
    const u32 bits = source.get(index, bitWidth(type));
    if (type == RdnaType::F32) return {bits};
    return type == RdnaType::PackedF16 ? widen<SmallFloat::F16>(bits) : widen<SmallFloat::BF16>(bits);
}

/// The row's parameter is the format. The stochastic forms have their seed before the scale.
void narrowAll(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    const auto format = static_cast<SmallFloat>(step.parameter);
    const bool isStochastic = inst.srcCount == 3;
    const bool saturates = wave.arithmetic.rules<F16>().saturate;
    writeFields(wave, inst.dst[0], wave.exec(), [&](u32 lane) {
        const PackedFields source(wave, inst.src[0], lane);
        const F32 scale{PackedFields(wave, inst.src[isStochastic ? 2 : 1], lane).dwords[0]};
        u32 random = PackedFields(wave, inst.src[1], lane).dwords[0];
        PackedFields result;
        for (u32 index = 0; index < countOf(format); ++index) {
            F32 value = elementOf(source, index, inst.src[0].type);
            // An infinity never saturates here.
            if (!scale.isFinite() || (value.isInfinite() && saturates)) value = {value.sign() | positiveNan};
            if (isStochastic) value = withNoise(format, value, index % 2 == 0 ? random << 16 : random & 0xffff0000);
            if (index % 2 == 1) random = nextRandom(random);
            result.set(index, bitsIn(format),
                       narrowToTiny(format, value, isStochastic ? Rounding::TowardZero : Rounding::NearestEven,
                                    saturates, F32::bias - scale.exponentField()));
        }
        return result;
    });
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FROM_EACH_WIDTH(prefix) prefix##_F32, prefix##_F16, prefix##_BF16
#define ROWS(count, format)                                                                                            \
    table.add(                                                                                                         \
        {V_CVT_SCALE_##count##_F32_##format, V_CVT_SCALE_##count##_F16_##format, V_CVT_SCALE_##count##_BF16_##format}, \
        widenAll<SmallFloat::format>);                                                                                 \
    table.add(                                                                                                         \
        {FROM_EACH_WIDTH(V_CVT_SCALEF32_##count##_##format), FROM_EACH_WIDTH(V_CVT_SCALEF32_SR_##count##_##format)},   \
        narrowAll, static_cast<u32>(SmallFloat::format))
// NOLINTEND(bugprone-macro-parentheses)

void addScaledConversions(OpcodeTable& table) {
    ROWS(PK8, FP8);
    ROWS(PK8, BF8);
    ROWS(PK16, FP6);
    ROWS(PK16, BF6);
    ROWS(PK8, FP4);
}

} // namespace wavelift::interpreter
