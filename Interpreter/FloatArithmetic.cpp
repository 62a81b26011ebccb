// Float sums, products, roundings, minima and maxima, in vector and scalar form.
#include "Interpreter/LaneOperation.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

/// DX9's rule: zero times anything is +0.
F32 multiplyDx9(const auto& fp, F32 a, F32 b) {
    const F32 product = fp.multiply(a, b);
    return a.isZero() || b.isZero() ? F32{0} : product;
}

F32 fmaDx9(const auto& fp, F32 a, F32 b, F32 c) {
    const bool isZero = a.isZero() || b.isZero();
    return fp.fma(isZero ? F32{0} : a, isZero ? F32{0} : b, c);
}

void chooseFmaDx9(Step& step) {
    // RDNA4 manual, 7.2.4.
    if (step.inst.generation < RdnaGeneration::Rdna4) return;
    step.run = laneHandler([](const auto& fp, F32 a, F32 b, F32 c) {
        return fmaDx9(fp.flushing(), a.flushed(), b.flushed(), c.flushed());
    });
}

F32 multiplyForLighting(const auto& fp, F32 a, F32 b, F32 c) {
    constexpr F32 lowest{F32::signMask | F32::largest};
    return choose(toHost(b) > toHost(lowest) && toHost(c) > 0, multiplyDx9(fp, a, b), lowest);
}

/// `rounded` is the host's answer, whose NaNs are not the guest's.
template <GuestFloat F>
F integral(const auto& fp, F a, HostFloat<F> rounded) {
    return a.isNan() ? fp.propagate(a) : fromHost<F>(rounded);
}

template <GuestFloat F>
F fraction(const auto& fp, F a) {
    const F result = fp.add(a, -integral(fp, a, std::floor(toHost(a))));
    // Zero is positive even when rounding down.
    return choose(result.isZero(), F{0}, choose(result.bits == F::one, F::from(F::one - 1), result));
}

/// A number other than zero, with a denormal scaled up to be normal.
template <GuestFloat F>
struct Normalised {
    explicit Normalised(F a) {
        constexpr int lift = F::format.fractionBits;
        const bool isDenormal = a.exponentField() == 0;
        const F normal = isDenormal ? HostArithmetic{}.ldexp(a, lift) : a;
        exponent = normal.exponentField() - (isDenormal ? lift : 0) - (F::bias - 1);
        mantissa = F::from((normal.bits & ~F::infinity) | (F::one - F::smallestNormal));
    }

    F mantissa; // from 0.5 to below 1
    int exponent;
};

template <GuestFloat F>
bool hasExponent(F a) {
    return a.isFinite() && !a.isZero();
}

template <GuestFloat F>
[[gnu::always_inline]] inline F median(const auto& fp, NanChoice choice, F a, F b, F c) {
    const auto min = [&](F x, F y) { return extremum<false>(fp, choice, x, y); };
    const auto max = [&](F x, F y) { return extremum<true>(fp, choice, x, y); };
    // Unlike the manuals' pseudocode, hardware tells the two zeros apart.
    const F middle = max(min(a, b), min(max(a, b), c));
    const F least = min(min(a, b), c);
    return choose(a.isNan() || b.isNan() || c.isNan(), least, middle);
}

struct CubeFace {
    float id;
    F32 s;
    F32 t;
    F32 major;
};

/// Whatever MODE says, a denormal compares as zero and is copied as it is.
CubeFace cubeFace(F32 x, F32 y, F32 z) {
    const auto size = [](F32 a) { return std::abs(toHost(a.flushed())); };
    const auto isNegative = [](F32 a) { return toHost(a.flushed()) < 0; };
    if (size(z) >= size(x) && size(z) >= size(y)) return isNegative(z) ? CubeFace{5, -x, -y, z} : CubeFace{4, x, -y, z};
    if (size(y) >= size(x)) return isNegative(y) ? CubeFace{3, x, -z, y} : CubeFace{2, x, z, y};
    return isNegative(x) ? CubeFace{1, z, -y, x} : CubeFace{0, -z, -y, x};
}

/// The rows of one width. Each call names its opcodes for f16, f32 and f64.
template <GuestFloat F>
struct WidthRows {
    OpcodeTable& table;

    template <class Formula>
    void operator()(Opcodes f16, Opcodes f32, Opcodes f64, Formula formula) const {
        table.add(sizeof(F) == 2 ? f16 : (sizeof(F) == 4 ? f32 : f64), laneHandler(formula));
    }
    template <class Formula>
    void operator()(Opcodes f16, Opcodes f32, Formula formula) const {
        if constexpr (sizeof(F) < 8) (*this)(f16, f32, {}, formula);
    }
};

template <GuestFloat F>
void addBasics(WidthRows<F> row) {
    using Exponent = std::conditional_t<sizeof(F) == 2, i16, i32>;
    row({V_ADD_F16, S_ADD_F16}, {V_ADD_F32, S_ADD_F32}, {V_ADD_F64},
        [](const auto& fp, F a, F b) { return fp.add(a, b); });
    row({V_SUB_F16, S_SUB_F16}, {V_SUB_F32, S_SUB_F32}, [](const auto& fp, F a, F b) { return fp.add(a, -b); });
    row({V_SUBREV_F16}, {V_SUBREV_F32}, [](const auto& fp, F a, F b) { return fp.add(-a, b); });
    row({V_MUL_F16, S_MUL_F16}, {V_MUL_F32, S_MUL_F32}, {V_MUL_F64},
        [](const auto& fp, F a, F b) { return fp.multiply(a, b); });
    row({V_FMA_F16, V_FMAC_F16, V_FMAAK_F16, V_FMAMK_F16, S_FMAC_F16},
        {V_FMA_F32, V_FMAC_F32, V_FMAAK_F32, V_FMAMK_F32, S_FMAC_F32, S_FMAAK_F32, S_FMAMK_F32},
        {V_FMA_F64, V_FMAC_F64, V_FMAAK_F64, V_FMAMK_F64},
        [](const auto& fp, F a, F b, F c) { return fp.fma(a, b, c); });

    row({V_FLOOR_F16, S_FLOOR_F16}, {V_FLOOR_F32, S_FLOOR_F32}, {V_FLOOR_F64},
        [](const auto& fp, F a) { return integral(fp, a, std::floor(toHost(a))); });
    row({V_CEIL_F16, S_CEIL_F16}, {V_CEIL_F32, S_CEIL_F32}, {V_CEIL_F64},
        [](const auto& fp, F a) { return integral(fp, a, std::ceil(toHost(a))); });
    row({V_TRUNC_F16, S_TRUNC_F16}, {V_TRUNC_F32, S_TRUNC_F32}, {V_TRUNC_F64},
        [](const auto& fp, F a) { return integral(fp, a, std::trunc(toHost(a))); });
    row({V_RNDNE_F16, S_RNDNE_F16}, {V_RNDNE_F32, S_RNDNE_F32}, {V_RNDNE_F64},
        [](const auto& fp, F a) { return integral(fp, a, std::nearbyint(toHost(a))); });
    row({V_FRACT_F16}, {V_FRACT_F32}, {V_FRACT_F64}, [](const auto& fp, F a) { return fraction(fp, a); });

    row({V_LDEXP_F16}, {V_LDEXP_F32}, {V_LDEXP_F64}, [](const auto& fp, F a, Exponent b) { return fp.ldexp(a, b); });
    row({V_FREXP_MANT_F16}, {V_FREXP_MANT_F32}, {V_FREXP_MANT_F64},
        [](const auto& fp, F a) { return hasExponent(a) ? Normalised(a).mantissa : fp.propagate(a); });
    row({V_FREXP_EXP_I16_F16}, {V_FREXP_EXP_I32_F32}, {V_FREXP_EXP_I32_F64},
        [](F a) { return static_cast<Exponent>(hasExponent(a) ? Normalised(a).exponent : 0); });
}

constexpr bool least = false;
constexpr bool greatest = true;

/// One minimum or maximum, or two in turn. Only the sources are flushed (RDNA3 manual, V_MIN_F32).
template <GuestFloat F, NanChoice choice, bool first>
constexpr auto pick = [](const auto& fp, F a, F b) { return extremum<first>(fp, choice, a, b); };

template <GuestFloat F, NanChoice choice, bool first, bool second>
constexpr auto pickTwice =
    [](const auto& fp, F a, F b, F c) { return extremum<second>(fp, choice, extremum<first>(fp, choice, a, b), c); };

template <GuestFloat F>
void addOrderings(WidthRows<F> row) {
    using enum NanChoice;
    row({V_MIN_F16, S_MIN_F16}, {V_MIN_F32, S_MIN_F32}, {V_MIN_F64}, pick<F, Legacy, least>);
    row({V_MAX_F16, S_MAX_F16}, {V_MAX_F32, S_MAX_F32}, {V_MAX_F64}, pick<F, Legacy, greatest>);
    row({V_MIN3_F16}, {V_MIN3_F32}, pickTwice<F, Legacy, least, least>);
    row({V_MAX3_F16}, {V_MAX3_F32}, pickTwice<F, Legacy, greatest, greatest>);
    row({V_MINMAX_F16}, {V_MINMAX_F32}, pickTwice<F, Legacy, least, greatest>);
    row({V_MAXMIN_F16}, {V_MAXMIN_F32}, pickTwice<F, Legacy, greatest, least>);
    row({V_MED3_F16}, {V_MED3_F32}, [](const auto& fp, F a, F b, F c) { return median(fp, Legacy, a, b, c); });

    row({V_MIN_NUM_F16, S_MIN_NUM_F16}, {V_MIN_NUM_F32, S_MIN_NUM_F32}, {V_MIN_NUM_F64}, pick<F, Number, least>);
    row({V_MAX_NUM_F16, S_MAX_NUM_F16}, {V_MAX_NUM_F32, S_MAX_NUM_F32}, {V_MAX_NUM_F64}, pick<F, Number, greatest>);
    row({V_MIN3_NUM_F16}, {V_MIN3_NUM_F32}, pickTwice<F, Number, least, least>);
    row({V_MAX3_NUM_F16}, {V_MAX3_NUM_F32}, pickTwice<F, Number, greatest, greatest>);
    row({V_MINMAX_NUM_F16}, {V_MINMAX_NUM_F32}, pickTwice<F, Number, least, greatest>);
    row({V_MAXMIN_NUM_F16}, {V_MAXMIN_NUM_F32}, pickTwice<F, Number, greatest, least>);
    row({V_MED3_NUM_F16}, {V_MED3_NUM_F32}, [](const auto& fp, F a, F b, F c) { return median(fp, Number, a, b, c); });

    row({V_MINIMUM_F16, S_MINIMUM_F16}, {V_MINIMUM_F32, S_MINIMUM_F32}, {V_MINIMUM_F64}, pick<F, Propagate, least>);
    row({V_MAXIMUM_F16, S_MAXIMUM_F16}, {V_MAXIMUM_F32, S_MAXIMUM_F32}, {V_MAXIMUM_F64}, pick<F, Propagate, greatest>);
    row({V_MINIMUM3_F16}, {V_MINIMUM3_F32}, pickTwice<F, Propagate, least, least>);
    row({V_MAXIMUM3_F16}, {V_MAXIMUM3_F32}, pickTwice<F, Propagate, greatest, greatest>);
    row({V_MINIMUMMAXIMUM_F16}, {V_MINIMUMMAXIMUM_F32}, pickTwice<F, Propagate, least, greatest>);
    row({V_MAXIMUMMINIMUM_F16}, {V_MAXIMUMMINIMUM_F32}, pickTwice<F, Propagate, greatest, least>);
}

void addSingleOnly(LaneRows row) {
    // These round the product, and know no denormals.
    row({V_MAD_F32, V_MAC_F32, V_MADAK_F32, V_MADMK_F32}, [](const auto& fp, F32 a, F32 b, F32 c) {
        return fp.flushing().add(fp.flushing().multiply(a.flushed(), b.flushed()), c.flushed());
    });
    row({V_MAD_LEGACY_F32, V_MAC_LEGACY_F32}, [](const auto& fp, F32 a, F32 b, F32 c) {
        return fp.flushing().add(multiplyDx9(fp.flushing(), a.flushed(), b.flushed()), c.flushed());
    });
    row({V_MUL_DX9_ZERO_F32}, [](const auto& fp, F32 a, F32 b) { return multiplyDx9(fp, a, b); });
    row.table.add({V_FMA_DX9_ZERO_F32, V_FMAC_DX9_ZERO_F32},
                  laneHandler([](const auto& fp, F32 a, F32 b, F32 c) { return fmaDx9(fp, a, b, c); }), 0,
                  chooseFmaDx9);
    row({V_MULLIT_F32}, [](const auto& fp, F32 a, F32 b, F32 c) { return multiplyForLighting(fp, a, b, c); });

    row({V_FMA_MIX_F32, V_FMA_MIX_F32_BF16},
        [](const auto& fp, Mixed a, Mixed b, Mixed c) { return fp.fma(a.value, b.value, c.value); });
    row({V_FMA_MIXLO_F16, V_FMA_MIXHI_F16}, []<class Fp>(const Fp& fp, Mixed a, Mixed b, Mixed c) {
        F32 sum = fp.fma(a.value, b.value, c.value);
        // The conversion flushes its input like any other. Only rounding up or down can tell.
        if constexpr (Fp::isExact) sum = fp.flushInput(sum);
        return fp.template convert<F16>(sum);
    });

    row({V_CUBEID_F32}, [](F32 x, F32 y, F32 z) { return fromHost<F32>(cubeFace(x, y, z).id); });
    row({V_CUBESC_F32}, [](const auto& fp, u32 x, u32 y, u32 z) { return fp.propagate(cubeFace({x}, {y}, {z}).s); });
    row({V_CUBETC_F32}, [](const auto& fp, u32 x, u32 y, u32 z) { return fp.propagate(cubeFace({x}, {y}, {z}).t); });
    row({V_CUBEMA_F32}, [](const auto& fp, F32 x, F32 y, F32 z) {
        return fp.fma(cubeFace(x, y, z).major.flushed(), fromHost<F32>(2), F32{0});
    });
}

template <GuestFloat F>
void addWidth(OpcodeTable& table) {
    addBasics<F>({table});
    addOrderings<F>({table});
}

} // namespace

void addFloatArithmetic(OpcodeTable& table) {
    addWidth<F16>(table);
    addWidth<F32>(table);
    addWidth<F64>(table);
    addSingleOnly({table});
}

} // namespace wavelift::interpreter
