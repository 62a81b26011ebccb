// Conversions between number formats, in vector and scalar form.
#include "Interpreter/IntegerBits.hpp"
#include "Interpreter/LaneOperation.hpp"
#include "Interpreter/SmallFloats.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

template <class To, class From>
constexpr auto toFloat = [](const auto& fp, From a) { return fp.template convert<To>(a); };

/// Truncates and saturates; a NaN gives 0.
template <std::integral T, std::floating_point Host>
T truncated(Host a) {
    using Limits = std::numeric_limits<T>;
    constexpr auto lowest = static_cast<Host>(Limits::min());
    constexpr Host tooLarge = static_cast<Host>(u64{1} << Limits::digits);
    const T inRange = static_cast<T>(a > lowest && a < tooLarge ? a : 0);
    return a >= tooLarge ? Limits::max() : (a <= lowest ? Limits::min() : inRange);
}

template <std::integral To, GuestFloat From>
constexpr auto toInteger = [](From a) { return truncated<To>(toHost(a)); };

/// For the two conversions that saturate a NaN by its sign, as rocjitsu measured.
i32 wholeOrLimit(F32 a, auto whole) {
    using Limits = std::numeric_limits<i32>;
    return a.isNan() ? (a.isNegative() ? Limits::min() : Limits::max()) : truncated<i32>(whole);
}

/// For a result that is never negative, so that rounding down is truncation.
float roundedUnsigned(float a, Rounding rounding) {
    return rounding == Rounding::NearestEven ? std::nearbyint(a) : (rounding == Rounding::Up ? std::ceil(a) : a);
}

/// 1 becomes the largest T, and -1 its negation. The product is exact in a double.
template <std::integral T, GuestFloat F>
T normalised(F a) {
    const double limited = std::clamp<double>(toHost(a), std::is_signed_v<T> ? -1 : 0, 1);
    return truncated<T>(std::nearbyint(limited * std::numeric_limits<T>::max()));
}

template <std::integral T>
T saturated(i64 a) {
    return Saturation{true}.to<T>(a);
}

template <std::integral T>
constexpr auto shiftAndPack = [](i32 a, i32 b, u32 distance) {
    const auto byte = [&](i32 value) { return static_cast<u8>(saturated<T>(shiftRight(value, distance))); };
    return static_cast<u16>(byte(a) | byte(b) << 8);
};

template <std::integral Byte, int lowest, int highest>
constexpr auto saturateNibbles = [](u32 a) {
    u32 nibbles = 0;
    for (unsigned index = 0; index < 4; ++index)
        nibbles |= (std::clamp<int>(static_cast<Byte>(a >> (8 * index)), lowest, highest) & 0xf) << (4 * index);
    return static_cast<u16>(nibbles);
};

/// The nearest half, or the one before it. The host narrows a NaN as the guest does.
F16 halfTowardZero(const GuestArithmetic& fp, F32 a) {
    const F16 nearest = fromHost<F16>(toHost(a));
    const bool overshoots = std::abs(toHost(nearest)) > std::abs(toHost(a));
    return fp.finish(F16::from(nearest.bits - (overshoots ? 1 : 0)));
}

template <SmallFloat format>
u8 nearestByte(const GuestArithmetic& fp, F32 a) {
    return narrowToTiny<format>(a, Rounding::NearestEven, fp.rules<F16>().saturate);
}

template <SmallFloat format>
u8 stochasticByte(const GuestArithmetic& fp, F32 a, u32 random) {
    return narrowToTiny<format>(withNoise(format, a, random), Rounding::TowardZero, fp.rules<F16>().saturate);
}

template <GuestFloat F>
F stochasticHalf(const GuestArithmetic& fp, F32 a, u32 random) {
    const F32 raised = withNoise(std::is_same_v<F, F16> ? SmallFloat::F16 : SmallFloat::BF16, a, random);
    const F nearest = fromHost<F>(toHost(raised));
    const F truncated = F::from(nearest.bits - (std::abs(toHost(nearest)) > std::abs(toHost(raised)) ? 1 : 0));
    const F overflow = F::from(nearest.sign() | (fp.rules<F>().saturate ? +F::largest : +F::infinity));
    return choose(a.isFinite(), choose(raised.exponentField() - F32::bias > F::bias, overflow, truncated), nearest);
}

template <GuestFloat F>
constexpr auto stochasticPair = [](const GuestArithmetic& fp, u32 a, u32 b, u32 random) {
    return Pair<F>{stochasticHalf<F>(fp, {a}, random << 16), stochasticHalf<F>(fp, {b}, random & 0xffff0000)};
};

template <SmallFloat format>
constexpr auto widenOne = [](u32 a) { return widen<format>(a).bits; };

template <SmallFloat format>
constexpr auto widenTwo = [](u32 a) { return widen<format>(a).bits | u64{widen<format>(a >> 8).bits} << 32; };

template <SmallFloat format>
constexpr auto narrowTwo = [](const GuestArithmetic& fp, u32 a, u32 b) {
    return static_cast<u16>(nearestByte<format>(fp, {a}) | nearestByte<format>(fp, {b}) << 8);
};

template <SmallFloat format>
constexpr auto narrowOne =
    [](const GuestArithmetic& fp, u32 a, u32 random) { return stochasticByte<format>(fp, {a}, random); };

/// RDNA4's conversions as rocjitsu measured them on gfx1201, which is not what its manual says: each NaN is the
/// negative one, FP16_OVFL spares an infinity, and the random bits line up with a denormal result too.
template <SmallFloat format>
struct Rdna4Bytes {
    static u32 toFloat(u32 bits) {
        const F32 a = widen<format>(bits);
        return a.isNan() ? F32::defaultNan : a.bits;
    }
    static u8 toByte(const GuestArithmetic& fp, F32 a, Rounding rounding, F32 original) {
        const bool saturates = fp.rules<F16>().saturate && original.isFinite();
        return narrowToTiny<format>(a.isNan() ? F32{F32::defaultNan} : a, rounding, saturates);
    }

    static constexpr auto widenOne = [](u32 a) { return toFloat(a); };
    static constexpr auto widenTwo = [](u32 a) { return toFloat(a) | u64{toFloat(a >> 8)} << 32; };
    static constexpr auto narrowTwo = [](const GuestArithmetic& fp, F32 a, F32 b) {
        return static_cast<u16>(toByte(fp, a, Rounding::NearestEven, a) | toByte(fp, b, Rounding::NearestEven, b) << 8);
    };
    static constexpr auto narrowOne = [](const GuestArithmetic& fp, F32 a, u32 random) {
        constexpr FloatFormat fields = fieldsOf(format);
        constexpr unsigned dropped = F32::format.fractionBits - fields.fractionBits;
        const double normals = std::abs(double{toHost(a)}) * (1 << (fields.bias() - 1));
        if (a.isNan() || normals >= 1) return toByte(fp, withNoise(format, a, random), Rounding::TowardZero, a);
        const u32 raised = static_cast<u32>(normals * F32::smallestNormal) + (random >> (32 - dropped));
        return static_cast<u8>(a.sign() >> 24 | raised >> dropped);
    };
};

/// On gfx1250 the clamp bit turns an FP8 conversion into one of E5M3 (CDNA5 manual, 7.6.3).
template <SmallFloat format, class Rdna4Formula, class Formula, class ScaleFormula>
void addByteRow(LaneRows row, RdnaOpcode opcode, Rdna4Formula, Formula formula, ScaleFormula) {
    row.table.add({opcode}, laneHandler(formula), 0, [](Step& step) {
        if (step.inst.generation == RdnaGeneration::Rdna4)
            step.run = laneHandler(Rdna4Formula{});
        else if (format == SmallFloat::FP8 && step.inst.clamp)
            step.run = laneHandler(ScaleFormula{});
    });
}

struct ByteOpcodes {
    RdnaOpcode widenOne, widenTwo, narrowTwo, stochastic;
};

template <SmallFloat format>
void addByteFloats(LaneRows row, ByteOpcodes f32, ByteOpcodes f16) {
    using Rdna4 = Rdna4Bytes<format>;
    addByteRow<format>(row, f32.widenOne, Rdna4::widenOne, widenOne<format>, widenOne<SmallFloat::E5M3>);
    addByteRow<format>(row, f32.narrowTwo, Rdna4::narrowTwo, narrowTwo<format>, narrowTwo<SmallFloat::E5M3>);
    addByteRow<format>(row, f32.stochastic, Rdna4::narrowOne, narrowOne<format>, narrowOne<SmallFloat::E5M3>);
    addByteRow<format>(row, f32.widenTwo, Rdna4::widenTwo, widenTwo<format>, widenTwo<format>);

    static constexpr auto toHalf = [](u32 a) { return fromHost<F16>(toHost(widen<format>(a))).bits; };
    row({f16.widenOne}, toHalf);
    row({f16.widenTwo}, [](u32 a) { return packHalves(toHalf(a), toHalf(a >> 8)); });
    row({f16.narrowTwo}, [](const GuestArithmetic& fp, u32 a) {
        return narrowTwo<format>(fp, widen<SmallFloat::F16>(a).bits, widen<SmallFloat::F16>(a >> 16).bits);
    });
    row({f16.stochastic}, [](const GuestArithmetic& fp, u16 a, u32 random) {
        return stochasticByte<format>(fp, widen<SmallFloat::F16>(a), random);
    });
}

void addToFloat(LaneRows row) {
    row({V_CVT_F16_F32, S_CVT_F16_F32}, toFloat<F16, F32>);
    row({V_CVT_F32_F16, S_CVT_F32_F16}, toFloat<F32, F16>);
    row.table.add({S_CVT_HI_F32_F16}, laneHandler(toFloat<F32, F16>), 0, [](Step& step) {
        step.inst.src[0].select = RdnaSelect::Word1;
        step.uniformSources = 0;
    });
    row({V_CVT_F32_F64}, toFloat<F32, F64>);
    row({V_CVT_F64_F32}, toFloat<F64, F32>);
    row({V_CVT_F16_I16}, toFloat<F16, i16>);
    row({V_CVT_F16_U16}, toFloat<F16, u16>);
    row({V_CVT_F32_I32, S_CVT_F32_I32}, toFloat<F32, i32>);
    row({V_CVT_F32_U32, S_CVT_F32_U32}, toFloat<F32, u32>);
    row({V_CVT_F64_I32}, toFloat<F64, i32>);
    row({V_CVT_F64_U32}, toFloat<F64, u32>);

    const auto byteAt = [](Parameter shift, u32 a) {
        return fromHost<F32>(static_cast<float>(static_cast<u8>(a >> shift.value)));
    };
    row({V_CVT_F32_UBYTE0}, byteAt, 0);
    row({V_CVT_F32_UBYTE1}, byteAt, 8);
    row({V_CVT_F32_UBYTE2}, byteAt, 16);
    row({V_CVT_F32_UBYTE3}, byteAt, 24);
    row({V_CVT_OFF_F32_I4}, [](i32 a) { return fromHost<F32>(static_cast<float>(extractField(a, 0, 4)) / 16); });

    row({V_PACK_B32_F16},
        [](const GuestArithmetic& fp, F16 a, F16 b) { return HalfPair{fp.propagate(a), fp.propagate(b)}; });
    row({V_CVT_PK_RTZ_F16_F32, S_CVT_PK_RTZ_F16_F32},
        [](const GuestArithmetic& fp, F32 a, F32 b) { return HalfPair{halfTowardZero(fp, a), halfTowardZero(fp, b)}; });
    row({V_CVT_PK_F16_F32}, [](const GuestArithmetic& fp, F32 a, F32 b) {
        const auto half = [&](F32 wide) {
            const F16 quick = fromHost<F16>(toHost(wide));
            return HostArithmetic::isDoubtful(quick, fp.rules<F16>()) ? fp.roundingToNearest().convert<F16>(wide)
                                                                      : quick;
        };
        return HalfPair{half(a), half(b)};
    });
    row({V_CVT_SR_PK_F16_F32}, stochasticPair<F16>);
    row({V_CVT_SR_PK_BF16_F32}, stochasticPair<BF16>);
    row({V_PRNG_B32}, [](u32 a) { return nextRandom(a); });
}

void addToInteger(LaneRows row) {
    row({V_CVT_I16_F16}, toInteger<i16, F16>);
    row({V_CVT_U16_F16}, toInteger<u16, F16>);
    row({V_CVT_I32_F32, S_CVT_I32_F32}, toInteger<i32, F32>);
    row({V_CVT_U32_F32, S_CVT_U32_F32}, toInteger<u32, F32>);
    row({V_CVT_I32_F64}, toInteger<i32, F64>);
    row({V_CVT_U32_F64}, toInteger<u32, F64>);
    row({V_CVT_FLOOR_I32_F32}, [](F32 a) { return wholeOrLimit(a, std::floor(toHost(a))); });
    row({V_CVT_NEAREST_I32_F32}, [](F32 a) { return wholeOrLimit(a, std::floor(toHost(a) + 0.5)); });
    row({V_CVT_PK_I16_F32},
        [](F32 a, F32 b) { return packHalves(truncated<i16>(toHost(a)), truncated<i16>(toHost(b))); });
    row({V_CVT_PK_U16_F32},
        [](F32 a, F32 b) { return packHalves(truncated<u16>(toHost(a)), truncated<u16>(toHost(b))); });
    row({V_CVT_PK_U8_F32}, [](const GuestArithmetic& fp, F32 a, u32 byte, u32 others) {
        const u32 shift = 8 * (byte % 4);
        return (others & ~(0xffU << shift)) | u32{truncated<u8>(roundedUnsigned(toHost(a), fp.rules<F32>().rounding))}
                                                  << shift;
    });

    row({V_CVT_NORM_I16_F16}, [](F16 a) { return normalised<i16>(a); });
    row({V_CVT_NORM_U16_F16}, [](F16 a) { return normalised<u16>(a); });
    row({V_CVT_PK_NORM_I16_F16}, [](F16 a, F16 b) { return packHalves(normalised<i16>(a), normalised<i16>(b)); });
    row({V_CVT_PK_NORM_U16_F16}, [](F16 a, F16 b) { return packHalves(normalised<u16>(a), normalised<u16>(b)); });
    row({V_CVT_PK_NORM_I16_F32}, [](F32 a, F32 b) { return packHalves(normalised<i16>(a), normalised<i16>(b)); });
    row({V_CVT_PK_NORM_U16_F32}, [](F32 a, F32 b) { return packHalves(normalised<u16>(a), normalised<u16>(b)); });

    row({V_CVT_I32_I16}, [](i16 a) { return i32{a}; });
    row({V_CVT_U32_U16}, [](u16 a) { return u32{a}; });
    row({V_CVT_PK_I16_I32}, [](i32 a, i32 b) { return packHalves(saturated<i16>(a), saturated<i16>(b)); });
    row({V_CVT_PK_U16_U32}, [](u32 a, u32 b) { return packHalves(saturated<u16>(a), saturated<u16>(b)); });
    row({V_ASHR_PK_I8_I32}, shiftAndPack<i8>);
    row({V_ASHR_PK_U8_I32}, shiftAndPack<u8>);
    row({V_SAT_PK4_I4_I8}, saturateNibbles<i8, -8, 7>);
    row({V_SAT_PK4_U4_U8}, saturateNibbles<u8, 0, 15>);
    row({V_SAT_PK_U8_I16},
        [](i32 a) { return static_cast<u16>(saturated<u8>(static_cast<i16>(a)) | saturated<u8>(a >> 16) << 8); });
}

} // namespace

void addConversions(OpcodeTable& table) {
    addToFloat({table});
    addToInteger({table});
    addByteFloats<SmallFloat::FP8>({table}, {V_CVT_F32_FP8, V_CVT_PK_F32_FP8, V_CVT_PK_FP8_F32, V_CVT_SR_FP8_F32},
                                   {V_CVT_F16_FP8, V_CVT_PK_F16_FP8, V_CVT_PK_FP8_F16, V_CVT_SR_FP8_F16});
    addByteFloats<SmallFloat::BF8>({table}, {V_CVT_F32_BF8, V_CVT_PK_F32_BF8, V_CVT_PK_BF8_F32, V_CVT_SR_BF8_F32},
                                   {V_CVT_F16_BF8, V_CVT_PK_F16_BF8, V_CVT_PK_BF8_F16, V_CVT_SR_BF8_F16});
}

} // namespace wavelift::interpreter
