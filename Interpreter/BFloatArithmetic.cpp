// Arithmetic on bf16, which rounds to nearest even and keeps denormals whatever MODE says (CDNA5 manual, 7.7).
#include "Interpreter/LaneOperation.hpp"
#include "Interpreter/SmallFloats.hpp"

namespace wavelift::interpreter {

void addBFloatArithmetic(OpcodeTable& table) {
    using enum RdnaOpcode;
    const LaneRows row{table};
    row.packed({V_PK_ADD_BF16}, [](const auto& fp, BF16 a, BF16 b) { return fp.add(a, b); });
    row.packed({V_PK_MUL_BF16}, [](const auto& fp, BF16 a, BF16 b) { return fp.multiply(a, b); });
    row.packed({V_PK_FMA_BF16}, [](const auto& fp, BF16 a, BF16 b, BF16 c) { return fp.fma(a, b, c); });
    row.packed({V_PK_MIN_NUM_BF16},
               [](const auto& fp, BF16 a, BF16 b) { return extremum<false>(fp, NanChoice::Number, a, b); });
    row.packed({V_PK_MAX_NUM_BF16},
               [](const auto& fp, BF16 a, BF16 b) { return extremum<true>(fp, NanChoice::Number, a, b); });

    row({V_FMA_MIXLO_BF16, V_FMA_MIXHI_BF16}, []<class Fp>(const Fp& fp, Mixed a, Mixed b, Mixed c) {
        if constexpr (Fp::isExact)
            return fp.template convert<BF16>(fp.fma(a.value, b.value, c.value));
        else // The sum is an f32, so MODE may flush it: a tiny one is left to the exact arithmetic.
            return fp.template convert<BF16>(fp.flushing().fma(a.value, b.value, c.value));
    });
    row({V_CVT_F32_BF16}, [](BF16 a) { return widen<SmallFloat::BF16>(a.bits); });
    row({V_CVT_PK_BF16_F32}, [](const GuestArithmetic& fp, u32 a, u32 b) {
        const bool saturates = fp.rules<BF16>().saturate;
        return Pair<BF16>{narrowToHalf<BF16>({a}, saturates), narrowToHalf<BF16>({b}, saturates)};
    });
}

} // namespace wavelift::interpreter
