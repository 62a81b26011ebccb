// Conversions of 8 or 16 values at once, to and from formats of 8 bits or fewer, with a power of two as their scale
// (CDNA5 manual, 7.6.3). They ignore MODE, but for FP16_OVFL.
#include "Interpreter/PackedFields.hpp"
#include "Interpreter/SmallFloats.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

constexpr u32 countOf(SmallFloat format) { return bitsIn(format) == 6 ? 16 : 8; }

/// Tables 36 and 37. Both halves of the wave take their scales from one half.
Lanes scalesOf(const Wave& wave, const RdnaInstruction& inst, SmallFloat format, Pass pass) {
    const auto bit = [&](unsigned index) { return static_cast<u32>(bitField(inst.scaleSelect, index, 1)); };
    const Lanes dwords = fieldsOf(wave, inst.src[1], pass).get(0, 32);
    Lanes scales;
    for (u32 half = 0; half < 2; ++half) {
        u32 byte = 2 * bit(1) + half;
        if (bitsIn(format) == 8 && bit(3) == 0) byte = 2 * bit(1) + bit(2);
        if (bitsIn(format) < 8 && bit(2) != 0) byte = bit(1) + 2 * half;
        for (size_t lane = 0; lane < 16; ++lane)
            scales[16 * half + lane] = widen<SmallFloat::E8M0>(dwords[16 * bit(0) + lane] >> (8 * byte)).bits;
    }
    return scales;
}

/// The product is exact in an f32, unless it overflows.
Lanes scaleUp(const Lanes& values, const Lanes& scales, RdnaType type, bool saturates) {
    const Lanes products = eachLane([&](u32 lane) {
        const F32 value{values[lane]};
        const F32 product = fromHost<F32>(toHost(value) * toHost(F32{scales[lane]}));
        const bool overflows = product.isInfinite() && value.isFinite() && type != RdnaType::F32;
        return product.isNan() ? value.sign() | positiveNan : product.bits - (overflows ? 1 : 0);
    });
    if (type == RdnaType::PackedF16)
        return eachLane([&](u32 lane) { return narrowToHalf<F16>({products[lane]}, saturates).bits; });
    if (type == RdnaType::F32) return products;
    return eachLane([&](u32 lane) { return narrowToHalf<BF16>({products[lane]}, saturates).bits; });
}

template <SmallFloat format>
void widenAll(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    const RdnaType type = inst.dst[0].type;
    const bool saturates = wave.arithmetic.rules<F16>().saturate;
    forEachPass(wave, step, [&](Pass pass) {
        const PackedFields source = fieldsOf(wave, inst.src[0], pass);
        const Lanes scales = scalesOf(wave, inst, format, pass);
        PackedFields result;
        for (u32 index = 0; index < countOf(format); ++index) {
            const Lanes codes = source.get(index, bitsIn(format));
            const Lanes values = eachLane([&](u32 lane) { return widen<format>(codes[lane]).bits; });
            result.set(index, bitWidth(type), scaleUp(values, scales, type, saturates));
        }
        result.write(wave, inst.dst[0], pass);
    });
}

Lanes elementsOf(const PackedFields& source, u32 index, RdnaType type) {
    const Lanes bits = source.get(index, bitWidth(type));
    if (type == RdnaType::PackedF16) return eachLane([&](u32 lane) { return widen<SmallFloat::F16>(bits[lane]).bits; });
    if (type == RdnaType::F32) return bits;
    return eachLane([&](u32 lane) { return widen<SmallFloat::BF16>(bits[lane]).bits; });
}

/// The stochastic forms have their seed before the scale.
template <SmallFloat format>
void narrowAll(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    const bool isStochastic = inst.srcCount == 3;
    const Rounding rounding = isStochastic ? Rounding::TowardZero : Rounding::NearestEven;
    const bool saturates = wave.arithmetic.rules<F16>().saturate;
    forEachPass(wave, step, [&](Pass pass) {
        const PackedFields source = fieldsOf(wave, inst.src[0], pass);
        const Lanes scales = fieldsOf(wave, inst.src[isStochastic ? 2 : 1], pass).get(0, 32);
        Lanes random = isStochastic ? fieldsOf(wave, inst.src[1], pass).get(0, 32) : Lanes{};
        PackedFields result;
        for (u32 index = 0; index < countOf(format); ++index) {
            const Lanes values = elementsOf(source, index, inst.src[0].type);
            const u32 shift = index % 2 == 0 ? 16 : 0;
            result.set(index, bitsIn(format), eachLane([&](u32 lane) {
                           const F32 value{values[lane]};
                           const F32 scale{scales[lane]};
                           // An infinity never saturates here.
                           const bool isNan = !scale.isFinite() || (value.isInfinite() && saturates);
                           const F32 noisy = withNoise(format, value, random[lane] << shift & 0xffff0000);
                           return narrowToTiny<format>(choose(isNan, F32{value.sign() | positiveNan}, noisy), rounding,
                                                       saturates, F32::bias - scale.exponentField());
                       }));
            if (index % 2 == 1) random = eachLane([&](u32 lane) { return nextRandom(random[lane]); });
        }
        result.write(wave, inst.dst[0], pass);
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
        narrowAll<SmallFloat::format>)
// NOLINTEND(bugprone-macro-parentheses)

void addScaledConversions(OpcodeTable& table) {
    ROWS(PK8, FP8);
    ROWS(PK8, BF8);
    ROWS(PK16, FP6);
    ROWS(PK16, BF6);
    ROWS(PK8, FP4);
}

} // namespace wavelift::interpreter
