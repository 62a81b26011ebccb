// The interpreter's two arithmetics, against the host's IEEE 754 operations and against each other.
#include "Interpreter/Arithmetic.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <random>

namespace wavelift::interpreter {
namespace {

constexpr int samples = 100'000;

/// Favours the ends of the exponent range, similar exponents and long runs of equal bits.
template <GuestFloat F>
F awkward(std::mt19937_64& random) {
    const std::array<int, 5> centres{0, F::bias / 2, F::bias, F::bias, 2 * F::bias + 1};
    const int centre = centres[random() % centres.size()];
    const int field = std::clamp(centre + static_cast<int>(random() % 7) - 3, 0, 2 * F::bias + 1);
    const u64 run = lowBits(random() % (F::format.fractionBits + 1));
    const std::array<u64, 4> fractions{random(), run, ~run, random() & ~run};
    const u64 fraction = fractions[random() % fractions.size()] % F::smallestNormal;
    return F::from((random() % 2) * F::signMask | F::smallestNormal * field | fraction);
}

template <GuestFloat F>
testing::AssertionResult isSameNumber(F actual, F expected) {
    if (actual.bits == expected.bits || (actual.isNan() && expected.isNan())) return testing::AssertionSuccess();
    return testing::AssertionFailure() << std::hex << actual.bits << " is not " << expected.bits;
}

class InEachRoundingMode : public testing::TestWithParam<Rounding> {
protected:
    void SetUp() override {
        constexpr std::array modes{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
        std::fesetround(modes[static_cast<size_t>(GetParam())]);
    }
    void TearDown() override { std::fesetround(FE_TONEAREST); }

    template <GuestFloat F>
    void checkSumsAndProducts() {
        for (int sample = 0; sample < samples; ++sample) {
            const F a = awkward<F>(random);
            const F b = awkward<F>(random);
            const F product = fromHost<F>(toHost(a) * toHost(b));
            // Half of the sums cancel all but the product's rounding error.
            const F c = sample % 2 == 0 ? awkward<F>(random) : -product;
            ASSERT_TRUE(isSameNumber(fp.multiply(a, b), product));
            ASSERT_TRUE(isSameNumber(fp.add(a, c), fromHost<F>(toHost(a) + toHost(c))));
            ASSERT_TRUE(isSameNumber(fp.fma(a, b, c), fromHost<F>(std::fma(toHost(a), toHost(b), toHost(c)))));
        }
    }

    GuestArithmetic fp = GuestArithmetic{}.rounding(GetParam());
    std::mt19937_64 random{static_cast<u64>(GetParam())};
};

TEST_P(InEachRoundingMode, SinglesAgreeWithTheHost) { checkSumsAndProducts<F32>(); }

TEST_P(InEachRoundingMode, DoublesAgreeWithTheHost) { checkSumsAndProducts<F64>(); }

TEST_P(InEachRoundingMode, ConversionsAgreeWithTheHost) {
    for (int sample = 0; sample < samples; ++sample) {
        // Near an f32, so that results cover its whole range.
        const F64 wide{fromHost<F64>(toHost(awkward<F32>(random))).bits ^ (random() & lowBits(random() % 32))};
        ASSERT_TRUE(isSameNumber(fp.convert<F32>(wide), fromHost<F32>(static_cast<float>(toHost(wide)))));
        const auto integer = static_cast<i32>(random()) >> (random() % 32);
        ASSERT_TRUE(isSameNumber(fp.convert<F32>(integer), fromHost<F32>(static_cast<float>(integer))));
    }
}

INSTANTIATE_TEST_SUITE_P(GuestArithmetic, InEachRoundingMode,
                         testing::Values(Rounding::NearestEven, Rounding::Up, Rounding::Down, Rounding::TowardZero));

template <GuestFloat F>
void checkHostWhereNotInDoubt(u32 mode) {
    const GuestArithmetic guest(mode, RdnaGeneration::Rdna2);
    std::mt19937_64 random{mode};
    int trusted = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const F a = awkward<F>(random);
        const F b = awkward<F>(random);
        const F c = awkward<F>(random);
        const auto power = static_cast<i32>(random() % (4 * F::bias)) - 2 * F::bias;
        const auto results = [&](const auto& fp) {
            return std::array{fp.add(a, b), fp.multiply(a, b), fp.fma(a, b, c), fp.ldexp(a, power)};
        };
        const auto quick = results(HostArithmetic{});
        const auto exact = results(guest);
        for (size_t index = 0; index < quick.size(); ++index) {
            if (HostArithmetic::isDoubtful(quick[index], guest.rules<F>())) continue;
            ++trusted;
            ASSERT_EQ(quick[index].bits, exact[index].bits) << "operation " << index << ", sample " << sample;
        }
    }
    EXPECT_GT(trusted, samples);
}

TEST(HostArithmetic, IsRightWhereNotInDoubt) {
    constexpr u32 keepDenormals = 0x3f0;
    constexpr u32 flushResults = 0x050;
    constexpr u32 saturateHalves = 1U << 23 | keepDenormals;
    for (const u32 mode : {keepDenormals, flushResults, saturateHalves}) {
        checkHostWhereNotInDoubt<F16>(mode);
        checkHostWhereNotInDoubt<F32>(mode);
        checkHostWhereNotInDoubt<F64>(mode);
    }
}

} // namespace
} // namespace wavelift::interpreter
