// The built-in routines on host lanes: error bounds on a sample, and the special values in the RDNA3 manual (16.8).
#include "Accuracy.hpp"

#include <gtest/gtest.h>

namespace wavelift {
namespace {

TEST(Transcendentals, MeetTheirBoundsOnASampleOfAllInputs) {
    for (const auto& routine : accuracy::routines) {
        const auto worst = routine.measure(4099);
        EXPECT_LE(worst.ulps, routine.boundInUlps) << routine.name << " of 0x" << std::hex << worst.input;
        EXPECT_GT(worst.ulps, 0.49) << routine.name << " cannot beat correct rounding: the measurement is broken";
    }
}

TEST(Transcendentals, ReferencesAgreeWithTheCLibrary) {
    constexpr long double turn = 2 * std::numbers::pi_v<long double>;
    for (int step = -12'000; step <= 12'000; ++step) {
        const double x = step * 0.0103;
        const long double wide = x;
        EXPECT_NEAR(accuracy::exactExp2(x) / std::exp2(wide), 1, 1e-13) << x;
        EXPECT_NEAR(accuracy::exactLog2(std::exp2(x)), x, 1e-13) << x;
        EXPECT_NEAR(accuracy::exactSinTurns(x), std::sin(turn * wide), 1e-12) << x;
        EXPECT_NEAR(accuracy::exactCosTurns(x), std::cos(turn * wide), 1e-12) << x;
    }
}

template <class Bits>
struct Value {
    Bits input;
    Bits result;
};

template <class F, class Bits = std::conditional_t<sizeof(F) == 4, u32, u64>>
void expectValues(F (*routine)(F), std::initializer_list<Value<std::type_identity_t<Bits>>> values) {
    for (const auto [input, result] : values)
        EXPECT_EQ(std::bit_cast<Bits>(routine(std::bit_cast<F>(input))), result) << "of 0x" << std::hex << input;
}

constexpr u32 minusZero = 0x80000000;
constexpr u32 one = 0x3f800000;
constexpr u32 minusOne = 0xbf800000;
constexpr u32 inf = 0x7f800000;
constexpr u32 minusInf = 0xff800000;
constexpr u32 minusMax = 0xff7fffff;
constexpr u32 invalid = 0xffc00000;
constexpr Value<u32> signaling{0xff812345, 0xffc12345};

TEST(Transcendentals, SpecialValuesOfF32) {
    using namespace builtins;
    expectValues(reciprocal<float>, {{0, inf}, {minusZero, minusInf}, {inf, 0}, {minusInf, minusZero}, signaling});
    expectValues(squareRoot<float>, {{minusZero, minusZero}, {inf, inf}, {minusOne, invalid}, signaling});
    expectValues(reciprocalSqrt<float>,
                 {{0, inf}, {minusZero, minusInf}, {inf, 0}, {minusInf, invalid}, {0x40800000, 0x3f000000}, signaling});
    expectValues(builtins::exp2<float>,
                 {{minusInf, 0}, {minusZero, one}, {inf, inf}, {0x43000000, inf}, {0xc2fc0000, 0x00800000}, signaling});
    expectValues(builtins::log2<float>,
                 {{0, minusInf}, {minusZero, minusInf}, {one, 0}, {inf, inf}, {minusInf, invalid}, signaling});
    expectValues(sinTurns<float>, {{minusZero, minusZero},
                                   {0x3e800000, one},
                                   {0xbf000000, 0},
                                   {minusOne, 0},
                                   {minusMax, 0},
                                   {inf, invalid},
                                   signaling});
    expectValues(
        cosTurns<float>,
        {{minusZero, one}, {0x3e800000, 0}, {0x3f000000, minusOne}, {minusMax, one}, {inf, invalid}, signaling});
}

TEST(Transcendentals, SpecialValuesOfF64) {
    using namespace builtins;
    constexpr u64 sign = u64{1} << 63;
    constexpr u64 inf64 = 0x7ff0000000000000;
    constexpr u64 invalid64 = 0xfff8000000000000;
    constexpr Value<u64> signaling64{inf64 | 5, 0x7ff8000000000005};
    expectValues(reciprocal<double>, {{sign, sign | inf64}, {0x0008000000000000, 0x7fe0000000000000}, signaling64});
    expectValues(squareRoot<double>, {{sign, sign}, {sign | 1, invalid64}, {1, 0x1e60000000000000}, signaling64});
    expectValues(reciprocalSqrt<double>,
                 {{sign, sign | inf64}, {inf64, 0}, {sign | inf64, invalid64}, {1, 0x6180000000000000}, signaling64});
}

TEST(Transcendentals, PowersOfTwoAreExact) {
    for (int exponent = -126; exponent <= 127; ++exponent) {
        const float power = std::ldexp(1.0F, exponent);
        EXPECT_EQ(builtins::exp2(static_cast<float>(exponent)), power);
        EXPECT_EQ(builtins::log2(power), static_cast<float>(exponent));
        if (exponent % 2 == 0) {
            EXPECT_EQ(builtins::reciprocalSqrt(power), std::ldexp(1.0F, -exponent / 2));
        }
    }
}

TEST(Transcendentals, SineAndCosineNeverExceedOne) {
    for (u32 step = 0; step < 100'000; ++step) {
        ASSERT_LE(builtins::sinTurns(0.25F - static_cast<float>(step) * 0x1p-26F), 1.0F) << step;
        ASSERT_LE(builtins::cosTurns(static_cast<float>(step) * 0x1p-26F), 1.0F) << step;
    }
}

} // namespace
} // namespace wavelift
