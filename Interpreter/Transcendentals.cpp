// Transcendentals: the guest's rules for denormals and NaNs around the built-in routines.
#include "RdnaAbi/Builtins/Transcendentals.hpp"

#include "Interpreter/LaneOperation.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

/// Whether the f32 and bf16 forms have denormals. For f32 that is still up to MODE, as for f16 and f64.
enum class Denormals { Never, ByMode };

template <class Routine, Denormals denormals, GuestFloat F>
F evaluate(const auto& fp, F a) {
    constexpr bool flushes = F::bias == F32::bias && denormals == Denormals::Never;
    const auto result = Routine{}(toHost(flushes ? a.flushed() : a));
    constexpr bool isExact = std::remove_cvref_t<decltype(fp)>::isExact;
    if (isExact && a.isNan()) return fp.propagate(a);

    if constexpr (std::is_same_v<F, F16>) {
        F16 half = fp.roundingToNearest().template convert<F16>(fromHost<F32>(result));
        // AnyPS5 measured that FP16_OVFL also limits the result at a pole.
        if constexpr (isExact)
            if (fp.template rules<F16>().saturate && half.isInfinite() && a.isFinite())
                half = F16::from(half.sign() | F16::largest);
        return half;
    } else if constexpr (std::is_same_v<F, BF16>) {
        const F32 wide = fromHost<F32>(result);
        return fp.template convert<BF16>(flushes ? wide.flushed() : wide);
    } else {
        return flushes ? fromHost<F>(result).flushed() : fp.finish(fromHost<F>(result));
    }
}

template <Denormals denormals = Denormals::Never, class Routine>
void addRoutine(LaneRows row, RdnaOpcode bf16, Opcodes f16, Opcodes f32, Routine) {
    row({bf16}, [](const auto& fp, BF16 a) { return evaluate<Routine, denormals>(fp, a); });
    row(f16, [](const auto& fp, F16 a) { return evaluate<Routine, denormals>(fp, a); });
    row(f32, [](const auto& fp, F32 a) { return evaluate<Routine, denormals>(fp, a); });
}

template <class Routine>
void addRoutine(LaneRows row, RdnaOpcode bf16, Opcodes f16, Opcodes f32, Opcodes f64, Routine routine) {
    addRoutine(row, bf16, f16, f32, routine);
    row(f64, [](const auto& fp, F64 a) { return evaluate<Routine, Denormals::ByMode>(fp, a); });
}

/// The first 1201 bits of 2/pi, most significant first.
constexpr std::array<u64, 19> twoOverPi{0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
                                        0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
                                        0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
                                        0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
                                        0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};

/// 53 bits of 2/pi, from the place that matters to an angle of this size (RDNA4 manual, V_TRIG_PREOP_F64).
F64 segmentOfTwoOverPi(const GuestArithmetic& fp, F64 angle, u32 segment) {
    constexpr int width = 53;
    const int skipped = static_cast<int>(segment % 32) * width + std::max(angle.exponentField() - 1077, 0);
    const auto word = [](size_t index) { return index < twoOverPi.size() ? twoOverPi[index] : 0; };
    const soft::u128 window = soft::u128{word(skipped / 64)} << 64 | word(skipped / 64 + 1);
    const int scale = -width - skipped + (angle.exponentField() >= 1968 ? 128 : 0);
    const auto bits = static_cast<i64>(window << (skipped % 64) >> (128 - width));
    // Only a denormal is inexact.
    if (scale >= -1022)
        return {std::bit_cast<u64>(static_cast<double>(bits) * std::bit_cast<double>(i64{scale + 1023} << 52))};
    return {soft::round(F64::format, fp.rounding(Rounding::TowardZero).rules<F64>(), false, bits, scale)};
}

} // namespace

void addTranscendentals(OpcodeTable& table) {
    const LaneRows row{table};
    addRoutine(row, V_RCP_BF16, {V_RCP_F16, V_S_RCP_F16}, {V_RCP_F32, V_RCP_IFLAG_F32, V_S_RCP_F32}, {V_RCP_F64},
               [](auto a) { return builtins::reciprocal(a); });
    addRoutine(row, V_RSQ_BF16, {V_RSQ_F16, V_S_RSQ_F16}, {V_RSQ_F32, V_S_RSQ_F32}, {V_RSQ_F64},
               [](auto a) { return builtins::reciprocalSqrt(a); });
    addRoutine(row, V_SQRT_BF16, {V_SQRT_F16, V_S_SQRT_F16}, {V_SQRT_F32, V_S_SQRT_F32}, {V_SQRT_F64},
               [](auto a) { return builtins::squareRoot(a); });
    addRoutine(row, V_EXP_BF16, {V_EXP_F16, V_S_EXP_F16}, {V_EXP_F32, V_S_EXP_F32},
               [](float a) { return builtins::exp2(a); });
    addRoutine(row, V_LOG_BF16, {V_LOG_F16, V_S_LOG_F16}, {V_LOG_F32, V_S_LOG_F32},
               [](float a) { return builtins::log2(a); });
    addRoutine<Denormals::ByMode>(row, V_SIN_BF16, {V_SIN_F16}, {V_SIN_F32},
                                  [](float a) { return builtins::sinTurns(a); });
    addRoutine<Denormals::ByMode>(row, V_COS_BF16, {V_COS_F16}, {V_COS_F32},
                                  [](float a) { return builtins::cosTurns(a); });
    addRoutine<Denormals::ByMode>(row, V_TANH_BF16, {V_TANH_F16}, {V_TANH_F32},
                                  [](float a) { return builtins::tanh(a); });
    row({V_TRIG_PREOP_F64},
        [](const GuestArithmetic& fp, F64 angle, u32 segment) { return segmentOfTwoOverPi(fp, angle, segment); });
}

} // namespace wavelift::interpreter
